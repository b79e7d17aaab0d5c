/**
 * The first rule, by region: white appears only as rectangles.
 *
 * @import { Cell, Marks, Violation } from "../../board/notation.js"
 */

import { BLANK, cellKey, markAt } from "../../board/notation.js";
import { isTriangle, markOrFrame, NE, NW, SE, SIDES, SW, WHITE_SIDES } from "./triangles.js";

/** The triangle that blackens each corner of a cell, in reading order. */
const BLACK_AT = [NW, NE, SW, SE];

/**
 * White regions of the wrong shape, leaving out those that still have a blank cell.
 * @param {Marks} marks
 * @returns {Violation[]}
 */
export function badShapes(marks) {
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
