/**
 * Turns mouse, pen and touch events into strokes. It knows nothing of what they mean.
 *
 * @import { Point } from "./gesture.js"
 * @import { Grid } from "./notation.js"
 *
 * @typedef {{path: Point[], secondary: boolean, held: boolean}} Stroke
 *
 * @typedef {object} StrokeListener
 * @property {(point: Point | null) => void} hover
 * @property {(stroke: Stroke) => void} draft The stroke has begun, or has changed.
 * @property {(stroke: Stroke) => void} commit
 * @property {() => void} cancel
 */

const LONG_PRESS_MS = 450;

/** A finger that rolls by fewer pixels than this has not moved. */
const SLOP_PX = 5;

export class Pointer {
  /** @type {{down: PointerEvent, stroke: Stroke, timer: number} | null} */
  #press = null;
  #element;
  #grid;
  #listener;

  /**
   * @param {HTMLElement} element It covers exactly the cells.
   * @param {Grid} grid
   * @param {StrokeListener} listener
   * @param {AbortSignal} signal
   */
  constructor(element, grid, listener, signal) {
    this.#element = element;
    this.#grid = grid;
    this.#listener = listener;
    const options = { signal };
    element.addEventListener("pointerdown", (event) => this.#down(event), options);
    element.addEventListener("pointermove", (event) => this.#move(event), options);
    element.addEventListener("pointerup", (event) => this.#up(event), options);
    element.addEventListener("pointercancel", () => this.cancel(), options);
    element.addEventListener("pointerleave", () => listener.hover(null), options);
    element.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    // A second finger, wherever it lands, begins a pinch.
    addEventListener("pointerdown", () => this.cancel(), { signal, capture: true });
    addEventListener("blur", () => this.cancel(), options);
  }

  cancel() {
    if (this.#release()) this.#listener.cancel();
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (!event.isPrimary || (event.button !== 0 && event.button !== 2)) return;
    const secondary = event.button === 2 || event.ctrlKey;
    const stroke = { path: [this.#locate(event)], secondary, held: false };
    const hold = () => this.#listener.draft({ ...stroke, held: true });
    this.#press = { down: event, stroke, timer: setTimeout(hold, LONG_PRESS_MS) };
    if (event.isTrusted) this.#element.setPointerCapture(event.pointerId);
    this.#listener.draft(stroke);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const stroke = this.#extend(event);
    if (stroke) this.#listener.draft(stroke);
    else if (!this.#press && event.pointerType !== "touch") {
      this.#listener.hover(this.#locate(event));
    }
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const stroke = this.#extend(event);
    if (!stroke) return;
    this.#release();
    this.#listener.commit(stroke);
  }

  /**
   * Adds an event to the stroke, if it belongs to one.
   * @param {PointerEvent} event
   */
  #extend(event) {
    if (this.#press?.down.pointerId !== event.pointerId) return null;
    const { down, stroke } = this.#press;
    const travel = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
    if (travel >= SLOP_PX || stroke.path.length > 1) stroke.path.push(this.#locate(event));
    // The events' own times decide, so that a busy device cannot make a tap into a long press.
    stroke.held = event.timeStamp - down.timeStamp >= LONG_PRESS_MS;
    return stroke;
  }

  #release() {
    const press = this.#press;
    clearTimeout(press?.timer);
    this.#press = null;
    return press !== null;
  }

  /** @param {PointerEvent} event */
  #locate({ clientX, clientY }) {
    const box = this.#element.getBoundingClientRect();
    return {
      x: ((clientX - box.left) / box.width) * this.#grid[0].length,
      y: ((clientY - box.top) / box.height) * this.#grid.length,
    };
  }
}
