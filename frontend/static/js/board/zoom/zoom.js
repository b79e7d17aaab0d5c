/**
 * Puts a large drawing in a viewport that zooms and pans.
 *
 * The viewport is an ordinary scrolling box, and the board in it is laid out at its zoomed size.
 * So whatever lies over the cells moves with them, and wheels, the focus and screen readers scroll
 * it as they would anything else. Only during a pinch is the board scaled by a transform.
 *
 * @import { Drawing } from "../drawing.js"
 * @import { Cell, Change, Violation } from "../notation.js"
 * @import { Pair } from "./view.js"
 */

import { html } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { typedKey } from "../keyboard.js";
import { watchPinch } from "./pinch.js";
import { Teammates } from "./teammates.js";
import { PANS, Toolbar } from "./toolbar.js";
import { COMFORTABLE_PX, FRAME_PX, spanOf, View } from "./view.js";

/** A finger cannot pick out a smaller cell, so its tap zooms in and its drag scrolls. */
const TAPPABLE_PX = 22;
const DOUBLE_TAP_MS = 350;
const STEP = 1.5;
/** A pinch lays the board out afresh once it is this much larger or smaller, to keep it sharp. */
const MOST_STRETCH = 2;
/** @type {Record<string, number>} */
const ZOOM_KEYS = { "+": 1, "=": 1, "-": -1, f: -Infinity };

await new Promise((onload, onerror) => {
  const href = new URL("../../../css/zoom.css", import.meta.url).href;
  const link = html("link", { rel: "stylesheet", href });
  document.head.append(Object.assign(link, { onload, onerror }));
});

export class Zoom {
  teammates = new Teammates((cell) => this.#change(() => this.#view.reveal(spanOf([cell]))));
  /** The side of a cell as the board is laid out, which a pinch leaves behind. */
  #laidOut = 0;
  #pinching = false;
  /** The scroll position that the view has accounted for. */
  #scroll = [0, 0];
  /** @type {(() => void) | null} A change that was asked for while the board was hidden. */
  #postponed = null;
  /** @type {Violation[]} */
  #clashes = [];
  #board;
  #cols;
  #view;
  #viewport;
  #toolbar;
  #moved;

  /**
   * @param {Drawing} drawing
   * @param {() => void} [moved] Called whenever the cells move on the screen.
   */
  constructor({ element, grid }, moved = () => {}) {
    this.#board = element;
    this.#cols = grid[0].length;
    this.#moved = moved;
    this.#view = new View([grid.length, this.#cols]);
    // A board with no cursor takes the focus itself, so that the arrow keys scroll it.
    const stop = { tabindex: 0, role: "group", "aria-label": gettext("Board") };
    const focus = element.querySelector("[role=grid]") ? {} : stop;
    this.#viewport = html("div", { class: "zoom-viewport", ...focus }, element);
    this.#toolbar = new Toolbar(
      {
        pan: (direction) => this.#pan(direction),
        zoom: (steps) => this.#zoom(steps),
        showClash: () => this.reveal(this.#hiddenClash?.cells ?? []),
      },
      this.teammates.element,
    );
    this.element = html("div", { class: "zoom" }, this.#viewport, this.#toolbar.element);
    this.element.style.setProperty("--rows", String(grid.length));
    this.element.style.setProperty("--cols", String(this.#cols));
    this.element.addEventListener("keydown", (event) => {
      if (!element.contains(/** @type {Node} */ (event.target))) this.press(event);
    });
    this.#viewport.addEventListener("wheel", () => this.teammates.follow(null), { passive: true });
    this.#viewport.addEventListener("scroll", () => this.#change());
    new ResizeObserver(() => this.#change(this.#postponed)).observe(this.#viewport);
    watchPinch(this.#viewport, {
      step: (at, by, scale) => this.#pinch(at, by, scale),
      end: () => {
        this.#pinching = false;
        this.#change();
      },
    });
    this.#watchTaps();
  }

  /** @param {(Cell | Change)[]} cells To be shown all together, and large enough to read. */
  reveal(cells) {
    if (cells.length) this.#steer(() => this.#view.reveal(spanOf(cells)));
  }

  /** @param {(Cell | Change)[]} cells To be kept on view, at the scale that the player chose. */
  follow(cells) {
    if (cells.length) this.#steer(() => this.#view.follow(spanOf(cells)));
  }

  showWhole() {
    this.#zoom(-Infinity);
  }

  /**
   * A clash out of sight lights a button. To jump there would put the next tap in a wrong cell.
   * @param {Violation[]} clashes
   */
  showClashes(clashes) {
    this.#clashes = clashes;
    this.#showToolbar();
  }

  /**
   * Acts on a key if it is one of the view's, and returns whether it was.
   * @param {KeyboardEvent} event
   * @param {Cell} [cursor] If it is on view, it stays in its place.
   */
  press(event, cursor) {
    const pan = event.shiftKey && PANS[event.key];
    const steps = ZOOM_KEYS[typedKey(event)];
    if (event.ctrlKey || event.metaKey || event.altKey || !(pan || steps)) return false;
    if (event.defaultPrevented) return true;
    event.preventDefault();
    if (pan) this.#pan(pan.direction);
    else this.#zoom(steps, cursor);
    return true;
  }

  get #hiddenClash() {
    const isShown = (/** @type {Cell} */ cell) => this.#view.shows(spanOf([cell]));
    return this.#view.isWhole ? undefined : this.#clashes.find(({ cells }) => !cells.some(isShown));
  }

  /** @param {Pair} direction */
  #pan(direction) {
    this.#steer(() =>
      this.#view.pan(this.#view.size.map((side, axis) => (direction[axis] * side) / 2)),
    );
  }

  /**
   * @param {number} steps
   * @param {Cell} [cursor]
   */
  #zoom(steps, cursor) {
    const view = this.#view;
    this.#steer(() => {
      const kept = cursor && view.shows(spanOf([cursor])) ? cursor : undefined;
      view.zoom(
        view.cell * STEP ** steps,
        kept?.map((place) => place + 0.5),
      );
      if (kept) view.follow(spanOf([kept]));
    });
  }

  /**
   * @param {Pair} at
   * @param {Pair} by
   * @param {number} scale
   */
  #pinch(at, [down, across], scale) {
    const view = this.#view;
    this.#pinching = true;
    this.#steer(() => {
      // Where the board has no more to show above or below, two fingers scroll the page.
      if (scale === 1 && !view.canPan([1, 0]) && !view.canPan([-1, 0])) scrollBy(0, -down);
      view.pan([-down, -across]);
      view.zoom(view.cell * scale, this.#pointAt(at));
    });
  }

  #watchTaps() {
    /** @type {Pair | null} Where a finger came down among cells too small for it. */
    let aim = null;
    let zoomedAt = -Infinity;
    /** @param {PointerEvent} event */
    const onPress = (event) => {
      this.teammates.follow(null);
      const byFinger = event.pointerType === "touch";
      aim = byFinger && this.#view.cell < TAPPABLE_PX ? [event.clientY, event.clientX] : null;
      // The second half of a double tap would mark the cell that the first has enlarged.
      if (aim || (byFinger && event.timeStamp - zoomedAt < DOUBLE_TAP_MS)) event.stopPropagation();
    };
    this.#viewport.addEventListener("pointerdown", onPress, { capture: true });
    this.#viewport.addEventListener("click", ({ timeStamp, detail }) => {
      if (!aim || !detail) return;
      const point = this.#pointAt(aim);
      zoomedAt = timeStamp;
      this.#steer(() => this.#view.zoom(COMFORTABLE_PX, point));
    });
  }

  /** @param {Pair} pixels In the window. */
  #pointAt([down, across]) {
    const { top, left } = this.#viewport.getBoundingClientRect();
    return this.#view.pointAt([down - top, across - left]);
  }

  /** @param {() => void} change The player's own, so it ends the following of a teammate. */
  #steer(change) {
    this.teammates.follow(null);
    this.#change(change);
  }

  /**
   * Brings the view up to date with the viewport, changes it, and shows it.
   * @param {(() => void) | null} [change]
   */
  #change(change = null) {
    const view = this.#view;
    const { height, width } = this.#viewport.getBoundingClientRect();
    if (!width) {
      this.#postponed = change ?? this.#postponed;
      // A hidden box forgets how far it was scrolled.
      this.#laidOut = 0;
      return;
    }
    this.#postponed = null;
    const before = `${view.cell} ${view.centre}`;
    const scrolled = this.#readScroll().map((place, axis) => place - this.#scroll[axis]);
    const resized = String(view.size) !== String([height, width]) || !this.#laidOut;
    if (resized) view.resize([height, width]);
    else view.pan(scrolled);
    change?.();
    // To set the scroll position for no change would cut short a fling that the browser is making.
    if (resized || change || view.cell !== this.#laidOut) this.#place();
    this.#scroll = this.#readScroll();
    this.#cull();
    this.#showToolbar();
    if (`${view.cell} ${view.centre}` !== before) this.#moved();
  }

  #place() {
    const { cell, offset } = this.#view;
    const { style } = this.#board;
    const stretch = Math.max(cell / this.#laidOut, this.#laidOut / cell);
    if (stretch > (this.#pinching ? MOST_STRETCH : 1)) {
      this.#laidOut = cell;
      style.width = `${cell * this.#cols + 2 * FRAME_PX}px`;
    }
    this.element.classList.toggle("distant", this.#laidOut < TAPPABLE_PX);
    const stretched = cell !== this.#laidOut;
    const [top, left] = stretched ? [0, 0] : offset;
    const [down, across] = [
      -offset[0] - this.#board.offsetTop,
      -offset[1] - this.#board.offsetLeft,
    ];
    style.willChange = stretched ? "transform" : "";
    style.transform = stretched
      ? `translate(${across}px, ${down}px) scale(${cell / this.#laidOut})`
      : "";
    this.#viewport.scrollTo({ top, left, behavior: "instant" });
  }

  /** A browser paints thousands of pixels round a viewport, which is half the cost of a move. */
  #cull() {
    const clip = `inset(${this.#view.insets.join("% ")}%)`;
    for (const layer of this.#board.children) {
      if (layer instanceof SVGElement) layer.style.clipPath = clip;
    }
  }

  #readScroll() {
    return [this.#viewport.scrollTop, this.#viewport.scrollLeft];
  }

  #showToolbar() {
    this.#toolbar.show(this.#view, Boolean(this.#hiddenClash));
  }
}
