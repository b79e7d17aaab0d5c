/**
 * @import { Position } from "../board/check.js"
 * @import { Change, Marks } from "../board/notation.js"
 * @import { MoveLog } from "./move-log.js"
 * @import { Store } from "./storage.js"
 *
 * @typedef {{id?: string, before: Change[], after: Change[]}} UndoStep One step of undo.
 * @typedef {{done: UndoStep[], undone: UndoStep[]}} History
 */

import { applyChanges, cellKey, changesBetween } from "../board/notation.js";
import { fitBoard } from "./move-log.js";

const UNDO_DEPTH = 500;

/**
 * What a player can do to a board: mark, undo, redo, and try marks out. A trial is a second
 * history laid over the board, and reaches the log only when it is kept. Both histories are read
 * from the store at each use, so every tab shares them.
 */
export class Play {
  /** @type {{stored: unknown, history: History}} The last one read, which needs no second check. */
  #checked = { stored: null, history: { done: [], undone: [] } };
  #log;
  #store;

  /**
   * @param {MoveLog} log
   * @param {Store} store
   */
  constructor(log, store) {
    this.#log = log;
    this.#store = store;
  }

  get onTrial() {
    return this.#store.get("trial") !== null;
  }

  get marks() {
    const tried = this.onTrial ? this.#history().done.flatMap(({ after }) => after) : [];
    return applyChanges(this.#log.marks, tried);
  }

  /** @returns {Position} */
  get position() {
    const beforeTrial = this.onTrial ? this.#log.marks : undefined;
    return { marks: this.marks, beforeTrial, authors: this.#log.authors };
  }

  get abilities() {
    const { done, undone } = this.#history();
    return { undo: done.length > 0, redo: undone.length > 0 };
  }

  /**
   * Makes one move of the changes that alter something.
   * @param {Change[]} changes
   */
  mark(changes) {
    const before = this.marks;
    const after = changesBetween(before, applyChanges(before, changes));
    if (after.length) this.remember(before, after, this.onTrial ? undefined : this.#log.add(after));
  }

  /** @param {Marks} marks */
  replace(marks) {
    this.mark(changesBetween(this.marks, marks));
  }

  /**
   * Lets a move be undone. The server's own moves, such as a hint, come in this way.
   * @param {Marks} marks The board before it.
   * @param {Change[]} after
   * @param {string} [id]
   */
  remember(marks, after, id) {
    /** @type {Change[]} */
    const before = after.map(([row, col]) => [row, col, marks[row][col]]);
    const done = [...this.#history().done, { id, before, after }];
    this.#save({ done: this.onTrial ? done : done.slice(-UNDO_DEPTH), undone: [] });
  }

  undo() {
    this.#shift("done", "undone", "after", "before");
  }

  redo() {
    this.#shift("undone", "done", "before", "after");
  }

  beginTrial() {
    if (!this.onTrial) this.#store.set("trial", { done: [], undone: [] });
  }

  keepTrial() {
    const { marks } = this;
    this.discardTrial();
    this.replace(marks);
  }

  discardTrial() {
    this.#store.remove("trial");
  }

  /**
   * Moves the latest step that still has an effect from one stack to the other.
   * @param {keyof History} source
   * @param {keyof History} target
   * @param {"before" | "after"} from
   * @param {"before" | "after"} to
   */
  #shift(source, target, from, to) {
    const { done, undone } = this.#history();
    const history = { done: [...done], undone: [...undone] };
    for (let stored = history[source].pop(); stored; stored = history[source].pop()) {
      const step = this.onTrial ? stored : this.#stillMine(stored, from);
      if (!step[to].length) continue;
      if (!this.onTrial) this.#log.add(step[to], step.id);
      history[target].push(step);
      break;
    }
    this.#save(history);
  }

  /**
   * Cuts a step down to the cells that nobody has changed since, or that were put back.
   * @param {UndoStep} stored
   * @param {"before" | "after"} expected
   * @returns {UndoStep}
   */
  #stillMine(stored, expected) {
    const { marks, credits, seat } = this.#log;
    const mine = stored[expected].map((change) => {
      const { author = seat, setter = seat } = credits?.get(cellKey(change)) ?? {};
      return marks[change[0]][change[1]] === change[2] && (author === seat || setter === seat);
    });
    const keep = (/** @type {Change[]} */ changes) => changes.filter((_, index) => mine[index]);
    return { id: stored.id, before: keep(stored.before), after: keep(stored.after) };
  }

  /** @returns {History} */
  #history() {
    const stored = this.#store.get("trial") ?? this.#store.get("history");
    if (stored !== this.#checked.stored) {
      const history = {
        done: this.#validSteps(stored?.done),
        undone: this.#validSteps(stored?.undone),
      };
      this.#checked = { stored, history };
    }
    return this.#checked.history;
  }

  /**
   * @param {any} steps From storage, where anything may have happened to them.
   * @returns {UndoStep[]}
   */
  #validSteps(steps) {
    const { marks } = this.#log;
    if (!Array.isArray(steps)) return [];
    return steps.filter(
      (stored) => fitBoard(marks, stored?.before) && fitBoard(marks, stored.after),
    );
  }

  /** @param {History} history */
  #save(history) {
    this.#store.set(this.onTrial ? "trial" : "history", history);
    this.#checked = { stored: history, history };
  }
}
