/**
 * Grids and marks, in the API's notation.
 *
 * @typedef {string[][]} Grid Rows of tokens: OPEN, or one of the genre's clues.
 * @typedef {string[]} Marks A string for each row, with a character for each cell.
 * @typedef {[row: number, col: number]} Cell
 * @typedef {[row: number, col: number, mark: string]} Change
 *
 * @typedef {object} Violation
 * @property {string} rule
 * @property {Cell[]} cells
 * @property {Cell} [point] For one that is shown as a marker on a lattice point and not on its
 *   cells: the cell to the point's south-east. Markers are a setting.
 *
 * @typedef {{marks: Change[], clash: Cell[], areas: Components.Schemas.Area[]}} Case
 * @typedef {Omit<Components.Schemas.Drawing, "cases"> & {cases: Case[]}} Sketch
 * @typedef {Omit<Components.Schemas.Slide, "drawing"> & {drawing: Sketch}} Slide
 * @typedef {{also: Change[], walkthrough: Slide[]}} Teaching
 * @typedef {Omit<Components.Schemas.Hint, keyof Teaching> & Teaching} Hint
 * @typedef {Hint & {placed: Change[]}} PlacedHint
 */

export const OPEN = ".";
export const BLANK = ".";
export const DOT = "o";

/**
 * False for a clue, and off the board.
 * @param {Grid} grid
 * @param {Cell} cell
 */
export function isOpen(grid, [row, col]) {
  return grid[row]?.[col] === OPEN;
}

/** @type {WeakMap<Grid, readonly Cell[]>} */
const cellsByGrid = new WeakMap();

/**
 * Every cell, in reading order. Each move asks for it several times, so it is made once.
 * @param {Grid} grid
 */
export function allCells(grid) {
  const cells =
    cellsByGrid.get(grid) ??
    grid.flatMap((tokens, row) => tokens.map((_, col) => /** @type {Cell} */ ([row, col])));
  cellsByGrid.set(grid, cells);
  return cells;
}

/** @param {Grid} grid */
export function openCells(grid) {
  return allCells(grid).filter((cell) => isOpen(grid, cell));
}

/**
 * @param {Marks} marks
 * @param {Cell} cell
 */
export function markAt(marks, [row, col]) {
  return marks[row][col];
}

/**
 * @param {Cell} one
 * @param {Cell} other
 */
export function sameCell(one, other) {
  return one[0] === other[0] && one[1] === other[1];
}

/**
 * A cell as a key for maps and sets. No board is a thousand cells wide.
 * @param {Cell | Change} cell
 */
export function cellKey(cell) {
  return cell[0] * 1000 + cell[1];
}

/**
 * A cell as people count, from 1, for a sentence that names it.
 * @param {Cell} cell
 */
export function cellNumbers([row, col]) {
  return { row: row + 1, column: col + 1 };
}

/**
 * @param {Marks} marks
 * @param {Change[]} changes
 * @returns {Marks}
 */
export function applyChanges(marks, changes) {
  const rows = [...marks];
  for (const [row, col, mark] of changes) {
    rows[row] = rows[row].slice(0, col) + mark + rows[row].slice(col + 1);
  }
  return rows;
}

/**
 * @param {Marks} before
 * @param {Marks} after
 */
export function changesBetween(before, after) {
  /** @type {Change[]} */
  const changes = [];
  after.forEach((marks, row) => {
    if (marks === before[row]) return;
    for (let col = 0; col < marks.length; col++) {
      if (marks[col] !== before[row][col]) changes.push([row, col, marks[col]]);
    }
  });
  return changes;
}

/**
 * @param {Grid} grid
 * @param {string} clueMark
 * @returns {Marks}
 */
export function blankMarks(grid, clueMark) {
  return grid.map((tokens) => tokens.map((token) => (token === OPEN ? BLANK : clueMark)).join(""));
}
