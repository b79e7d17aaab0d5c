/**
 * The first rule, by region: white appears only as rectangles.
 *
 * @import { Cell, Marks, Violation } from "../../board/notation.js"
 */

import { BLANK, cellKey, markAt } from "../../board/notation.js";
import { isTriangle, markOrFrame, SIDES, WHITE_SIDES } from "./triangles.js";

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
  const corners = cells.flatMap((cell) => whiteCorners(markAt(marks, cell), cell));
  const upright = span(corners, 1, 0) * span(corners, 0, 1);
  const tilted = (span(corners, 1, 1) * span(corners, 1, -1)) / 2;
  return area === upright || area === tilted;
}

/**
 * Triangles are numbered as their black corners come in reading order.
 * @param {string} mark
 * @param {Cell} cell
 * @returns {Cell[]}
 */
function whiteCorners(mark, [row, col]) {
  const corners = [0, 1, 2, 3].filter((corner) => corner !== Number(mark) - 1);
  return corners.map((corner) => [row + (corner >> 1), col + (corner & 1)]);
}

/**
 * How far points spread in one direction.
 * @param {Cell[]} points
 * @param {number} down
 * @param {number} right
 */
function span(points, down, right) {
  const reaches = points.map(([row, col]) => row * down + col * right);
  return Math.max(...reaches) - Math.min(...reaches);
}
