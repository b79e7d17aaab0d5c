import { applyChanges } from "../../frontend/static/js/board/notation.js";
import { MoveLog } from "../../frontend/static/js/game/move-log.js";
import { Store } from "../../frontend/static/js/game/storage.js";
import { Sync } from "../../frontend/static/js/game/sync.js";
import { Play } from "../../frontend/static/js/game/undo.js";

export const BLANK_BOARD = ["...", "...", "..."];

export class FakeStorage {
  items = new Map();
  full = false;

  get length() {
    return this.items.size;
  }

  key(index) {
    return [...this.items.keys()][index];
  }

  getItem(key) {
    return this.items.get(key) ?? null;
  }

  setItem(key, value) {
    if (this.full) throw new Error("QuotaExceededError");
    this.items.set(key, value);
  }

  removeItem(key) {
    this.items.delete(key);
  }
}

/** Numbers moves and applies each id once. `fault` may throw before or after the storing. */
export class FakeServer {
  moves = [];
  marks = BLANK_BOARD;
  requests = 0;
  fault = () => {};

  get snapshot() {
    return { seq: this.moves.length, marks: this.marks, solved: false };
  }

  store(moves, seat = 0) {
    for (const { id, cells } of moves) {
      if (this.moves.some((move) => move.id === id)) continue;
      this.moves.push({ seq: this.moves.length + 1, id, cells, seat });
      this.marks = applyChanges(this.marks, cells);
    }
  }

  seenFrom(seat) {
    return {
      send: async (moves) => {
        this.requests++;
        this.fault("before", moves);
        this.store(moves, seat);
        this.fault("after", moves);
        return this.snapshot;
      },
      movesAfter: async (seq) => {
        this.requests++;
        this.fault("before", []);
        return { ...this.snapshot, moves: this.moves.slice(seq, seq + 50) };
      },
    };
  }
}

/** A page that has just loaded. */
export function openTab(test, server, storage = new FakeStorage(), seat = 0) {
  const store = new Store("attempt", storage);
  const log = new MoveLog({ ...server.snapshot, seat }, store, seat > 0);
  const tab = { store, log, play: new Play(log, store), closed: false };
  const closed = () => {
    tab.closed = true;
  };
  tab.sync = new Sync(log, server.seenFrom(seat), { change() {}, closed });
  tab.sync.live = seat > 0;
  test.after(() => tab.sync.stop());
  return tab;
}
