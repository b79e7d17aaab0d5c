/**
 * @import { Board } from "../board/board.js"
 * @import { Marks } from "../board/notation.js"
 * @import { Attempt } from "./attempt.js"
 * @import { Panel } from "./panel.js"
 * @import { GameState } from "./sync.js"
 */

import { ApiError } from "../lib/api.js";
import { gettext } from "../lib/i18n.js";
import { wait } from "../lib/time.js";
import { FINISHED } from "./storage.js";

const RETRY_S = 2;
const UNCONFIRMED = gettext("This looks complete. It will be confirmed when the server answers.");

/** Submits a board that looks complete, and keeps at it until the server has judged it. */
export class Submitter {
  /** @type {Marks | null} */
  #complete = null;
  #judged = "";
  #busy = false;
  #flagged = false;
  #state;
  #board;
  #panel;
  #onSolved;

  /**
   * @param {GameState} state
   * @param {Board} board
   * @param {Panel} panel
   * @param {(attempt: Attempt) => void} onSolved
   */
  constructor(state, board, panel, onSolved) {
    this.#state = state;
    this.#board = board;
    this.#panel = panel;
    this.#onSolved = onSolved;
  }

  /** @param {boolean} finished If so, the outbox submits the board should this page go first. */
  flag(finished) {
    if (finished === this.#flagged) return;
    this.#flagged = finished;
    if (finished) this.#state.store.set(FINISHED, true);
    else this.#state.store.remove(FINISHED);
  }

  /** @param {Marks | null} complete The board's marks if they look complete, and else null. */
  async consider(complete) {
    this.#complete = String(complete) === this.#judged ? null : complete;
    if (this.#busy) return;
    this.#busy = true;
    try {
      while (this.#complete) {
        // The moves go first, so that the replay has them all.
        await this.#state.sync.flush();
        if (this.#complete) await this.#submit(this.#complete);
      }
    } finally {
      this.#busy = false;
    }
  }

  /** @param {Marks} marks */
  async #submit(marks) {
    try {
      const { solved, violations, attempt } = await this.#state.server.submit(marks);
      this.#markJudged(marks);
      if (solved) return this.#onSolved(attempt);
      this.#panel.say(violations[0].text);
      this.#board.drawing.zoom?.reveal(violations[0].cells);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const final = error.status === 400 || error.code === "board_closed";
      if (this.#complete) this.#panel.say(final ? error.detail : UNCONFIRMED);
      if (final) this.#markJudged(marks);
      else await wait(1000 * Math.max(RETRY_S, error.retryAfter ?? 0));
    }
  }

  /** @param {Marks} marks They are not to be submitted again. */
  #markJudged(marks) {
    this.#judged = String(marks);
    if (String(this.#complete) === this.#judged) this.#complete = null;
  }
}
