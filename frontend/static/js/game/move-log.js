/**
 * A board's moves, confirmed and queued, and who made each mark on a shared board.
 *
 * @import { Change, Marks } from "../board/notation.js"
 * @import { Store } from "./storage.js"
 *
 * @typedef {object} QueuedMove A move that the server has not yet confirmed.
 * @property {string} id
 * @property {Change[]} cells
 * @property {number} made When, by this device's clock. It also orders the moves of its tabs.
 * @property {string} [undoes]
 * @property {ClockChange} [clock] Makes it a pause or a resume, which has no cells.
 *
 * @typedef {{action: "pause" | "resume", automatic: boolean}} ClockChange
 * @typedef {Omit<Components.Schemas.Move, "cells"> & {cells: Change[]}} NumberedMove
 * @typedef {Pick<Components.Schemas.Board, "seq" | "marks">} Snapshot
 *
 * @typedef {object} Credit
 * @property {string} mark
 * @property {number} author
 * @property {number} setter The seat that last changed the cell.
 * @property {Record<string, number>} takenOff Authors, by the seat and the mark that it replaced.
 *
 * @typedef {Map<number, Credit>} Credits By `cellKey`.
 */

import { applyChanges, cellKey } from "../board/notation.js";
import { newId } from "../lib/api.js";
import { MOVE } from "./storage.js";

export const SAVED = "saved";
/** A stored save is trusted only this long, since a restored backup may be behind it. */
const SAVED_TRUSTED_MS = 60 * 1000;

/**
 * A board as the server last had it, and the player's moves on top. Each of those is stored
 * under a key of its own, so tabs never overwrite each other. Any tab may send any of them,
 * because the server applies an id once.
 */
export class MoveLog {
  /** @type {QueuedMove[]} */
  pending = [];
  /** @type {Credits | null} */
  #credits;
  /** The newest number heard of, which is past `read` while there is a gap. */
  #newest;
  #confirmed;
  #store;

  /**
   * @param {Snapshot & {seat: number}} attempt
   * @param {Store} store
   * @param {boolean} [withAuthors] Reads the whole log, to learn who made each mark.
   */
  constructor({ seq, marks, seat }, store, withAuthors = false) {
    /** The number of the move that the confirmed marks follow. */
    this.seq = seq;
    /** The number up to which no move needs to be fetched. */
    this.read = withAuthors ? 0 : seq;
    this.seat = seat;
    this.#newest = seq;
    this.#confirmed = marks;
    this.#credits = withAuthors ? new Map() : null;
    this.#store = store;
    this.#adoptLastSave();
    this.adoptStored();
  }

  get marks() {
    return applyChanges(this.#confirmed, this.#pendingCells());
  }

  get credits() {
    return this.#credits && credit(new Map(this.#credits), this.#pendingCells(), this.seat);
  }

  /** The seat that made each mark, by `cellKey`. */
  get authors() {
    const { credits } = this;
    return credits ? new Map([...credits].map(([key, { author }]) => [key, author])) : undefined;
  }

  /** Whether the queued moves would outlast the page. */
  get durable() {
    return this.#store.durable;
  }

  get behind() {
    return this.read < this.#newest;
  }

  /**
   * @param {Change[]} cells
   * @param {string} [undoes]
   */
  add(cells, undoes) {
    return this.#queue({ cells, undoes });
  }

  /** @param {ClockChange} clock */
  addClockChange(clock) {
    this.#queue({ cells: [], clock });
  }

  /** @param {Omit<QueuedMove, "id" | "made">} content */
  #queue(content) {
    this.adoptStored();
    const made = Math.max(Date.now(), (this.pending.at(-1)?.made ?? 0) + 1);
    const move = { id: newId(), made, ...content };
    this.#store.set(MOVE + move.id, move);
    this.pending.push(move);
    return move.id;
  }

  /** Takes on the moves that an earlier page or another tab has queued. */
  adoptStored() {
    const known = new Set(this.pending.map(({ id }) => MOVE + id));
    for (const name of this.#store.names()) {
      if (!name.startsWith(MOVE) || known.has(name)) continue;
      const move = this.#store.get(name);
      if (this.#fits(move)) this.pending.push(move);
      else this.#store.remove(name);
    }
    this.pending.sort((one, other) => one.made - other.made || (one.id < other.id ? -1 : 1));
  }

  /**
   * Takes the server's marks, unless newer ones are already here.
   * @param {Snapshot} snapshot
   */
  confirm({ seq, marks }) {
    this.#newest = Math.max(this.#newest, seq);
    if (seq < this.seq) return;
    [this.seq, this.#confirmed] = [seq, marks];
    if (!this.#credits) this.read = seq;
  }

  /**
   * Applies numbered moves. Repeats are ignored, and a gap leaves the log `behind`.
   * @param {NumberedMove[]} moves
   */
  receive(moves) {
    for (const move of moves) {
      this.#newest = Math.max(this.#newest, move.seq);
      if (move.seq === this.seq + 1) {
        [this.seq, this.#confirmed] = [move.seq, applyChanges(this.#confirmed, move.cells)];
      }
      if (move.seq === this.read + 1) {
        this.read = move.seq;
        if (this.#credits) credit(this.#credits, move.cells, move.seat);
      }
    }
    this.dequeue(moves.filter(({ seq }) => seq <= this.seq));
  }

  /**
   * Takes moves out of the queue, once the confirmed marks hold them or the server refuses them.
   * @param {{id: string}[]} moves
   */
  dequeue(moves) {
    const ids = new Set(moves.map(({ id }) => id));
    const ours = this.pending.filter(({ id }) => ids.has(id));
    if (!ours.length) return;
    this.#store.set(SAVED, { seq: this.seq, marks: this.#confirmed, at: Date.now() });
    for (const { id } of ours) this.#store.remove(MOVE + id);
    this.pending = this.pending.filter(({ id }) => !ids.has(id));
  }

  /** On a reload, the old page may finish a save after the server has drawn the new one. */
  #adoptLastSave() {
    const saved = this.#store.get(SAVED);
    const isRecent = Math.abs(Date.now() - saved?.at) < SAVED_TRUSTED_MS;
    if (isRecent && saved.seq > this.seq && sameShape(this.#confirmed, saved.marks)) {
      this.confirm(saved);
    }
  }

  #pendingCells() {
    return this.pending.flatMap(({ cells }) => cells);
  }

  /** @param {any} move */
  #fits(move) {
    return (
      typeof move?.id === "string" &&
      Number.isFinite(move.made) &&
      fitBoard(this.#confirmed, move.cells)
    );
  }
}

/**
 * Whether a value from storage is a list of changes to this board.
 * @param {Marks} marks
 * @param {unknown} changes
 */
export function fitBoard(marks, changes) {
  return (
    Array.isArray(changes) &&
    changes.every((change) => marks[change?.[0]]?.[change[1]] && change[2]?.length === 1)
  );
}

/**
 * @param {Marks} marks
 * @param {unknown} other
 */
function sameShape(marks, other) {
  return (
    Array.isArray(other) &&
    other.length === marks.length &&
    other.every((row) => typeof row === "string" && row.length === marks[0].length)
  );
}

/**
 * A mark that someone takes off and puts back keeps its author, as on the server.
 * @param {Credits} credits
 * @param {Change[]} changes
 * @param {number} seat
 */
function credit(credits, changes, seat) {
  for (const change of changes) {
    const [old, mark] = [credits.get(cellKey(change)), change[2]];
    const takenOff = old ? { ...old.takenOff, [seat + old.mark]: old.author } : {};
    const author = old?.takenOff[seat + mark] ?? seat;
    credits.set(cellKey(change), { mark, author, setter: seat, takenOff });
  }
  return credits;
}
