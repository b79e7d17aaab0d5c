/**
 * A slide's cases, as thumbnails of the part of the board that they differ in.
 *
 * @import { Case, Marks } from "./notation.js"
 */

import { html, svg } from "../lib/dom.js";
import { Drawing, square, UNIT } from "./drawing.js";
import { boxAround, cornersOf, onBoard, through } from "./hint-overlay.js";
import { applyChanges, cellKey, changesBetween } from "./notation.js";

const TICK = "m6 12.5 4 4 8-9";
const CROSS = "m7 7 10 10m0-10L7 17";

/**
 * A ring round a cell, or for one outside the board, a line along the frame there.
 * @param {Drawing["grid"]} grid
 * @param {number} row
 * @param {number} col
 */
function clashMark(grid, row, col) {
  if (grid[row]?.[col]) return square([row, col], "contradiction", 6);
  const start = `M${Math.max(col, 0) * UNIT} ${Math.max(row, 0) * UNIT}`;
  const side = `${grid[row] ? "v" : "h"}${UNIT}`;
  return svg("path", { class: "contradiction side", d: start + side });
}

/**
 * @param {Drawing} board
 * @param {Marks} marks The board before the hint.
 * @param {Case[]} cases
 */
export function casePictures(board, marks, cases) {
  if (!cases.length) return [];
  const filled = cases.flatMap((each) => each.marks.flatMap(([row, col]) => cornersOf([row, col])));
  // A single cell says nothing without its neighbours.
  const core = boxAround(filled, cases.every((each) => each.marks.length === 1) ? 1 : 0);
  const clashes = cases.flatMap(({ clash }) => clash.flatMap(cornersOf));
  const box = boxAround([[core.top, core.left], [core.bottom, core.right], ...clashes]);
  const { top, left, bottom, right } = onBoard(board, box);
  const grid = board.grid.slice(top, bottom).map((tokens) => tokens.slice(left, right));
  const crop = (/** @type {Marks} */ all) =>
    all.slice(top, bottom).map((row) => row.slice(left, right));
  const edges = [!top, right === board.grid[0].length, bottom === board.grid.length, !left];
  const judged = cases.some(({ clash }) => clash.length);

  return cases.map(({ marks: changes, clash, areas }) => {
    const drawing = new Drawing(board.genre, grid);
    const after = crop(applyChanges(marks, changes));
    drawing.show({ marks: after, trial: new Set(changesBetween(crop(marks), after).map(cellKey)) });
    const shapes = areas.map(({ points }) => {
      const d = `${through(points.map(([down, across]) => [down - top, across - left]))}z`;
      return svg("path", { class: "flaw", d });
    });
    const rings = clash.map(([row, col]) => clashMark(grid, row - top, col - left));
    drawing.overlay("notes", areas.length ? shapes : rings);
    // Only a side that is the board's own edge gets the frame.
    drawing.element.style.borderWidth = edges.map((edge) => (edge ? "3px" : "0")).join(" ");
    const badge = svg(
      "svg",
      { viewBox: "0 0 24 24" },
      svg("path", { d: clash.length ? CROSS : TICK }),
    );
    const verdict = `case${clash.length ? " fails" : ""}${areas.length ? " drawn" : ""}`;
    const picture = html("div", { class: verdict }, drawing.element, judged ? badge : "");
    picture.style.setProperty("--shape", String((right - left) / (bottom - top)));
    return picture;
  });
}
