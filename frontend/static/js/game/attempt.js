/**
 * An attempt as the API gives it, and the calls that act on one.
 *
 * @import { Grid, Hint, Marks } from "../board/notation.js"
 * @import { SentMove } from "./sync.js"
 *
 * @typedef {object} Attempt
 * @property {string} id
 * @property {string} genre
 * @property {string} mode
 * @property {Grid} grid
 * @property {Marks} marks
 * @property {number} seq
 * @property {number} seat
 * @property {boolean} solved
 * @property {boolean} closed
 * @property {string} size
 * @property {string} difficulty
 * @property {number | null} level
 * @property {string | null} technique
 * @property {string | null} date
 * @property {number} elapsed_ms
 * @property {number} hints_used
 * @property {number | null} hints_left
 * @property {string} title
 * @property {string} credit
 * @property {string | null} share_code
 * @property {string | null} url
 *
 * @typedef {object} HintReceipt
 * @property {string} title
 * @property {string} mark
 * @property {string} move_id
 * @property {number} seq
 * @property {Marks} marks
 * @property {number} hints_used
 * @property {number | null} hints_left
 *
 * @typedef {Hint & HintReceipt} TakenHint
 * @typedef {ReturnType<typeof serverFor>} AttemptServer
 */

import { ApiError, api } from "../lib/api.js";

/**
 * Whether a request got no proper answer, and so may or may not have been carried out.
 * @param {unknown} error
 */
export function isTransient(error) {
  return error instanceof ApiError && (error.status === 0 || error.status >= 500);
}

/** @param {string} id */
export function serverFor(id) {
  const path = `attempts/${id}/`;
  return {
    /** @returns {Promise<Attempt>} */
    read: () => api("GET", path),
    /** @param {SentMove[]} moves */
    send: (moves) => api("POST", `${path}moves/`, { moves }),
    /**
     * A send that outlives the page. The moves stay queued, since no answer is awaited.
     * @param {SentMove[]} moves
     */
    sendParting: (moves) =>
      api("POST", `${path}moves/`, { moves }, { keepalive: true }).catch(() => null),
    /** @param {number} seq */
    movesAfter: (seq) => api("GET", `${path}moves/?after=${seq}`),
    /** @type {(id: string) => Promise<TakenHint>} A repeated id spends nothing. */
    hint: (id) => api("POST", `${path}hint/`, { id }),
    /** @returns {Promise<TakenHint>} */
    lastHint: () => api("GET", `${path}hint/`),
    /**
     * @param {Marks} marks
     * @returns {Promise<{solved: boolean, violations: {text: string}[], attempt: Attempt}>}
     */
    submit: (marks) => api("POST", `${path}submit/`, { marks }),
    result: () => api("GET", `${path}result/`),
  };
}
