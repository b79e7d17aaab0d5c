/**
 * Turns a genre's shapes into SVG.
 *
 * @import { Genre, Shape } from "./genre.js"
 * @import { Cell } from "./notation.js"
 */

import { svg } from "../lib/dom.js";
import { DOT } from "./notation.js";

export const UNIT = 100;

/** @type {Shape[]} */
const DOT_SHAPES = [{ role: "dot", path: "m41 50a9 9 0 1 0 18 0a9 9 0 1 0-18 0" }];

/**
 * @param {Genre} genre
 * @param {string} mark
 */
export function markShapes(genre, mark) {
  return mark === DOT ? DOT_SHAPES : (genre.marks[mark]?.shapes ?? []);
}

/**
 * Shapes are placed by their coordinates. A transform on every cell would double the time that
 * a browser takes to paint a large board.
 * @param {Shape[]} shapes
 * @param {Cell} [cell]
 * @param {boolean} [clashing]
 */
export function drawShapes(shapes, [row, col] = [0, 0], clashing = false) {
  const shown = shapes.filter(({ role }) => clashing || role !== "alarm");
  return shown.map((shape) => drawShape(shape, col * UNIT, row * UNIT));
}

/**
 * A group whose origin is the cell's top left corner.
 * @param {Cell} cell
 * @param {string} className
 * @param {...Node} children
 */
export function cellGroup([row, col], className, ...children) {
  const transform = `translate(${col * UNIT} ${row * UNIT})`;
  return svg("g", { class: className, transform }, ...children);
}

/**
 * A mark that is not on the board.
 * @param {Genre} genre
 * @param {Cell} cell
 * @param {string} mark
 */
export function ghost(genre, cell, mark) {
  return svg("g", { class: "ghost" }, ...drawShapes(markShapes(genre, mark), cell));
}

/**
 * @param {Cell} cell
 * @param {string} className
 * @param {number} inset
 */
export function square([row, col], className, inset) {
  const side = UNIT - 2 * inset;
  const [x, y] = [col * UNIT + inset, row * UNIT + inset];
  return svg("rect", { class: className, x, y, width: side, height: side, rx: inset * 1.5 });
}

/**
 * A mark in a square of its own, for a button.
 * @param {Genre} genre
 * @param {string} mark
 */
export function markIcon(genre, mark) {
  const frame = { class: "mark-icon", viewBox: `0 0 ${UNIT} ${UNIT}`, "aria-hidden": "true" };
  return svg("svg", frame, ...drawShapes(markShapes(genre, mark)));
}

/**
 * @param {Shape} shape
 * @param {number} left
 * @param {number} top
 */
function drawShape(shape, left, top) {
  if ("path" in shape) return svg("path", { class: shape.role, d: `M${left} ${top}${shape.path}` });
  const { role, x, y, size, text } = shape;
  // Digits sit on the baseline and are about 0.71 em tall, which centres them in any font.
  const baseline = top + y + size * 0.355;
  return svg("text", { class: role, x: left + x, y: baseline, "font-size": size }, text);
}
