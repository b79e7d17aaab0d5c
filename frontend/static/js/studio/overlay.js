/**
 * Draws an analysis or a proposal on the editor's board. Each thing has a shape as well as a
 * colour, and a remark for screen readers.
 *
 * @import { Board } from "../board/board.js"
 * @import { Cell, Change, Grid, Marks } from "../board/notation.js"
 * @import { Layout } from "./layout.js"
 *
 * @typedef {object} Overlay
 * @property {Marks} [marks] Faint, unless they are `firm`.
 * @property {boolean} [firm]
 * @property {boolean} [stale] It is of an earlier grid, and stays only so that nothing flickers.
 * @property {Cell[]} [ambiguous]
 * @property {Cell[]} [conflict]
 * @property {Cell[]} [redundant]
 * @property {{placed: Change[], because: Cell[]}} [step]
 * @property {Change[]} [proposed] Clues that are shown in place of the draft's, which is locked.
 */

import { cellGroup, ghost, square, UNIT } from "../board/drawing.js";
import { BLANK, cellKey, DOT, OPEN } from "../board/notation.js";
import { svg } from "../lib/dom.js";
import { pgettext } from "../lib/i18n.js";
import { withClues } from "./layout.js";

const CROSS = "m10 78 12 12m0-12-12 12";
const PLUS = "m8 84h16m-8-8v16";
const MINUS = "m8 84h16";

const REMARKS = {
  ambiguous: pgettext("cell", "solutions differ here"),
  conflict: pgettext("clue", "in the conflict"),
  redundant: pgettext("clue", "could go"),
  because: pgettext("cell", "reason for this step"),
  placed: pgettext("cell", "placed by this step"),
  proposed: pgettext("cell", "proposed change"),
};

/** @type {Record<string, (width: number, height: number) => string>} */
const AXES = {
  "half-turn": (x, y) => `M${x / 2 - 22} ${y / 2}h44m-22-22v44`,
  "quarter-turn": (x, y) => `M${x / 2} 0V${y}M0 ${y / 2}H${x}`,
  "left-right": (x, y) => `M${x / 2} 0V${y}`,
  "top-bottom": (x, y) => `M0 ${y / 2}H${x}`,
  diagonal: (x, y) => `M0 0L${x} ${y}`,
};

/**
 * @param {Board} board
 * @param {Layout} layout
 * @param {Overlay} overlay
 */
export function drawOverlay(board, { grid: own, symmetry }, overlay) {
  const { ambiguous = [], conflict = [], redundant = [], proposed = [], step } = overlay;
  const { drawing, genre } = board;
  const grid = withClues(own, proposed);
  const placed = step?.placed ?? [];
  const because = step?.because ?? [];
  /** @type {Record<string, (Cell | Change)[]>} */
  const remarked = { ambiguous, conflict, redundant, because, placed, proposed };
  const remarks = Object.entries(REMARKS).flatMap(([name, remark]) =>
    remarked[name].map((cell) => /** @type {const} */ ([cellKey(cell), remark])),
  );
  board.showClues(grid, { marks: fitted(overlay.marks, grid, genre) }, new Map(remarks));
  drawing.element.classList.toggle("faint", !overlay.firm);
  drawing.element.classList.toggle("stale", Boolean(overlay.stale));
  const axis = AXES[symmetry]?.(grid[0].length * UNIT, grid.length * UNIT);
  drawing.overlay("wash", [
    ...(ambiguous.length ? [svg("path", { class: "ambiguous", d: pathOf(ambiguous) })] : []),
    ...because.map((cell) => square(cell, "cause", 0)),
    ...(axis ? [svg("path", { class: "axis", d: axis })] : []),
  ]);
  drawing.overlay("notes", [
    ...placed.map(([row, col, mark]) => ghost(genre, [row, col], mark)),
    ...because
      .filter(([row, col]) => grid[row][col] !== OPEN)
      .map((cell) => square(cell, "cause-ring", 5)),
    ...placed.map(([row, col]) => square([row, col], "also", 4)),
    ...conflict.map((cell) => badged(cell, "conflict", CROSS)),
    ...redundant.map((cell) => badged(cell, "redundant", MINUS)),
    ...proposed.map(([row, col, token]) => {
      const adds = own[row][col] === OPEN || ![OPEN, genre.clueMark].includes(token);
      return badged([row, col], "proposed", adds ? PLUS : MINUS);
    }),
  ]);
  drawing.zoom?.showClashes(conflict.length ? [{ rule: "conflict", cells: conflict }] : []);
}

/**
 * Marks from before an edit may lie under a new clue, or hold the mark of one that has gone.
 * @param {Marks | undefined} marks
 * @param {Grid} grid
 * @param {Board["genre"]} genre
 */
function fitted(marks, grid, genre) {
  /** @param {string} mark */
  const kept = (mark = BLANK) => (mark === DOT || mark in genre.marks ? mark : BLANK);
  return grid.map((tokens, row) =>
    tokens
      .map((token, col) => (token === OPEN ? kept(marks?.[row]?.[col]) : genre.clueMark))
      .join(""),
  );
}

/** @param {Cell[]} cells As rounded tiles, unlike any mark. */
function pathOf(cells) {
  return cells.map(([row, col]) => `M${col * UNIT + 22} ${row * UNIT + 22}h56v56h-56z`).join("");
}

/**
 * A ring round a cell, with a sign in the corner that no clue writes in.
 * @param {Cell} cell
 * @param {string} className
 * @param {string} sign
 */
function badged(cell, className, sign) {
  const disc = svg("circle", { cx: 16, cy: 84, r: 16 });
  const parts = [square([0, 0], "", 5), disc, svg("path", { d: sign })];
  return cellGroup(cell, `badged ${className}`, ...parts);
}
