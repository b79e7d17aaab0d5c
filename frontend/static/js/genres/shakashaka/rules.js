/**
 * Shakashaka's rules, as `puzzles.genres.shakashaka.rules` has them.
 *
 * @import { Cell, Grid, Marks, Violation } from "../../board/notation.js"
 */

import { allCells, BLANK, cellKey, DOT, markAt, OPEN } from "../../board/notation.js";
import { gettext } from "../../lib/i18n.js";

/** A triangle is named for the corner that holds its black right angle. */
export const [NW, NE, SW, SE] = ["1", "2", "3", "4"];

export const BLACK = "#";

const [NORTH, EAST, SOUTH, WEST] = [1, 2, 4, 8];

export const SIDES = [
  { side: NORTH, facing: SOUTH, down: -1, right: 0 },
  { side: WEST, facing: EAST, down: 0, right: -1 },
  { side: EAST, facing: WEST, down: 0, right: 1 },
  { side: SOUTH, facing: NORTH, down: 1, right: 0 },
];

/** @type {Record<string, number>} */
const WHITE_SIDES = {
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
function markOrFrame(marks, row, col) {
  const onBoard = row >= 0 && row < marks.length && col >= 0 && col < marks[0].length;
  return onBoard ? marks[row][col] : BLACK;
}

export const rules = {
  "too-many-triangles": gettext("A number has too many triangles beside it."),
  "too-few-triangles": gettext("A number is short of triangles."),
  "not-a-rectangle": gettext("A white area is not a rectangle."),
  "bad-point": gettext("No rectangle fits at a marked point."),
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

/** The triangle that blackens each corner of a cell, in reading order. */
const BLACK_AT = [NW, NE, SW, SE];

/**
 * White regions of the wrong shape, leaving out those that still have a blank cell.
 * @param {Marks} marks
 * @returns {Violation[]}
 */
function badShapes(marks) {
  return regions(marks)
    .filter((cells) => cells.every((cell) => markAt(marks, cell) !== BLANK))
    .filter((cells) => !isRectangle(marks, cells))
    .map((cells) => ({
      rule: "not-a-rectangle",
      cells: cells.sort((one, other) => cellKey(one) - cellKey(other)),
    }));
}

/**
 * The white of a cell is all one piece, so a region is a list of cells.
 * @param {Marks} marks
 */
function regions(marks) {
  const seen = marks.map((row) => new Uint8Array(row.length));
  /** @type {Cell[][]} */
  const found = [];
  for (let row = 0; row < marks.length; row++) {
    for (let col = 0; col < marks[row].length; col++) {
      if (!seen[row][col] && WHITE_SIDES[marks[row][col]])
        found.push(flood(marks, [row, col], seen));
    }
  }
  return found;
}

/**
 * @param {Marks} marks
 * @param {Cell} start
 * @param {Uint8Array[]} seen
 */
function flood(marks, start, seen) {
  const region = [start];
  seen[start[0]][start[1]] = 1;
  for (const [row, col] of region) {
    for (const { side, facing, down, right } of SIDES) {
      const beyond = markOrFrame(marks, row + down, col + right);
      const joined = WHITE_SIDES[marks[row][col]] & side && WHITE_SIDES[beyond] & facing;
      if (!joined || seen[row + down][col + right]) continue;
      seen[row + down][col + right] = 1;
      region.push([row + down, col + right]);
    }
  }
  return region;
}

/**
 * A region is a rectangle when it fills its upright or its tilted bounding box.
 * @param {Marks} marks
 * @param {Cell[]} cells
 */
function isRectangle(marks, cells) {
  const area = cells.reduce((sum, cell) => sum + (isTriangle(markAt(marks, cell)) ? 0.5 : 1), 0);
  const upright = span(marks, cells, 1, 0) * span(marks, cells, 0, 1);
  const tilted = (span(marks, cells, 1, 1) * span(marks, cells, 1, -1)) / 2;
  return area === upright || area === tilted;
}

/**
 * How far the white corners of a region spread in one direction.
 * @param {Marks} marks
 * @param {Cell[]} cells
 * @param {number} down
 * @param {number} right
 */
function span(marks, cells, down, right) {
  let [least, most] = [Infinity, -Infinity];
  for (const cell of cells) {
    for (let corner = 0; corner < 4; corner++) {
      if (markAt(marks, cell) === BLACK_AT[corner]) continue;
      const reach = (cell[0] + (corner >> 1)) * down + (cell[1] + (corner & 1)) * right;
      least = Math.min(least, reach);
      most = Math.max(most, reach);
    }
  }
  return most - least;
}

/** The sides of the four cells round a point that touch it, clockwise from the top left. */
const WEDGES = [SOUTH, EAST, WEST, SOUTH, NORTH, WEST, EAST, NORTH];

/** @type {Map<string, boolean>} */
const verdicts = new Map();

/**
 * Lattice points that no filling of the blanks round them can make legal.
 * @param {Marks} marks
 */
function badPoints(marks) {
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
