/**
 * Shakashaka's rules, as `puzzles.genres.shakashaka.checker` has them.
 *
 * @import { Grid, Marks, Violation } from "../../board/notation.js"
 */

import { allCells, BLANK, DOT, OPEN } from "../../board/notation.js";
import { badPoints } from "./points.js";
import { badShapes } from "./regions.js";
import { BLACK, isTriangle, markOrFrame, SIDES } from "./triangles.js";

export const rules = {
  "too-many-triangles": "A number has too many triangles beside it.",
  "too-few-triangles": "A number is short of triangles.",
  "not-a-rectangle": "A white area is not a rectangle.",
  "bad-point": "No rectangle fits at a marked point.",
};

/**
 * @param {Grid} grid
 * @param {Marks} marks
 */
export function* clashes(grid, marks) {
  yield* badNumbers(grid, marks);
  yield* badShapes(marks);
  yield* badPoints(marks);
}

/**
 * @param {Grid} grid
 * @param {Marks} marks
 */
export function check(grid, marks) {
  return clashes(
    grid,
    marks.map((row) => row.replaceAll(BLANK, DOT)),
  );
}

/**
 * A 0 is met before play begins, so it fades only once the cells beside it are dotted.
 * @param {Grid} grid
 * @param {Marks} marks
 */
export function metClues(grid, marks) {
  return tallies(grid, marks)
    .filter(({ number, triangles, blanks }) => triangles === number && (number > 0 || !blanks))
    .map(({ cell }) => cell);
}

/**
 * @param {Grid} grid
 * @param {Marks} marks
 * @returns {Violation[]}
 */
function badNumbers(grid, marks) {
  return tallies(grid, marks).flatMap(({ cell, number, triangles, blanks }) => {
    if (triangles > number) return [{ rule: "too-many-triangles", cells: [cell] }];
    return triangles + blanks < number ? [{ rule: "too-few-triangles", cells: [cell] }] : [];
  });
}

/**
 * What lies beside each number.
 * @param {Grid} grid
 * @param {Marks} marks
 */
function tallies(grid, marks) {
  const numbered = allCells(grid).filter(
    ([row, col]) => grid[row][col] !== OPEN && grid[row][col] !== BLACK,
  );
  return numbered.map((cell) => {
    const [row, col] = cell;
    const beside = SIDES.map(({ down, right }) => markOrFrame(marks, row + down, col + right));
    const blanks = beside.filter((mark) => mark === BLANK).length;
    return {
      cell,
      number: Number(grid[row][col]),
      triangles: beside.filter(isTriangle).length,
      blanks,
    };
  });
}
