/**
 * Which part of a board is on view, as plain geometry. Pairs are [down, across], like cells.
 *
 * @typedef {readonly number[]} Pair
 * @typedef {[from: Pair, to: Pair]} Span Two opposite corners, in cells.
 */

/** The width of the board's own frame, as `board.css` has it. */
export const FRAME_PX = 2;
/** A cell that a finger can aim within. */
export const COMFORTABLE_PX = 40;
/** A cell in which a hint's drawing can still be read. */
const LEGIBLE_PX = 22;
const LARGEST_PX = 72;

const AXES = [0, 1];

export class View {
  /** The viewport, in pixels. */
  size = [0, 0];
  /** The side of a cell, in pixels. */
  cell = 0;
  /** The point of the board that is in the middle of the viewport. */
  centre = [0, 0];
  #shape;

  /** @param {Pair} shape Rows and columns. */
  constructor(shape) {
    this.#shape = shape;
  }

  get isWhole() {
    return this.cell <= this.#fitted(this.#shape) + 0.01;
  }

  get isClosest() {
    return this.cell >= LARGEST_PX;
  }

  /** How far the viewport's corner is into the board, in pixels. Negative where there is a margin. */
  get offset() {
    return AXES.map((axis) => this.centre[axis] * this.cell + FRAME_PX - this.size[axis] / 2);
  }

  /**
   * How much of the board is well out of sight: percentages from the top, right, bottom and left.
   * They change in steps, so that most frames of a pan leave them alone.
   */
  get insets() {
    const [[top, bottom], [left, right]] = this.#shape.map((cells, axis) => {
      const step = this.size[axis] / this.cell / 4;
      const middle = Math.round(this.centre[axis] / step) * step;
      const hidden = [middle - 4 * step, cells - middle - 4 * step];
      return hidden.map((each) => (100 * Math.max(each, 0)) / cells);
    });
    return [top, right, bottom, left];
  }

  /** @param {Pair} size A whole board stays whole, and any other keeps its middle and its scale. */
  resize(size) {
    const cell = this.isWhole ? 0 : this.cell;
    this.size = [...size];
    this.#set(cell, this.centre);
  }

  /** @param {Pair} pixels */
  pan(pixels) {
    this.#set(
      this.cell,
      AXES.map((axis) => this.centre[axis] + pixels[axis] / this.cell),
    );
  }

  /**
   * Whether any of the board is hidden in a direction.
   * @param {Pair} direction
   */
  canPan(direction) {
    const edge = this.#clamped(AXES.map((axis) => this.centre[axis] + direction[axis]));
    return AXES.some((axis) => Math.abs(edge[axis] - this.centre[axis]) * this.cell > 1);
  }

  /**
   * @param {number} cell
   * @param {Pair} [anchor] The point of the board that stays where it is.
   */
  zoom(cell, anchor = this.centre) {
    const ratio = this.cell / this.#allowed(cell);
    this.#set(
      cell,
      AXES.map((axis) => anchor[axis] + (this.centre[axis] - anchor[axis]) * ratio),
    );
  }

  /** @param {Pair} pixels From the viewport's corner. */
  pointAt(pixels) {
    return AXES.map((axis) => this.centre[axis] + (pixels[axis] - this.size[axis] / 2) / this.cell);
  }

  /** @param {Span} span */
  shows([from, to]) {
    const [first, last] = [this.pointAt([-1, -1]), this.pointAt(this.size.map((side) => side + 1))];
    return AXES.every((axis) => from[axis] >= first[axis] && to[axis] <= last[axis]);
  }

  /**
   * Pans as little as puts a span on view, with a cell to spare all round.
   * @param {Span} span
   */
  follow([from, to]) {
    const centre = AXES.map((axis) => {
      const reach = this.size[axis] / this.cell / 2 - 1;
      const [least, most] = [to[axis] - reach, from[axis] + reach];
      return least > most ? (least + most) / 2 : clamp(this.centre[axis], least, most);
    });
    this.#set(this.cell, centre);
  }

  /**
   * Shows all of a span, as legibly as its size allows. A view that does so already is kept.
   * @param {Span} span
   */
  reveal([from, to]) {
    const fitted = this.#fitted(AXES.map((axis) => to[axis] - from[axis] + 1));
    if (this.shows([from, to]) && this.cell >= Math.min(LEGIBLE_PX, fitted)) return;
    this.#set(
      Math.min(fitted, this.cell >= LEGIBLE_PX ? this.cell : COMFORTABLE_PX),
      AXES.map((axis) => (from[axis] + to[axis]) / 2),
    );
  }

  /**
   * @param {number} cell
   * @param {Pair} centre
   */
  #set(cell, centre) {
    this.cell = this.#allowed(cell);
    this.centre = this.#clamped(centre);
  }

  /** @param {number} cell */
  #allowed(cell) {
    return Math.max(Math.min(cell, LARGEST_PX), this.#fitted(this.#shape));
  }

  /** @param {Pair} centre */
  #clamped(centre) {
    return this.#shape.map((cells, axis) => {
      const reach = Math.min((this.size[axis] / 2 - FRAME_PX) / this.cell, cells / 2);
      return clamp(centre[axis], reach, cells - reach);
    });
  }

  /** @param {Pair} shape The cell at which so many rows and columns just fit. */
  #fitted(shape) {
    return Math.min(...AXES.map((axis) => (this.size[axis] - 2 * FRAME_PX) / shape[axis]));
  }
}

/**
 * @param {readonly (readonly [number, number, ...unknown[]])[]} cells
 * @returns {Span}
 */
export function spanOf(cells) {
  const axes = [cells.map(([row]) => row), cells.map(([, col]) => col)];
  return [axes.map((each) => Math.min(...each)), axes.map((each) => Math.max(...each) + 1)];
}

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
