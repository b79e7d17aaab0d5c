/**
 * The players' board, with controls that place clues where theirs place marks.
 *
 * The cursor's cell is the selected one. A tap on an open cell gives it the genre's starter, a tap
 * on a clue selects it, and a tap on the selected clue removes it. Keys change the selected cell.
 *
 * @import { Genre } from "../board/genre-interface.js"
 * @import { Gesture } from "../board/gesture.js"
 * @import { Change, Grid } from "../board/notation.js"
 * @import { Layout } from "./layout.js"
 * @import { Overlay } from "./overlay.js"
 *
 * @typedef {object} ClueInput The default export of `genres/NAME/clues.js`.
 * @property {string} starter The clue that a tap places, and that a symmetry gives an image.
 * @property {string[]} keys What the keypad offers. Each is a clue by itself.
 * @property {(key: string, soFar: string | null) => string} typed The clue after a key. `soFar` is
 *   what has been typed into the cell since it was selected.
 * @property {string} help How to place a first clue.
 */

import { Board } from "../board/board.js";
import { drawShapes, UNIT } from "../board/drawing.js";
import { cellAt, centreOf, crossedCells, isLongPress } from "../board/gesture.js";
import { cellNumbers, isOpen, OPEN, sameCell } from "../board/notation.js";
import { html, setText, svg } from "../lib/dom.js";
import { gettext, ngettext, pgettext } from "../lib/i18n.js";
import { blankGrid, sameSize, withClues, withImages } from "./layout.js";
import { drawOverlay } from "./overlay.js";

export class ClueBoard {
  #voice = html("p", { class: "visually-hidden", "aria-live": "polite" });
  #frame = html("div", { class: "studio-frame" });
  element = html("div", {}, this.#frame, this.#voice);
  /** @type {string | null} */
  #typed = null;
  /** @type {Change[]} The changes of a gesture that has not ended. */
  #pending = [];
  #life = new AbortController();
  /** @type {Overlay} */
  #overlay = {};
  #genre;
  #input;
  #layout;
  #onEdit;
  #board;

  /**
   * @param {Genre} genre
   * @param {ClueInput} input
   * @param {Layout} layout
   * @param {(grid: Grid) => void} onEdit
   */
  constructor(genre, input, layout, onEdit) {
    this.#input = input;
    this.#layout = layout;
    this.#onEdit = onEdit;
    this.#genre = this.#withClueControls(genre);
    this.#board = this.#newBoard();
    this.keypad = [...input.keys, OPEN].map((key) => this.#keypadButton(key));
    for (const type of ["focusin", "pointerdown"]) {
      this.element.addEventListener(type, () => (this.#typed = null));
    }
  }

  /**
   * @param {Layout} layout
   * @param {Overlay} overlay
   */
  show(layout, overlay) {
    const isResized = !sameSize(layout.grid, this.#layout.grid);
    this.#layout = layout;
    this.#overlay = overlay;
    if (isResized) {
      const hadFocus = this.element.contains(document.activeElement);
      this.#pending = [];
      this.#board = this.#newBoard();
      if (hadFocus) this.#board.focus();
    }
    this.#draw();
    const { zoom } = this.#board.drawing;
    if (overlay.proposed?.length) zoom?.showWhole();
    else zoom?.follow(overlay.step?.placed ?? []);
  }

  /** @param {string} text For screen readers. */
  say(text) {
    setText(this.#voice, text);
  }

  /** @param {string} name */
  hasKey(name) {
    return this.#board.hasKey(name);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    this.#board.press(event);
  }

  #newBoard() {
    const [rows, cols] = [this.#layout.grid.length, this.#layout.grid[0].length];
    const listener = {
      play: (/** @type {Change[]} */ changes) => this.#edit(changes),
      preview: (/** @type {Change[]} */ changes) => this.#preview(changes),
    };
    this.#life.abort();
    this.#life = new AbortController();
    // It begins blank, because a board takes the clues that it is made with to be read-only.
    const board = new Board(this.#genre, blankGrid(rows, cols), listener, this.#life.signal);
    this.#frame.style.setProperty("--rows", String(rows));
    this.#frame.style.setProperty("--cols", String(cols));
    this.#frame.replaceChildren(board.element);
    return board;
  }

  /**
   * @param {Genre} genre
   * @returns {Genre}
   */
  #withClueControls(genre) {
    const typing = this.#input.keys.flatMap((key) =>
      [key, `Digit${key}`].map((name) => [name, () => this.#type(key)]),
    );
    const erase = () => this.#type(OPEN);
    const tap = () => this.#stroke([centreOf(this.#board.cursor)], false);
    return {
      ...genre,
      gesture: (_grid, _marks, made) => {
        const holdsClue = isLongPress(made) && !isOpen(this.#layout.grid, cellAt(made.path[0]));
        return this.#stroke(made.path, made.secondary || holdsClue);
      },
      keys: {
        ...Object.fromEntries(typing),
        " ": tap,
        enter: tap,
        delete: erase,
        backspace: erase,
      },
      clashes: () => [],
      metClues: () => [],
      describeSurroundings: undefined,
      modes: [],
      previews: false,
      cursorVisitsClues: true,
    };
  }

  /**
   * A drag adds clues if it begins on an open cell, and otherwise removes them.
   * @param {Gesture["path"]} path
   * @param {boolean} removes
   * @returns {Change[]}
   */
  #stroke(path, removes) {
    const { grid } = this.#layout;
    const start = cellAt(path[0]);
    const cells = crossedCells(path).filter(([row, col]) => grid[row]?.[col]);
    const adds = !removes && isOpen(grid, start);
    if (!adds && !removes && cells.length === 1 && !sameCell(start, this.#board.cursor)) return [];
    this.#typed = null;
    const token = adds ? this.#input.starter : OPEN;
    return cells.filter((cell) => isOpen(grid, cell) === adds).map((cell) => [...cell, token]);
  }

  /**
   * @param {string} key
   * @returns {Change[]}
   */
  #type(key) {
    const [row, col] = this.#board.cursor;
    // Undo may have taken back what was typed.
    const soFar = this.#typed === this.#layout.grid[row][col] ? this.#typed : null;
    this.#typed = key === OPEN ? null : this.#input.typed(key, soFar);
    return [[row, col, this.#typed ?? OPEN]];
  }

  /** @param {Change[]} changes */
  #edit(changes) {
    if (this.#overlay.proposed || !changes.length) return;
    this.say(this.#describe(changes));
    this.#onEdit(this.#after(changes));
  }

  /** @param {Change[]} changes */
  #preview(changes) {
    if (this.#overlay.proposed || String(changes) === String(this.#pending)) return;
    this.#pending = changes;
    this.#draw();
  }

  /** @param {Change[]} changes */
  #after(changes) {
    return withClues(this.#layout.grid, withImages(this.#layout, changes, this.#input.starter));
  }

  #draw() {
    drawOverlay(this.#board, { ...this.#layout, grid: this.#after(this.#pending) }, this.#overlay);
  }

  /** @param {Change[]} changes */
  #describe(changes) {
    if (changes.length > 1) {
      return ngettext("%(count)s cell changed.", "%(count)s cells changed.", changes.length);
    }
    const [[row, col, token]] = changes;
    const mark = token === OPEN ? pgettext("cell", "blank") : this.#genre.describeClue(token);
    return gettext("%(mark)s at row %(row)s, column %(column)s.", {
      mark,
      ...cellNumbers([row, col]),
    });
  }

  /** @param {string} key */
  #keypadButton(key) {
    const label = key === OPEN ? gettext("Remove the clue") : this.#genre.describeClue(key);
    const shapes =
      key === OPEN
        ? [svg("path", { class: "eraser", d: "M38 28h44v44H38L16 50zM50 40l20 20m0-20L50 60" })]
        : drawShapes(this.#genre.drawClue(key));
    const picture = svg(
      "svg",
      { viewBox: `0 0 ${UNIT} ${UNIT}`, "aria-hidden": "true" },
      ...shapes,
    );
    const face = html("span", { class: "board" }, picture);
    const button = html("button", { type: "button", "aria-label": label, title: label }, face);
    button.addEventListener("click", () => {
      this.#board.drawing.zoom?.follow([this.#board.cursor]);
      this.#edit(this.#type(key));
    });
    return button;
  }
}
