/** @import { Marks } from "../../board/notation.js" */

import { BLANK, DOT } from "../../board/notation.js";

/** A triangle is named for the corner that holds its black right angle. */
export const [NW, NE, SW, SE] = ["1", "2", "3", "4"];

export const BLACK = "#";

export const [NORTH, EAST, SOUTH, WEST] = [1, 2, 4, 8];

export const SIDES = [
  { side: NORTH, facing: SOUTH, down: -1, right: 0, name: "above" },
  { side: WEST, facing: EAST, down: 0, right: -1, name: "to the left" },
  { side: EAST, facing: WEST, down: 0, right: 1, name: "to the right" },
  { side: SOUTH, facing: NORTH, down: 1, right: 0, name: "below" },
];

/** @type {Record<string, number>} */
export const WHITE_SIDES = {
  [BLANK]: NORTH | EAST | SOUTH | WEST,
  [DOT]: NORTH | EAST | SOUTH | WEST,
  [BLACK]: 0,
  [NW]: EAST | SOUTH,
  [NE]: SOUTH | WEST,
  [SW]: NORTH | EAST,
  [SE]: NORTH | WEST,
};

/** @param {string} mark */
export function isTriangle(mark) {
  return mark === NW || mark === NE || mark === SW || mark === SE;
}

/**
 * The frame counts as black.
 * @param {Marks} marks
 * @param {number} row
 * @param {number} col
 */
export function markOrFrame(marks, row, col) {
  const onBoard = row >= 0 && row < marks.length && col >= 0 && col < marks[0].length;
  return onBoard ? marks[row][col] : BLACK;
}
