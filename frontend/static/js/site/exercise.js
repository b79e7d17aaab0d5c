/**
 * What the guided board and the drills share: a board on which each mark is answered, and the
 * heading and sentence that set its task.
 *
 * @import { Genre } from "../board/genre-interface.js"
 * @import { Cell, Change, Grid, Marks } from "../board/notation.js"
 *
 * @typedef {"touch" | "mouse" | "keyboard"} Device A screen reader's click counts as a keyboard's.
 */

import "../board/controls-help.js";
import { Board } from "../board/board.js";
import { centreOf } from "../board/gesture.js";
import { keyNames } from "../board/keyboard.js";
import { applyChanges, BLANK } from "../board/notation.js";
import { find, readJson, setText } from "../lib/dom.js";

/** @type {"position" | "cycle"} */
export const pointerStyle = readJson("preferences")?.pointer_style ?? "position";

/** @param {string} id */
export const part = (id) => find(document, `#${id}`);

/**
 * @param {string} title
 * @param {string} text
 * @param {string} [cells] The cells in words, for screen readers.
 */
export function setTask(title, text, cells = "") {
  setText(part("stage-title"), title);
  setText(part("stage-text"), text);
  setText(part("stage-cells"), cells);
}

export class ExerciseBoard {
  /** @type {Device} What the player last used. */
  device = matchMedia("(pointer: coarse)").matches ? "touch" : "mouse";
  #life = new AbortController();
  /** @type {KeyboardEvent | null} */
  #press = null;

  /**
   * Takes the place of the page's last board.
   * @param {Genre} genre
   * @param {Grid} grid
   * @param {Marks} marks
   * @param {{play: (changes: Change[]) => void, deviceChanged?: () => void}} listener
   */
  constructor(genre, grid, marks, { play, deviceChanged }) {
    this.marks = marks;
    this.board = new Board(genre, grid, { play }, this.#life.signal);
    const { element, modes } = this.board;
    /** @param {Device} device */
    const use = (device) => {
      if (device === this.device) return;
      this.device = device;
      deviceChanged?.();
    };
    element.addEventListener("keydown", (event) => {
      use("keyboard");
      this.#press = event;
      this.board.press(event);
      this.#press = null;
    });
    element.addEventListener("focusin", ({ target }) => {
      if (target instanceof Element && target.matches(":focus-visible:not(.pointed)")) {
        use("keyboard");
      }
    });
    element.addEventListener(
      "pointerdown",
      ({ pointerType }) => use(pointerType === "mouse" ? "mouse" : "touch"),
      true,
    );
    element.addEventListener("click", ({ detail }) => detail || use("keyboard"), true);
    part("board").replaceChildren(element);
    part("aids").prepend(modes.element);
    this.show(marks);
  }

  /** @param {Marks} marks */
  show(marks) {
    this.marks = marks;
    this.board.show({ marks });
  }

  remove() {
    this.#life.abort();
    this.board.modes.element.remove();
  }

  /**
   * The marks that repeating the tap or key behind a change would go on to, before a blank. Where
   * there are any, the change may be only a step on the way. Ask before showing it.
   * @param {Change} change
   */
  marksAhead([row, col, mark]) {
    for (const repeat of this.#repeats([row, col])) {
      /** @type {string[]} */
      const seen = [];
      let marks = this.marks;
      for (let [next] = repeat(marks); next; [next] = repeat(marks)) {
        if (next[2] === BLANK || seen.includes(next[2])) break;
        seen.push(next[2]);
        marks = applyChanges(marks, [next]);
      }
      if (seen[0] === mark) return seen.slice(1);
    }
    return [];
  }

  /**
   * @param {Cell} cell
   * @returns {((marks: Marks) => Change[])[]} The key that is down, or else each kind of tap.
   */
  #repeats(cell) {
    const { genre, grid, modes } = this.board;
    const key = this.#press && keyNames(this.#press).find((name) => this.board.hasKey(name));
    if (key) return [(marks) => genre.keys[key](grid, marks, cell)];
    const tap = { path: [centreOf(cell)], held: false, mode: modes.mark, style: pointerStyle };
    return [false, true].map(
      (secondary) => (marks) => genre.gesture(grid, marks, { ...tap, secondary }),
    );
  }
}
