/**
 * Where the keyboard's cursor may rest, and where each key takes it.
 *
 * @import { Genre } from "./genre.js"
 * @import { Cell, Grid } from "./notation.js"
 */

import { allCells, cellKey, openCells } from "./notation.js";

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
