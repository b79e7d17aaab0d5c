/**
 * @import { Gesture } from "../../board/gesture.js"
 * @import { Cell, Change, Grid, Marks } from "../../board/notation.js"
 */

import { cellAt, crossedCells, paint, setting, stepped } from "../../board/gesture.js";
import { BLANK, DOT, isOpen, markAt } from "../../board/notation.js";
import { isMet, ringOf, SHADED } from "./rules.js";

const CYCLE = [BLANK, SHADED, DOT];

export const keys = {
  s: setting(SHADED),
  d: setting(DOT),
  ".": setting(DOT),
  backspace: setting(BLANK),
  delete: setting(BLANK),
  " ": tap,
  enter: tap,
};

/**
 * @param {Grid} grid
 * @param {Marks} marks
 * @param {Gesture} gesture
 * @returns {Change[]}
 */
export function gesture(grid, marks, { path, secondary }) {
  const cell = cellAt(path[0]);
  if (!isOpen(grid, cell)) {
    const onClue = grid[cell[0]]?.[cell[1]] && crossedCells(path).length === 1;
    return onClue ? tap(grid, marks, cell) : [];
  }
  const mark = markAt(marks, cell);
  const toggled = mark === DOT ? BLANK : DOT;
  return paint(grid, marks, path, secondary ? toggled : stepped(CYCLE, mark));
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
