/**
 * @import { Gesture } from "../../board/gesture.js"
 * @import { Cell, Change, Grid, Marks } from "../../board/notation.js"
 */

import {
  cellAt,
  crossedCells,
  isLongPress,
  paint,
  paintDots,
  placeKey,
  stepped,
} from "../../board/gesture.js";
import { BLANK, DOT, isOpen, markAt } from "../../board/notation.js";
import { isMet, ringOf, SHADED } from "./rules.js";

const CYCLE = [BLANK, SHADED, DOT];

export const keys = {
  s: placeKey(SHADED),
  d: placeKey(DOT),
  ".": placeKey(DOT),
  backspace: placeKey(BLANK),
  delete: placeKey(BLANK),
  " ": tap,
  enter: tap,
};

/**
 * @param {Grid} grid
 * @param {Marks} marks
 * @param {Gesture} made
 * @returns {Change[]}
 */
export function gesture(grid, marks, made) {
  const { path, secondary } = made;
  const cell = cellAt(path[0]);
  if (!isOpen(grid, cell)) {
    const onClue = grid[cell[0]]?.[cell[1]] && crossedCells(path).length === 1;
    return onClue ? tap(grid, marks, cell) : [];
  }
  if (secondary || isLongPress(made)) return paintDots(grid, marks, path);
  return paint(grid, marks, path, stepped(CYCLE, markAt(marks, cell)));
}

/**
 * @param {Grid} grid
 * @param {Marks} marks
 * @param {Cell} cell
 * @returns {Change[]}
 */
function tap(grid, marks, cell) {
  if (isOpen(grid, cell)) return [[...cell, stepped(CYCLE, markAt(marks, cell))]];
  if (!isMet(grid, marks, cell)) return [];
  return ringOf(cell)
    .filter((other) => isOpen(grid, other) && markAt(marks, other) === BLANK)
    .map((other) => [...other, DOT]);
}
