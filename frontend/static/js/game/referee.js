/**
 * @import { Marks } from "../board/notation.js"
 * @import { Attempt, AttemptServer } from "./attempt.js"
 * @import { Sync } from "./sync.js"
 *
 * @typedef {object} RefereeListener
 * @property {() => Marks | null} finished The marks, while they look complete.
 * @property {(attempt: Attempt) => void} learn
 * @property {(text: string) => void} say
 */

import { ApiError } from "../lib/api.js";
import { wait } from "../lib/time.js";

const RETRY_S = 2;

/** Submits a board that looks complete, and keeps at it until the server has judged it. */
export class Referee {
  #busy = false;
  #refused = "";
  #server;
  #sync;
  #listener;

  /**
   * @param {AttemptServer} server
   * @param {Sync} sync
   * @param {RefereeListener} listener
   */
  constructor(server, sync, listener) {
    this.#server = server;
    this.#sync = sync;
    this.#listener = listener;
  }

  async consider() {
    if (this.#busy || !this.#candidate()) return;
    this.#busy = true;
    try {
      do {
        // The moves go first, so that the replay has them all.
        await this.#sync.flush();
        const marks = this.#candidate();
        if (marks) await this.#submit(marks);
      } while (this.#candidate());
    } finally {
      this.#busy = false;
    }
  }

  #candidate() {
    const marks = this.#listener.finished();
    return marks && String(marks) !== this.#refused ? marks : null;
  }

  /** @param {Marks} marks */
  async #submit(marks) {
    try {
      const { solved, violations, attempt } = await this.#server.submit(marks);
      if (solved) this.#listener.learn(attempt);
      else this.#refuse(marks, violations[0].text);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.status === 400 || error.code === "board_closed") {
        this.#refuse(marks, error.detail);
        return;
      }
      this.#listener.say("This looks complete. It will be confirmed when the server answers.");
      await wait(1000 * Math.max(RETRY_S, error.retryAfter ?? 0));
    }
  }

  /**
   * @param {Marks} marks
   * @param {string} reason
   */
  #refuse(marks, reason) {
    this.#refused = String(marks);
    this.#listener.say(reason);
  }
}
