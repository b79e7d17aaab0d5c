/**
 * Saves a game's moves to the server, and keeps it in step with its other tabs.
 *
 * @import { Change } from "../board/notation.js"
 * @import { Attempt, AttemptServer } from "./attempt.js"
 * @import { ClockChange, NumberedMove, QueuedMove } from "./move-log.js"
 *
 * @typedef {Omit<Components.Schemas.GestureRequest, "cells"> & {cells: Change[]}} SentMove
 * @typedef {{seq: number} & Partial<Components.Schemas.Board>} Receipt
 *
 * @typedef {object} Transport
 * @property {(moves: SentMove[]) => Promise<Receipt>} send Resolves once they are stored.
 *
 * @typedef {object} Server
 * @property {Transport["send"]} send
 * @property {AttemptServer["setClock"]} [setClock]
 * @property {(seq: number) => Promise<Required<Receipt> & {moves: NumberedMove[]}>} movesAfter
 *
 * @typedef {object} SyncListener
 * @property {() => void} change The log or the state of saving may have changed.
 * @property {() => void} closed The server says that the game is over.
 * @property {() => void} [outdated] The game's hints or its clock may have changed elsewhere.
 * @property {(attempt: Attempt) => void} [clocked] The server has taken a pause or a resume.
 *
 * @typedef {ReturnType<typeof openState>} GameState
 */

import { ApiError } from "../lib/api.js";
import { serverFor } from "./attempt.js";
import { MoveLog } from "./move-log.js";
import { openStore } from "./storage.js";
import { Play } from "./undo.js";

const BATCH_MOVES = 200;
const SOLO_BATCH_MS = 5000;
const SOON_MS = 200;
const POLL_MS = 5000;
const RETRY_MS = [500, 1000, 2000, 4000, 8000];
const FINAL_CODES = ["board_closed", "not_casual"];
const LIVE_MODES = ["race", "coop"];

/** Carries a log's moves to the server and others' moves back, one request at a time. */
export class Sync {
  /**
   * A quicker way to send, such as a socket. Its owner pushes others' moves into the log, so
   * nothing is polled while it is set. A batch that it fails to send goes over HTTP.
   * @type {Transport | null}
   */
  transport = null;
  /** @type {ApiError | null} Why the last exchange failed. */
  failure = null;
  /** Others follow a live game, so its moves go soon and it polls. A solo game does neither. */
  live = true;
  /** Others' moves are not asked for while nobody is looking. */
  watched = true;
  #expecting = false;
  #rounds = Promise.resolve();
  #failures = 0;
  #timer = 0;
  #due = Infinity;
  #stopped = false;
  #log;
  #server;
  #listener;

  /**
   * @param {MoveLog} log
   * @param {Server} server
   * @param {SyncListener} listener
   */
  constructor(log, server, listener) {
    this.#log = log;
    this.#server = server;
    this.#listener = listener;
  }

  /** Plans the next exchange, if one is needed, and never sooner than a retry is due. */
  schedule() {
    if (this.failure || this.#stopped) return;
    const { pending, behind, durable } = this.#log;
    if (behind) this.#plan(SOON_MS);
    else if (pending.length) this.#plan(this.live || !durable ? SOON_MS : SOLO_BATCH_MS);
    else if (this.live) this.#plan(POLL_MS);
  }

  /** Plans an exchange soon. Many calls make one request. */
  expectMoves() {
    this.#expecting = true;
    if (!this.failure) this.#plan(SOON_MS);
  }

  /** Sends every queued move now. It resolves when the try is over, however it went. */
  flush() {
    return this.#enqueue(false);
  }

  /** Like `flush`, and also asks for moves that this page has not heard of. */
  catchUp() {
    return this.#enqueue(true);
  }

  /** The queue's first batch, as it goes to the server. It ends before a pause or a resume. */
  get batch() {
    const moves = this.#log.pending.slice(0, BATCH_MOVES);
    const end = moves.findIndex(({ clock }) => clock);
    return (end < 0 ? moves : moves.slice(0, end)).map(asSent);
  }

  stop() {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }

  /** @param {number} delay */
  #plan(delay) {
    const due = performance.now() + delay;
    if (due >= this.#due || this.#stopped) return;
    clearTimeout(this.#timer);
    this.#due = due;
    this.#timer = setTimeout(() => {
      this.#due = Infinity;
      const last = this.#log.pending.at(-1);
      const curious = (this.live || this.#expecting) && this.watched && !this.transport;
      this.#expecting = false;
      this.#enqueue(!last && curious, last?.made);
    }, delay);
  }

  /**
   * @param {boolean} fetching
   * @param {number} [until] Later moves wait for the next batch, or a slow server would get more
   *   requests than a quick one.
   */
  #enqueue(fetching, until = Infinity) {
    const round = () => this.#round(fetching, until);
    this.#rounds = this.#rounds.then(round, round);
    return this.#rounds;
  }

  /**
   * @param {boolean} fetching
   * @param {number} until
   */
  async #round(fetching, until) {
    // A round with nothing to do cannot tell that a failure is over.
    const asking = fetching || Boolean(this.failure && !this.#log.pending.length);
    if (this.#stopped) return;
    try {
      while (this.#log.pending[0]?.made <= until) {
        const [first] = this.#log.pending;
        await (first.clock ? this.#deliverClock(first, first.clock) : this.#deliver(this.batch));
      }
      if (asking || this.#log.behind) await this.#fetch();
      [this.failure, this.#failures] = [null, 0];
      this.schedule();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#backOff(error);
    }
    this.#listener.change();
  }

  /** @param {ApiError} error */
  #backOff(error) {
    this.failure = error;
    this.#due = Infinity;
    const pause = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    this.#plan(Math.max(pause, 1000 * (error.retryAfter ?? 0)));
  }

  /** @param {SentMove[]} moves */
  async #deliver(moves) {
    try {
      await this.#accept(await this.#send(moves), moves);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.code === "board_closed") {
        this.#log.dequeue(this.#log.pending);
        this.#listener.closed();
      } else if (error.status === 400 || error.status === 413) await this.#isolate(moves);
      else throw error;
    }
  }

  /**
   * @param {QueuedMove} entry
   * @param {ClockChange} change
   */
  async #deliverClock(entry, { action, automatic }) {
    const { id, age_ms } = asSent(entry);
    const attempt = await this.#server
      .setClock?.(action, { id, age_ms, automatic })
      .catch((error) => {
        // A game that has closed, or is no longer casual, will never take it.
        if (error.status !== 400 && !FINAL_CODES.includes(error.code)) throw error;
      });
    if (attempt) this.#log.confirm(attempt);
    this.#log.dequeue([entry]);
    if (attempt) this.#listener.clocked?.(attempt);
    else this.#listener.outdated?.();
  }

  /**
   * Halves a refused batch until the move at fault stands alone, so that it blocks no other.
   * @param {SentMove[]} moves
   */
  async #isolate(moves) {
    if (moves.length === 1) return this.#log.dequeue(moves);
    await this.#deliver(moves.slice(0, moves.length >> 1));
    await this.#deliver(moves.slice(moves.length >> 1));
  }

  /** @param {SentMove[]} moves */
  async #send(moves) {
    const receipt = await this.transport?.send(moves).catch(() => null);
    return receipt ?? this.#server.send(moves);
  }

  /**
   * @param {Receipt} receipt
   * @param {SentMove[]} moves
   */
  async #accept({ seq, marks, solved }, moves) {
    // A jump in `seq` may hide a hint, since marks do not say which moves made them.
    if (marks && seq > this.#log.seq + moves.length) this.#listener.outdated?.();
    if (marks) this.#log.confirm({ seq, marks });
    else if (this.#log.seq < seq) await this.#fetch();
    this.#log.dequeue(moves);
    if (solved) this.#listener.closed();
  }

  async #fetch() {
    for (let more = true; more; ) {
      const page = await this.#server.movesAfter(this.#log.read);
      this.#log.confirm(page);
      this.#log.receive(page.moves);
      if (page.moves.some(({ kind }) => kind === "hint" || !this.live)) this.#listener.outdated?.();
      more = this.#log.behind && page.moves.length > 0;
      if (page.solved && !more) this.#listener.closed();
    }
  }
}

/**
 * @param {QueuedMove} move
 * @returns {SentMove}
 */
function asSent({ id, cells, made, undoes }) {
  return { id, cells, age_ms: Math.max(Date.now() - made, 0), undoes };
}

/**
 * The parts of a game that know nothing of the page.
 * @param {Attempt} attempt
 * @param {boolean} withAuthors
 * @param {SyncListener} listener
 */
export function openState(attempt, withAuthors, listener) {
  const server = serverFor(attempt.id);
  const store = openStore(attempt.id);
  const log = new MoveLog(attempt, store, withAuthors);
  const sync = new Sync(log, server, listener);
  sync.live = LIVE_MODES.includes(attempt.mode);
  return { server, store, log, play: new Play(log, store), sync };
}

/**
 * @param {GameState} state
 * @param {() => void} render
 * @param {AbortSignal} signal
 */
export function watchPage({ log, sync, store, server }, render, signal) {
  /** @type {Promise<void> | null} */
  let returning = null;

  /** @param {StorageEvent} event */
  function onStorage({ key, newValue }) {
    if (!key?.startsWith(store.prefix)) return;
    log.adoptStored();
    // The other tab's moves are now on the server, perhaps before this one saw them.
    if (newValue === null) sync.expectMoves();
    render();
  }

  /** A tab is shown and focused together, which makes one request. */
  function onReturn() {
    if (returning) return;
    returning = sync.catchUp().finally(() => {
      returning = null;
    });
  }

  function onVisibility() {
    sync.watched = !document.hidden;
    if (sync.watched) onReturn();
    else sync.flush();
  }

  /** One request carries the last moves and the pause, so that neither overtakes the other. */
  function onLeaving() {
    const moves = log.pending
      .filter(({ clock }) => !clock)
      .slice(0, BATCH_MOVES)
      .map(asSent);
    const last = log.pending.at(-1);
    if (last?.clock?.action === "pause" && log.pending.length <= BATCH_MOVES) {
      const { id, age_ms } = asSent(last);
      server.pauseParting({ id, age_ms, automatic: last.clock.automatic, moves });
    } else if (moves.length) server.sendParting(moves);
  }

  /** @param {BeforeUnloadEvent} event */
  function warnOfLoss(event) {
    if (log.pending.length && sync.failure && !store.durable) event.preventDefault();
  }

  // What an earlier page left queued has waited long enough.
  if (log.pending.length) sync.expectMoves();
  addEventListener("focus", onReturn, { signal });
  for (const type of ["blur", "offline"]) addEventListener(type, () => sync.flush(), { signal });
  addEventListener("storage", onStorage, { signal });
  addEventListener("online", () => sync.catchUp(), { signal });
  addEventListener("pagehide", onLeaving, { signal });
  addEventListener("beforeunload", warnOfLoss, { signal });
  document.addEventListener("visibilitychange", onVisibility, { signal });
  signal.addEventListener("abort", () => {
    onLeaving();
    sync.stop();
  });
}
