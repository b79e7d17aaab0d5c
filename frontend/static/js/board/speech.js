/**
 * The board in words, mostly for screen readers.
 *
 * @import { BoardLook } from "./drawing.js"
 * @import { Genre } from "./genre.js"
 * @import { Cell, Change, Grid, Violation } from "./notation.js"
 */

import { BLANK, cellKey, cellName, DOT, isOpen, markAt } from "./notation.js";

const MOST_CLASHES_TOLD = 3;

/**
 * @param {Genre} genre
 * @param {string} mark
 */
export function markName(genre, mark) {
  if (mark === BLANK) return "blank";
  return mark === DOT ? "dot" : genre.marks[mark].name;
}

/**
 * @param {Genre} genre
 * @param {Grid} grid
 * @param {Cell} cell
 * @param {BoardLook} look
 */
export function describeCell(genre, grid, cell, { marks, clashing, met, unfinished, trial }) {
  const key = cellKey(cell);
  const open = isOpen(grid, cell);
  return [
    open ? markName(genre, markAt(marks, cell)) : genre.describeClue(grid[cell[0]][cell[1]]),
    trial?.has(key) && "on trial",
    clashing?.has(key) ? "clash" : met?.has(key) && "met",
    unfinished?.has(key) && "not finished",
    cellName(cell),
    open && genre.describeSurroundings?.(grid, cell),
  ]
    .filter(Boolean)
    .join(", ");
}

/**
 * @param {Genre} genre
 * @param {Change[]} changes
 */
export function describeChanges(genre, changes) {
  if (changes.length !== 1) return changes.length ? `${changes.length} cells changed.` : "";
  const [[row, col, mark]] = changes;
  return `${markName(genre, mark)} at ${cellName([row, col])}.`;
}

/**
 * Tells of the clashes that are new, or that the last has gone.
 * @param {Genre} genre
 * @param {Violation[]} before
 * @param {Violation[]} after
 */
export function describeClashes(genre, before, after) {
  if (before.length && !after.length) return "No clash is left.";
  const known = new Set(before.map(identify));
  return after
    .filter((clash) => !known.has(identify(clash)))
    .slice(0, MOST_CLASHES_TOLD)
    .map(({ rule, cells }) => `Clash at ${cellName(cells[0])}. ${genre.rules[rule]}`)
    .join(" ");
}

/** @param {Violation} violation */
function identify({ rule, cells }) {
  return `${rule} ${cells[0]}`;
}
