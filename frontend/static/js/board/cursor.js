/**
 * The keyboard's cursor: where it may rest, where each key takes it, and the grid that holds it.
 *
 * @import { Genre } from "./genre-interface.js"
 * @import { Cell, Grid } from "./notation.js"
 */

import { html } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { allCells, cellKey, isOpen, openCells } from "./notation.js";

/**
 * Each key picks from the places after the cursor in reading order, or from those before it,
 * nearest first. The page keys reach a cell that has no neighbour in its row or column.
 * @type {Record<string, (before: Cell[], after: Cell[], cursor: Cell) => Cell | undefined>}
 */
const MOVES = {
  ArrowLeft: (before, _, [row]) => before.find((cell) => cell[0] === row),
  ArrowRight: (_, after, [row]) => after.find((cell) => cell[0] === row),
  ArrowUp: (before, _, [, col]) => before.find((cell) => cell[1] === col),
  ArrowDown: (_, after, [, col]) => after.find((cell) => cell[1] === col),
  Home: (before, _, [row]) => before.findLast((cell) => cell[0] === row),
  End: (_, after, [row]) => after.findLast((cell) => cell[0] === row),
  PageUp: (before) => before[0],
  PageDown: (_, after) => after[0],
};

/**
 * @param {Genre} genre
 * @param {Grid} grid
 */
export function restingPlaces(genre, grid) {
  const open = openCells(grid);
  return genre.cursorVisitsClues || !open.length ? allCells(grid) : open;
}

/**
 * @param {readonly Cell[]} places
 * @param {Cell} cursor
 * @param {string} key
 * @returns {Cell | null} Null for a key that does not move the cursor.
 */
export function movedCursor(places, cursor, key) {
  if (!Object.hasOwn(MOVES, key)) return null;
  const before = places.filter((cell) => cellKey(cell) < cellKey(cursor)).reverse();
  const after = places.filter((cell) => cellKey(cell) > cellKey(cursor));
  return MOVES[key](before, after, cursor) ?? cursor;
}

/** The ARIA grid that lies over a drawing. It takes the input, and holds the cursor. */
export class AriaGrid {
  #cells;

  /**
   * @param {Grid} grid
   * @param {Cell} cursor
   * @param {(cell: Cell) => void} onActivate For a click that no pointer made, as a screen
   *   reader's or a voice command's may be.
   */
  constructor(grid, cursor, onActivate) {
    this.#cells = grid.map((tokens, row) =>
      tokens.map((_, col) => {
        const readonly = isOpen(grid, [row, col]) ? null : "true";
        const cell = html("div", { role: "gridcell", "aria-readonly": readonly });
        cell.addEventListener("click", (event) => {
          const byPointer =
            event.detail > 0 || (event instanceof PointerEvent && event.pointerType);
          if (!byPointer) onActivate([row, col]);
        });
        return cell;
      }),
    );
    const rows = this.#cells.map((cells) => html("div", { role: "row" }, ...cells));
    const label = gettext("Puzzle board, %(rows)s by %(columns)s", {
      rows: ngettext("%(count)s row", "%(count)s rows", grid.length),
      columns: ngettext("%(count)s column", "%(count)s columns", grid[0].length),
    });
    this.element = html("div", { role: "grid", "aria-label": label }, ...rows);
    this.cursor = cursor;
    this.#at(cursor).tabIndex = 0;
    // A press would otherwise take the focus, and with it the keys, away from the cursor.
    this.element.addEventListener("mousedown", (event) => event.preventDefault());
    this.element.addEventListener("focusout", ({ target }) => {
      if (target instanceof Element) target.classList.remove("pointed");
    });
  }

  /**
   * @param {Cell} cell
   * @param {string} label
   */
  describe(cell, label) {
    this.#at(cell).setAttribute("aria-label", label);
  }

  /**
   * @param {Cell} cell
   * @param {boolean} byPointer The cursor is shown only to those who use the keys.
   */
  focus(cell, byPointer) {
    const [from, to] = [this.#at(this.cursor), this.#at(cell)];
    this.cursor = cell;
    to.tabIndex = 0;
    to.classList.toggle("pointed", byPointer);
    to.focus({ preventScroll: byPointer });
    if (from !== to) from.removeAttribute("tabindex");
  }

  /** @param {Cell} cell */
  #at([row, col]) {
    return this.#cells[row][col];
  }
}
