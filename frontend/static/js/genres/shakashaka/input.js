/**
 * @import { Gesture, Point } from "../../board/gesture.js"
 * @import { Cell, Change, Grid, Marks } from "../../board/notation.js"
 */

import {
  cellAt,
  centreOf,
  isLongPress,
  paintDots,
  placeKey,
  stepped,
} from "../../board/gesture.js";
import { BLANK, DOT, isOpen, markAt } from "../../board/notation.js";
import { isTriangle, NE, NW, SE, SW } from "./rules.js";

const CYCLE = [BLANK, NW, NE, SW, SE];

/** A press that moves less than this share of a cell is a tap. */
const DRAG_DISTANCE = 0.25;

/** Pointer positions are rounded, so the centre of a cell is given a little width. */
const CENTRE_SLACK = 0.025;

/** How far a drag may stray from a slanted edge and still follow it. */
const EDGE_SLACK = 0.45;

/** Digits also go by place, since AZERTY and others need Shift to type them. */
export const keys = {
  KeyQ: placeKey(NW),
  KeyE: placeKey(NE),
  KeyZ: placeKey(SW),
  KeyC: placeKey(SE),
  1: placeKey(NW),
  2: placeKey(NE),
  3: placeKey(SW),
  4: placeKey(SE),
  Digit1: placeKey(NW),
  Digit2: placeKey(NE),
  Digit3: placeKey(SW),
  Digit4: placeKey(SE),
  ".": placeKey(DOT),
  " ": placeKey(DOT),
  0: placeKey(BLANK),
  Digit0: placeKey(BLANK),
  delete: placeKey(BLANK),
  backspace: placeKey(BLANK),
};

/**
 * @param {Grid} grid
 * @param {Marks} marks
 * @param {Gesture} made
 * @returns {Change[]}
 */
export function gesture(grid, marks, made) {
  const { path, secondary, mode, style } = made;
  const [start, end] = [path[0], path[path.length - 1]];
  const cell = cellAt(start);
  if (!isOpen(grid, cell)) return [];
  const mark = markAt(marks, cell);
  if (isLongPress(made) || mode === DOT || (secondary && style !== "cycle")) {
    return paintDots(grid, marks, path);
  }
  if (secondary) return [[...cell, stepped(CYCLE, mark, -1)]];
  const [dx, dy] = [end.x - start.x, end.y - start.y];
  if (Math.hypot(dx, dy) >= DRAG_DISTANCE) {
    return alongEdge(grid, cell, mark, end) ?? [[...cell, cornerToward(dx, dy)]];
  }
  return [[...cell, style === "cycle" ? stepped(CYCLE, mark) : tapped(start, mark)]];
}

/**
 * @param {Point} point
 * @param {string} mark
 */
function tapped(point, mark) {
  const centre = centreOf(cellAt(point));
  const corner = cornerToward(point.x - centre.x, point.y - centre.y);
  return corner === mark ? BLANK : corner;
}

/**
 * @param {number} dx
 * @param {number} dy
 */
function cornerToward(dx, dy) {
  const [east, south] = [dx >= -CENTRE_SLACK, dy >= -CENTRE_SLACK];
  if (south) return east ? SE : SW;
  return east ? NE : NW;
}

/**
 * Repeats a triangle as far as a drag has followed its slanted edge, or null if it has not.
 * @param {Grid} grid
 * @param {Cell} cell
 * @param {string} mark
 * @param {Point} end
 */
function alongEdge(grid, [row, col], mark, end) {
  if (!isTriangle(mark)) return null;
  const slope = mark === NW || mark === SE ? -1 : 1;
  const centre = centreOf([row, col]);
  const [dx, dy] = [end.x - centre.x, (end.y - centre.y) * slope];
  const [along, astray] = [(dx + dy) / 2, Math.abs(dx - dy) / 2];
  const length = Math.round(Math.abs(along));
  if (length === 0 || astray > EDGE_SLACK * length) return null;
  /** @type {Change[]} */
  const changes = [];
  for (let step = 1; step <= length; step++) {
    const offset = step * Math.sign(along);
    /** @type {Cell} */
    const next = [row + offset * slope, col + offset];
    if (!isOpen(grid, next)) break;
    changes.push([...next, mark]);
  }
  return changes;
}
