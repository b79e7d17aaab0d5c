/**
 * Draws a board, and a genre's shapes, in SVG.
 *
 * @import { Genre, Shape } from "./genre-interface.js"
 * @import { Cell, Grid, Marks } from "./notation.js"
 * @import { Zoom } from "./zoom/zoom.js"
 *
 * @typedef {object} BoardLook All that decides how the cells look. Sets and maps go by `cellKey`.
 * @property {Marks} marks
 * @property {Set<number>} [clashing]
 * @property {Set<number>} [met]
 * @property {Set<number>} [unfinished]
 * @property {Set<number>} [trial]
 * @property {Map<number, number>} [authors] The seat that made each mark.
 *
 * @typedef {"wash" | "notes" | "points" | "preview" | "visitors"} Overlay
 */

import { html, svg } from "../lib/dom.js";
import { allCells, BLANK, cellKey, changesBetween, DOT, isOpen, markAt } from "./notation.js";

const LAYERS = /** @type {const} */ ([
  "wash",
  "hatches",
  "lines",
  "marks",
  "clues",
  "notes",
  "points",
  "preview",
  "visitors",
]);

const WAVE_MS = 600;

/** @type {Shape[]} */
const HATCH = [
  { role: "tint", path: "h100v100h-100z" },
  {
    role: "stripes",
    path: "m0 25l25-25m25 0l-50 50m0 25l75-75m25 0l-100 100m25 0l75-75m0 25l-50 50m25 0l25-25",
  },
];

/** A board in SVG. It redraws only the cells that change. */
export class Drawing {
  /** @type {Zoom | null} Set by `zoomable`, on a large board. */
  zoom = null;
  /** @type {Map<number, {drawnAs: string, nodes: SVGElement[]}>} */
  #drawn = new Map();
  #layers = Object.fromEntries(LAYERS.map((name) => [name, svg("g", { class: name })]));
  /** @type {BoardLook | null} */
  #look = null;
  #cells;

  /**
   * @param {Genre} genre
   * @param {Grid} grid
   */
  constructor(genre, grid) {
    const [rows, cols] = [grid.length, grid[0].length];
    this.genre = genre;
    this.grid = grid;
    this.#cells = allCells(grid);
    this.#layers.lines.append(svg("path", { d: gridLines(rows, cols) }));
    const frame = { viewBox: `0 0 ${cols * UNIT} ${rows * UNIT}`, "aria-hidden": "true" };
    const paper = svg("rect", { class: "paper", width: "100%", height: "100%" });
    const picture = svg("svg", frame, paper, ...Object.values(this.#layers));
    this.element = html("div", { class: "board" }, picture);
    this.element.style.setProperty("--rows", String(rows));
    this.element.style.setProperty("--cols", String(cols));
  }

  /**
   * @param {BoardLook} look
   * @returns {Cell[]} The cells that were redrawn.
   */
  show(look) {
    const suspects = this.#look && differences(this.#look, look);
    this.#look = look;
    return this.#cells.filter(
      (cell) => (!suspects || suspects.has(cellKey(cell))) && this.#update(cell, look),
    );
  }

  /** @param {Grid} grid Of the same size. The next `show` draws its clues. */
  setGrid(grid) {
    this.grid = grid;
    this.#look = null;
  }

  /** Turns to the colours of a solved board, in a wave from the top left corner. */
  celebrate() {
    const diagonals = this.grid.length + this.grid[0].length;
    for (const cell of this.#cells) {
      const delay = `${Math.round((WAVE_MS * (cell[0] + cell[1])) / diagonals)}ms`;
      for (const node of this.#drawn.get(cellKey(cell))?.nodes ?? []) {
        node.style.setProperty("--delay", delay);
      }
    }
    this.element.classList.add("solved");
  }

  /**
   * Replaces what one of the layers over or under the cells holds.
   * @param {Overlay} name
   * @param {Element[]} nodes
   */
  overlay(name, nodes) {
    const layer = this.#layers[name];
    if (nodes.length || layer.firstChild) layer.replaceChildren(...nodes);
  }

  /**
   * @param {Cell} cell
   * @param {BoardLook} look
   */
  #update(cell, look) {
    const key = cellKey(cell);
    const mark = markAt(look.marks, cell);
    const classes = cellClasses(key, look);
    const drawnAs = this.grid[cell[0]][cell[1]] + mark + classes;
    const before = this.#drawn.get(key);
    if (before?.drawnAs === drawnAs) return false;
    for (const node of before?.nodes ?? []) node.remove();
    const nodes = this.#draw(cell, mark, classes, look.clashing?.has(key) ?? false);
    this.#drawn.set(key, { drawnAs, nodes });
    return true;
  }

  /**
   * @param {Cell} cell
   * @param {string} mark
   * @param {string} classes
   * @param {boolean} clashing
   */
  #draw(cell, mark, classes, clashing) {
    /** @type {(layer: string, className: string, shapes: Shape[]) => SVGElement} */
    const add = (layer, className, shapes) =>
      this.#layers[layer].appendChild(
        svg("g", { class: className }, ...drawShapes(shapes, cell, clashing)),
      );
    if (!isOpen(this.grid, cell)) {
      return [add("clues", classes, this.genre.drawClue(this.grid[cell[0]][cell[1]]))];
    }
    const nodes = clashing ? [add("hatches", "hatch", HATCH)] : [];
    if (mark !== BLANK) nodes.push(add("marks", classes, markShapes(this.genre, mark)));
    return nodes;
  }
}

/**
 * The keys of the cells that two looks draw differently, or null if any may be. A log changes its
 * authors in place, so they cannot be compared.
 * @param {BoardLook} before
 * @param {BoardLook} after
 */
function differences(before, after) {
  if (before.authors || after.authors) return null;
  const keys = new Set(changesBetween(before.marks, after.marks).map(cellKey));
  for (const name of /** @type {const} */ (["clashing", "met", "unfinished", "trial"])) {
    const [one, other] = [before[name], after[name]];
    if (one === other) continue;
    for (const key of one ?? []) if (!other?.has(key)) keys.add(key);
    for (const key of other ?? []) if (!one?.has(key)) keys.add(key);
  }
  return keys;
}

/**
 * @param {number} key
 * @param {BoardLook} look
 */
function cellClasses(key, { clashing, met, unfinished, trial, authors }) {
  let classes = "cell";
  if (clashing?.has(key)) classes += " clashing";
  else if (met?.has(key)) classes += " met";
  if (unfinished?.has(key)) classes += " unfinished";
  if (trial?.has(key)) classes += " trial";
  else if (authors?.has(key)) classes += ` authored seat-${authors.get(key)}`;
  return classes;
}

/**
 * @param {number} rows
 * @param {number} cols
 */
function gridLines(rows, cols) {
  let path = "";
  for (let row = 1; row < rows; row++) path += `M0 ${row * UNIT}H${cols * UNIT}`;
  for (let col = 1; col < cols; col++) path += `M${col * UNIT} 0V${rows * UNIT}`;
  return path;
}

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
