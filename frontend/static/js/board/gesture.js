/**
 * A press or a drag as plain data, and the parts from which genres build their controls.
 *
 * @import { KeyAction } from "./genre-interface.js"
 * @import { Cell, Change, Grid, Marks } from "./notation.js"
 *
 * @typedef {{x: number, y: number}} Point In cells, from the board's top left corner.
 *
 * @typedef {object} Gesture
 * @property {Point[]} path Where the pointer went down, and everywhere it has been since.
 * @property {boolean} secondary Made with the right button.
 * @property {boolean} held Down for long enough to be a long press.
 * @property {string | null} mode The mark of the chosen mode.
 * @property {"position" | "cycle"} style The player's pointer style.
 */

import { BLANK, cellKey, DOT, isOpen, markAt } from "./notation.js";

/** Pointer events come far apart in a quick drag, so the path is sampled this often in a cell. */
const SAMPLES = 4;

/**
 * @param {Point} point
 * @returns {Cell}
 */
export function cellAt({ x, y }) {
  return [Math.floor(y), Math.floor(x)];
}

/**
 * @param {Cell} cell
 * @returns {Point}
 */
export function centreOf([row, col]) {
  return { x: col + 0.5, y: row + 0.5 };
}

/**
 * The cells that a path crosses, each once, beginning with the first.
 * @param {Point[]} path
 */
export function crossedCells(path) {
  /** @type {Map<number, Cell>} */
  const cells = new Map();
  path.forEach((to, index) => {
    const from = path[index - 1] ?? to;
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const samples = Math.max(1, Math.ceil(Math.hypot(dx, dy) * SAMPLES));
    for (let left = samples - 1; left >= 0; left--) {
      const cell = cellAt({ x: to.x - (dx * left) / samples, y: to.y - (dy * left) / samples });
      cells.set(cellKey(cell), cell);
    }
  });
  return [...cells.values()];
}

/**
 * Puts a mark in the path's first cell, and in each crossed cell that held the same as that one.
 * @param {Grid} grid
 * @param {Marks} marks
 * @param {Point[]} path
 * @param {string} mark
 * @returns {Change[]}
 */
export function paint(grid, marks, path, mark) {
  const before = markAt(marks, cellAt(path[0]));
  return crossedCells(path)
    .filter((cell) => isOpen(grid, cell) && markAt(marks, cell) === before)
    .map((cell) => [...cell, mark]);
}

/**
 * Dots along a path, or clears dots if it begins on one.
 * @param {Grid} grid
 * @param {Marks} marks
 * @param {Point[]} path
 */
export function paintDots(grid, marks, path) {
  return paint(grid, marks, path, markAt(marks, cellAt(path[0])) === DOT ? BLANK : DOT);
}

/**
 * Whether a press was held in one cell. A slow drag is still a drag.
 * @param {Gesture} gesture
 */
export function isLongPress({ path, held, secondary }) {
  return held && !secondary && crossedCells(path).length === 1;
}

/**
 * The mark after this one in a cycle, or before it. One outside the cycle counts as its first.
 * @param {string[]} cycle
 * @param {string} mark
 * @param {1 | -1} [direction]
 */
export function stepped(cycle, mark, direction = 1) {
  const index = Math.max(0, cycle.indexOf(mark));
  return cycle[(index + direction + cycle.length) % cycle.length];
}

/**
 * A key that always sets one mark.
 * @param {string} mark
 * @returns {KeyAction}
 */
export function placeKey(mark) {
  return (grid, _marks, cell) => (isOpen(grid, cell) ? [[...cell, mark]] : []);
}
