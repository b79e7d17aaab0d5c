/**
 * @import { Board } from "../board/board.js"
 * @import { Change, Marks } from "../board/notation.js"
 * @import { Walkthrough } from "../board/walkthrough.js"
 * @import { Attempt, TakenHint } from "./attempt.js"
 * @import { Panel } from "./panel.js"
 * @import { GameState } from "./sync.js"
 */

import { applyChanges, BLANK } from "../board/notation.js";
import { ApiError, explain, newId } from "../lib/api.js";
import { gettext } from "../lib/i18n.js";
import { wait } from "../lib/time.js";
import { isTransient } from "./attempt.js";

/** The stored id of a hint that was asked for and has not been shown. */
const AWAITED = "hint";
/** Hint stays off this long after a press, so that a double tap spends one. */
const REST_MS = 600;
const RETRY_MS = [500, 1500];
const RETRYING = gettext("The hint has not arrived. Asking for it again…");
const LOST = gettext("The hint did not arrive. Press Hint to ask again. It will count only once.");
const OFFLINE = gettext("Hints and nudges need a connection. Play on, and ask when it is back.");

/** Asks the server for nudges and hints, one at a time, and has them shown. */
export class Hints {
  /** @type {number | null} Null when there is no limit. */
  left = null;
  used = 0;
  asking = false;
  /** Whether a nudge or a hint is on view. */
  showing = false;
  /** @type {TakenHint | null} The hint on view. */
  #hint = null;
  /** @type {Walkthrough | null} Null until the first nudge or hint. */
  #viewer = null;
  #nudged = false;
  #canGiveUp = false;
  #resting = false;
  #ended = false;
  #state;
  #board;
  #panel;
  #render;

  /**
   * @param {GameState} state
   * @param {Board} board
   * @param {Panel} panel
   * @param {() => void} render
   */
  constructor(state, board, panel, render) {
    this.#board = board;
    this.#state = state;
    this.#panel = panel;
    this.#render = render;
  }

  /** The server has already placed a hint's marks, so these changes hide them until its last slide. */
  get veil() {
    return this.#hint && !this.#viewer?.concluded ? erasing(this.#state.log.marks, this.#hint) : [];
  }

  get available() {
    return !this.asking && !this.#resting && this.left !== 0;
  }

  /** @param {Attempt} attempt */
  setAttempt({ hints_left, hints_used, nudged, can_give_up }) {
    this.#nudged ||= nudged;
    this.#canGiveUp = can_give_up;
    [this.left, this.used] = [hints_left, hints_used];
    this.#recover();
  }

  async ask() {
    this.#resting = true;
    const rest = wait(REST_MS);
    await this.#request(() => this.#take());
    this.#recover();
    await rest;
    this.#resting = false;
    this.#render();
  }

  async nudge() {
    if (!this.#nudged && !this.used && !(await this.#panel.confirmUnranked())) return;
    await this.#request(async () => {
      await this.saveMoves();
      const [nudge, viewer] = await Promise.all([this.#state.server.nudge(), this.#loadViewer()]);
      this.#nudged = true;
      if (this.#ended || !viewer) return;
      viewer.nudge(nudge, this.#offer());
      this.#reveal();
    });
  }

  /** The server reasons from its own copy of the board, so queued moves go before any request. */
  async saveMoves() {
    const { log, sync } = this.#state;
    await sync.flush();
    if (sync.failure && (log.pending.length || sync.failure.code === "offline")) throw sync.failure;
  }

  /** Shows the board's last hint again, whoever took it. It spends nothing. */
  recall() {
    return this.#request(async () => {
      const { log, server } = this.#state;
      const hint = await server.lastHint();
      if (hint.move_id === this.#awaited) return this.#present(hint, log.marks);
      if ((await this.#loadViewer()) && !this.#ended) this.#open(hint);
    });
  }

  /** Takes away the nudge or the hint on view. */
  dismiss() {
    if (!this.showing) return;
    [this.showing, this.#hint] = [false, null];
    if (this.#viewer?.element.contains(document.activeElement)) this.#board.focus();
    this.#viewer?.close();
  }

  /**
   * Takes away what is on view, and anything that is on its way.
   * @param {boolean} [solved] If so, a hint that has just placed the last mark stays to be read.
   */
  end(solved = false) {
    this.#ended = true;
    if (!(solved && this.#viewer?.concluded)) this.dismiss();
  }

  /** What a nudge leads on to. */
  #offer() {
    const panel = this.#panel;
    if (this.left !== 0) return { label: gettext("Show me"), run: () => panel.press("hint") };
    const giveUp = { label: gettext("See the solution"), run: () => panel.press("give-up") };
    return this.#canGiveUp ? giveUp : null;
  }

  /** @returns {string | null} */
  get #awaited() {
    return this.#state.store.get(AWAITED);
  }

  /** @param {() => Promise<void>} work */
  async #request(work) {
    this.asking = true;
    this.#render();
    try {
      await work();
    } catch (error) {
      const offline = error instanceof ApiError && error.code === "offline";
      if (!this.#ended) this.#panel.say(offline ? OFFLINE : explain(error));
    } finally {
      this.asking = false;
      this.#render();
    }
  }

  async #take() {
    const { log, server, store, sync } = this.#state;
    await this.saveMoves();
    const [id, before] = [this.#awaited ?? newId(), log.marks];
    store.set(AWAITED, id);
    for (let tries = 0; !this.#ended; tries++) {
      try {
        return await this.#present(await server.hint(id), before);
      } catch (error) {
        if (!isTransient(error) || !navigator.onLine) throw error;
        if (tries === RETRY_MS.length) {
          // If the server did place the hint, its log will say so.
          sync.expectMoves();
          return this.#panel.say(LOST);
        }
        this.#panel.say(RETRYING);
        await wait(RETRY_MS[tries]);
      }
    }
  }

  /** Explains a hint that the server placed although its reply never came. */
  async #recover() {
    if (!this.#awaited || !this.used || this.asking) return;
    const { log, server } = this.#state;
    const hint = await server.lastHint().catch(() => null);
    if (hint?.move_id === this.#awaited && !this.asking) await this.#present(hint, log.marks);
  }

  /**
   * @param {TakenHint} hint
   * @param {Marks} marks The board when it was asked for.
   */
  async #present(hint, marks) {
    const viewer = await this.#loadViewer();
    if (this.#ended || !viewer || this.#hint?.move_id === hint.move_id) return;
    const { log, play, store } = this.#state;
    const before = applyChanges(marks, erasing(marks, hint));
    store.remove(AWAITED);
    [this.left, this.used] = [hint.hints_left, hint.hints_used];
    log.confirm(hint);
    if (!play.onTrial) play.remember(before, hint.placed, hint.move_id);
    this.#open(hint);
  }

  /** @param {TakenHint} hint */
  #open(hint) {
    const after = this.#state.play.marks;
    [this.showing, this.#hint] = [true, hint];
    this.#viewer?.open(hint, applyChanges(after, erasing(after, hint)), { after });
    if (!this.#viewer?.concluded) this.#viewer?.focus();
    this.#reveal();
  }

  #reveal() {
    this.showing = true;
    this.#render();
    this.#panel.revealWalkthrough();
  }

  /** Most games take no hint, so the code that draws one is fetched when it is first wanted. */
  async #loadViewer() {
    const module = await import("../board/walkthrough.js").catch(() => null);
    if (!module)
      this.#panel.say(gettext("The hint could not be drawn. Reload the page to read it."));
    else if (!this.#viewer && !this.#ended) {
      this.#viewer = new module.Walkthrough(this.#board.drawing, {
        show: this.#render,
        say: (words) => this.#panel.say(words, { tone: "hint" }),
        done: () => {
          this.dismiss();
          this.#panel.say("");
          this.#render();
        },
      });
      this.#panel.mountWalkthrough(this.#viewer.element);
    }
    return this.#viewer;
  }
}

/**
 * The changes that take off a board whichever of a hint's marks it holds.
 * @param {Marks} marks
 * @param {TakenHint} hint
 * @returns {Change[]}
 */
function erasing(marks, { placed }) {
  const held = placed.filter(([row, col, mark]) => marks[row][col] === mark);
  return held.map(([row, col]) => [row, col, BLANK]);
}
