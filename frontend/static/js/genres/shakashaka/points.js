/**
 * The first rule, by point: every white angle at a lattice point is 90°, 180° or the full circle.
 *
 * @import { Cell, Marks, Violation } from "../../board/notation.js"
 */

import { BLANK, DOT } from "../../board/notation.js";
import { EAST, markOrFrame, NE, NORTH, NW, SE, SOUTH, SW, WEST, WHITE_SIDES } from "./triangles.js";

/** The sides of the four cells round a point that touch it, clockwise from the top left. */
const WEDGES = [SOUTH, EAST, WEST, SOUTH, NORTH, WEST, EAST, NORTH];

/** @type {Map<string, boolean>} */
const verdicts = new Map();

/**
 * Lattice points that no filling of the blanks round them can make legal.
 * @param {Marks} marks
 */
export function badPoints(marks) {
  /** @type {Violation[]} */
  const found = [];
  for (let row = 0; row <= marks.length; row++) {
    for (let col = 0; col <= marks[0].length; col++) {
      const above = markOrFrame(marks, row - 1, col - 1) + markOrFrame(marks, row - 1, col);
      const below = markOrFrame(marks, row, col) + markOrFrame(marks, row, col - 1);
      if (canBeLegal(above + below)) continue;
      found.push({ rule: "bad-point", cells: cellsRound(marks, [row, col]), point: [row, col] });
    }
  }
  return found;
}

/**
 * @param {Marks} marks
 * @param {Cell} point
 */
function cellsRound(marks, [row, col]) {
  /** @type {Cell[]} */
  const cells = [0, 1, 2, 3].map((place) => [row - 1 + (place >> 1), col - 1 + (place & 1)]);
  return cells.filter((cell) => marks[cell[0]]?.[cell[1]]);
}

/**
 * @param {string} around Four marks, clockwise from the top left.
 * @returns {boolean}
 */
function canBeLegal(around) {
  let verdict = verdicts.get(around);
  if (verdict === undefined) {
    verdict = around.includes(BLANK)
      ? [DOT, NW, NE, SW, SE].some((mark) => canBeLegal(around.replace(BLANK, mark)))
      : isLegal(around);
    verdicts.set(around, verdict);
  }
  return verdict;
}

/** @param {string} around */
function isLegal(around) {
  const wedges = WEDGES.map((side, at) => (WHITE_SIDES[around[at >> 1]] & side ? "w" : " ")).join(
    "",
  );
  const gap = Math.max(wedges.indexOf(" "), 0);
  const runs = (wedges.slice(gap) + wedges.slice(0, gap)).match(/w+/g) ?? [];
  return runs.every((run) => [2, 4, 8].includes(run.length));
}
