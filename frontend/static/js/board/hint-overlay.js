/**
 * Draws a hint on a board: its cell, its cause, the marks ruled out, and a chain of ghost marks.
 *
 * @import { Drawing } from "./drawing.js"
 * @import { Genre } from "./genre.js"
 * @import { Cell, Chain, Hint, Marks, Step } from "./notation.js"
 *
 * @typedef {{cell: Cell, because?: Cell[]}} Focus
 */

import { svg } from "../lib/dom.js";
import { cellGroup, drawShapes, ghost, markShapes, square, UNIT } from "./drawing.js";
import { BLANK, cellKey, DOT, markAt, sameCell } from "./notation.js";

/**
 * @param {Drawing} drawing
 * @param {Marks} marks What the board shows, so that no note is drawn over a mark.
 * @param {Hint} hint
 * @param {Chain} [chain] The case to show as ghost marks, in place of the hint's own steps.
 * @param {Focus} [focus] The cell and cause to light up, in place of the hint's own.
 */
export function drawHint(drawing, marks, hint, chain, focus) {
  const { genre } = drawing;
  const { cell: target, because = [] } = focus ?? (chain ? { cell: hint.cell } : hint);
  const isBlank = (/** @type {{cell: Cell}} */ { cell }) => markAt(marks, cell) === BLANK;
  const causes = because.filter((cell) => !sameCell(cell, target));
  const steps = chain ? [assumption(chain), ...chain.steps] : (hint.steps ?? []);
  const numbered = chain ? chainNumbers(chain).filter(isBlank) : [];
  drawing.element.classList.add("hinting");
  drawing.overlay("wash", [
    ...causes.map((cell) => square(cell, "cause-wash", 0)),
    square(target, "target-wash", 0),
  ]);
  drawing.overlay("notes", [
    ...causes.map((cell) => square(cell, "cause", 7)),
    ...drawSteps(genre, steps.filter(isBlank)),
    ...numbered.map(({ cell, label }) => ordinal(cell, label)),
    ...(chain?.clash ?? []).map((cell) => square(cell, "contradiction", 7)),
    ...(chain && !sameCell(chain.cell, target) ? [square(chain.cell, "cause", 7)] : []),
    square(target, "target", 4),
  ]);
}

/**
 * The chain to leave on view, where there is room for only one: the last that breaks a rule.
 * @param {Hint} hint
 */
export function decisiveChain({ chains = [] }) {
  return chains.findLast(({ clash }) => clash.length) ?? chains.at(-1);
}

/** @param {Drawing} drawing */
export function clearHint(drawing) {
  drawing.element.classList.remove("hinting");
  drawing.overlay("wash", []);
  drawing.overlay("notes", []);
}

/**
 * @param {Chain} chain
 * @returns {Step}
 */
function assumption({ cell, mark, text }) {
  return { cell, mark, text, ruled_out: "", technique: "", because: [] };
}

/**
 * A question mark on what is assumed, and then each mark that follows in its order.
 * @param {Chain} chain
 */
function chainNumbers(chain) {
  const placing = chain.steps.filter((step) => step.mark && !sameCell(step.cell, chain.cell));
  const numbers = placing.map(({ cell }, index) => ({ cell, label: String(index + 1) }));
  return [{ cell: chain.cell, label: "?" }, ...numbers];
}

/**
 * @param {Genre} genre
 * @param {Step[]} steps
 */
function drawSteps(genre, steps) {
  const placing = steps.filter((step) => step.mark);
  const placed = new Set(placing.map((step) => cellKey(step.cell)));
  const crossed = steps
    .filter((step) => !placed.has(cellKey(step.cell)))
    .flatMap(({ cell, ruled_out }) => [...ruled_out].map((mark) => ruledOut(genre, cell, mark)));
  const ghosts = placing.map(({ cell, mark }) => ghost(genre, cell, mark ?? BLANK));
  return [...crossed, ...ghosts];
}

/**
 * A small copy of a mark, struck through.
 * @param {Genre} genre
 * @param {Cell} cell
 * @param {string} mark
 */
function ruledOut(genre, cell, mark) {
  const [x, y] = genre.marks[mark]?.spot ?? [UNIT / 2, UNIT / 2];
  const scale = mark === DOT ? 0.9 : 0.3;
  const transform = `translate(${x} ${y}) scale(${scale}) translate(-50 -50)`;
  const copy = svg("g", { class: "ghost", transform }, ...drawShapes(markShapes(genre, mark)));
  const cross = svg("path", { class: "strike", d: `M${x - 9} ${y - 9}l18 18m0-18l-18 18` });
  return cellGroup(cell, "ruled-out", copy, cross);
}

/**
 * @param {Cell} cell
 * @param {string} label
 */
function ordinal(cell, label) {
  const disc = svg("circle", { cx: 75, cy: 25, r: 20 });
  const figure = svg("text", { x: 75, y: 35.5, "font-size": 29 }, label);
  return cellGroup(cell, "ordinal", disc, figure);
}
