/**
 * An attempt as the API gives it, and the calls that act on one.
 *
 * @import { Marks, PlacedHint } from "../board/notation.js"
 * @import { SentMove } from "./sync.js"
 *
 * @typedef {Components.Schemas.Attempt} Attempt
 * @typedef {Omit<Components.Schemas.TakenHint, keyof PlacedHint> & PlacedHint} TakenHint
 * @typedef {Omit<Components.Schemas.Solution, "hints"> & {hints: PlacedHint[]}} SolutionPage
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
    /** @type {(action: "pause" | "resume", body: Components.Schemas.ClockRequest) => Promise<Attempt>} */
    setClock: (action, body) => api("POST", `${path}${action}/`, body),
    /** @param {Components.Schemas.ClockRequest & {moves: SentMove[]}} body */
    pauseParting: (body) =>
      api("POST", `${path}pause/`, body, { keepalive: true }).catch(() => null),
    /** @param {number} seq */
    movesAfter: (seq) => api("GET", `${path}moves/?after=${seq}`),
    /** @type {(id: string) => Promise<TakenHint>} A repeated id spends nothing. */
    hint: (id) => api("POST", `${path}hint/`, { id, whole: true }),
    /** @returns {Promise<TakenHint>} */
    lastHint: () => api("GET", `${path}hint/`),
    /** @returns {Promise<Components.Schemas.Nudge>} */
    nudge: () => api("POST", `${path}nudge/`),
    /** @returns {Promise<Attempt>} */
    giveUp: () => api("POST", `${path}give-up/`),
    /** @type {(query: string) => Promise<SolutionPage>} */
    solution: (query) => api("GET", `${path}solution/${query}`),
    /**
     * @param {Marks} marks
     * @returns {Promise<Components.Schemas.Verdict>}
     */
    submit: (marks) => api("POST", `${path}submit/`, { marks, at_last_move: true }),
    /** @returns {Promise<Components.Schemas.Result>} */
    result: () => api("GET", `${path}result/`),
  };
}
