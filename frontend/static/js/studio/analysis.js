/**
 * Asks for the analysis of a grid: the quick answer first, and then the rest.
 *
 * @import { Cell, Change, Grid } from "../board/notation.js"
 *
 * @typedef {{title: string, text: string, pattern: string | null, placed: Change[], because: Cell[]}} Step
 * @typedef {{ambiguous: Cell[], conflict?: Cell[], redundant?: Cell[], path?: Step[]}} Cells
 * @typedef {Omit<Components.Schemas.Analysis, keyof Cells> & Cells} Report
 *
 * @typedef {object} Progress
 * @property {boolean} busy More is coming.
 * @property {Report} [report]
 * @property {ApiError} [error]
 */

import { ApiError, api } from "../lib/api.js";
import { wait } from "../lib/time.js";

/** Long enough to let a second key or tap make the request needless. */
const PAUSE_MS = 120;
const SUPERSEDED_TRIES = 3;
const SUPERSEDED_PAUSE_MS = 700;
const MOST_KEPT = 40;

export class Analysis {
  /** @type {Map<string, Report>} Whole reports by their question, so that undo costs nothing. */
  #kept = new Map();
  #latest = new AbortController();
  #genre;
  #onProgress;

  /**
   * @param {string} genre
   * @param {(progress: Progress) => void} onProgress Hears only of the latest grid.
   */
  constructor(genre, onProgress) {
    this.#genre = genre;
    this.#onProgress = onProgress;
  }

  /**
   * @param {Grid} grid
   * @param {string} upTo The hardest techniques that the deductions may use.
   */
  async start(grid, upTo) {
    this.stop();
    const { signal } = this.#latest;
    const question = { genre: this.#genre, grid, up_to: upTo };
    const key = JSON.stringify(question);
    let report = this.#kept.get(key);
    if (report) return this.#onProgress({ busy: false, report });
    this.#onProgress({ busy: true });
    await wait(PAUSE_MS);
    try {
      const quick = await ask({ ...question, quick: true }, signal);
      // The whole analysis has a larger budget, and may yet find the count.
      report = quick.solutions === null ? undefined : quick;
      this.#onProgress({ busy: true, report });
      report = await ask(question, signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      return this.#onProgress({ busy: false, report, error });
    }
    this.#kept.set(key, report);
    if (this.#kept.size > MOST_KEPT) this.#kept.delete([...this.#kept.keys()][0]);
    this.#onProgress({ busy: false, report });
  }

  stop() {
    this.#latest.abort();
    this.#latest = new AbortController();
  }
}

/**
 * @param {object} question
 * @param {AbortSignal} signal
 * @returns {Promise<Report>}
 */
function ask(question, signal) {
  return askEngine("analysis/", question, signal);
}

/**
 * The server ends a setter's last request for their next. That may be another tab's, or an older
 * one that arrived late, so a request that is still wanted is sent again.
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} signal Once it is aborted, this throws.
 */
export async function askEngine(path, body, signal) {
  for (let tries = 1; ; tries++) {
    signal.throwIfAborted();
    try {
      const answer = await api("POST", path, body);
      signal.throwIfAborted();
      return answer;
    } catch (error) {
      const isSuperseded = error instanceof ApiError && error.code === "superseded";
      if (!isSuperseded || tries === SUPERSEDED_TRIES) throw error;
      await wait(SUPERSEDED_PAUSE_MS * tries);
    }
  }
}
