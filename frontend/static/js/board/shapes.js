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
const DOT_SHAPES = [{ role: "dot", path: "M41 50a9 9 0 1 0 18 0a9 9 0 1 0-18 0" }];

/**
 * @param {Genre} genre
 * @param {string} mark
 */
export function markShapes(genre, mark) {
  return mark === DOT ? DOT_SHAPES : (genre.marks[mark]?.shapes ?? []);
}

/**
 * @param {Shape[]} shapes
 * @param {boolean} [clashing]
 */
export function drawShapes(shapes, clashing = false) {
  return shapes.filter(({ role }) => clashing || role !== "alarm").map(drawShape);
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
 * A mark in a square of its own, for a button.
 * @param {Genre} genre
 * @param {string} mark
 */
export function markIcon(genre, mark) {
  const frame = { class: "mark-icon", viewBox: `0 0 ${UNIT} ${UNIT}`, "aria-hidden": "true" };
  return svg("svg", frame, ...drawShapes(markShapes(genre, mark)));
}

/** @param {Shape} shape */
function drawShape(shape) {
  if ("path" in shape) return svg("path", { class: shape.role, d: shape.path });
  const { role, x, y, size, text } = shape;
  // Digits sit on the baseline and are about 0.71 em tall, which centres them in any font.
  return svg("text", { class: role, x, y: y + size * 0.355, "font-size": size }, text);
}
