/**
 * Changes to a draft's clues and shape, as pure functions.
 *
 * @import { Cell, Change, Grid } from "../board/notation.js"
 *
 * @typedef {{grid: Grid, symmetry: string}} Layout What one step of undo restores.
 * @typedef {"top" | "bottom" | "left" | "right"} Edge
 */

import { allCells, isOpen, OPEN } from "../board/notation.js";

export const MIN_SIDE = 2;
export const MAX_SIDE = 50;
export const NO_SYMMETRY = "none";

/**
 * A cell's images, as in `puzzles.engine.setting.symmetry`. `far` is the cell after a half turn.
 * @type {Record<string, (cell: Cell, far: Cell) => Cell[]>}
 */
const IMAGES = {
  [NO_SYMMETRY]: () => [],
  "half-turn": (_, far) => [far],
  "quarter-turn": ([row, col], far) => [[col, far[0]], far, [far[1], row]],
  "left-right": ([row], far) => [[row, far[1]]],
  "top-bottom": ([, col], far) => [[far[0], col]],
  diagonal: ([row, col]) => [[col, row]],
};

/**
 * @param {number} rows
 * @param {number} cols
 * @returns {Grid}
 */
export function blankGrid(rows, cols) {
  return Array.from({ length: rows }, () => Array(cols).fill(OPEN));
}

/** @param {Grid} grid */
export function clueCount(grid) {
  return allCells(grid).filter((cell) => !isOpen(grid, cell)).length;
}

/**
 * @param {Grid} one
 * @param {Grid} other
 */
export function sameSize(one, other) {
  return one.length === other.length && one[0].length === other[0].length;
}

/**
 * @param {Grid} grid
 * @param {Change[]} changes
 */
export function withClues(grid, changes) {
  const rows = grid.map((tokens) => [...tokens]);
  for (const [row, col, token] of changes) rows[row][col] = token;
  return rows;
}

/**
 * A symmetry binds where clues are, so an image that has a clue keeps what it says.
 * @param {Layout} layout
 * @param {Change[]} changes
 * @param {string} starter The clue for an image that has none.
 * @returns {Change[]}
 */
export function withImages({ grid, symmetry }, changes, starter) {
  const images = changes.flatMap(([row, col, token]) =>
    IMAGES[symmetry]([row, col], [grid.length - 1 - row, grid[0].length - 1 - col])
      .filter((image) => isOpen(grid, image) !== (token === OPEN))
      .map((image) => /** @type {Change} */ ([...image, token === OPEN ? OPEN : starter])),
  );
  return [...images, ...changes];
}

/**
 * @param {string} symmetry
 * @param {Grid} grid
 */
export function fits(symmetry, grid) {
  return grid.length === grid[0].length || !["quarter-turn", "diagonal"].includes(symmetry);
}

/**
 * Adds a line of cells at an edge, or takes one away. Null if that would pass a limit.
 * @param {Layout} layout
 * @param {Edge} edge
 * @param {number} by 1 or -1.
 * @returns {Layout | null}
 */
export function resized({ grid, symmetry }, edge, by) {
  const at = { top: 0, bottom: 0, left: 0, right: 0, [edge]: by };
  const sides = [grid.length + at.top + at.bottom, grid[0].length + at.left + at.right];
  if (sides.some((side) => side < MIN_SIDE || side > MAX_SIDE)) return null;
  const next = blankGrid(sides[0], sides[1]).map((tokens, row) =>
    tokens.map((_, col) => grid[row - at.top]?.[col - at.left] ?? OPEN),
  );
  return { grid: next, symmetry: fits(symmetry, next) ? symmetry : NO_SYMMETRY };
}

/**
 * A quarter turn clockwise. The lock turns too, but there is none for the other diagonal.
 * @param {Layout} layout
 * @returns {Layout}
 */
export function turned({ grid, symmetry }) {
  /** @type {Record<string, string>} */
  const after = { "left-right": "top-bottom", "top-bottom": "left-right", diagonal: NO_SYMMETRY };
  return {
    grid: grid[0].map((_, col) => grid.map((tokens) => tokens[col]).reverse()),
    symmetry: after[symmetry] ?? symmetry,
  };
}

/**
 * @param {Layout} layout
 * @returns {Layout}
 */
export function mirrored({ grid, symmetry }) {
  return {
    grid: grid.map((tokens) => tokens.toReversed()),
    symmetry: symmetry === "diagonal" ? NO_SYMMETRY : symmetry,
  };
}
