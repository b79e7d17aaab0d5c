/**
 * The buttons under a board that zooms.
 *
 * @import { Pair, View } from "./view.js"
 *
 * @typedef {object} ToolbarListener
 * @property {(direction: Pair) => void} pan
 * @property {(steps: number) => void} zoom
 * @property {() => void} showClash
 */

import { html, svg } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";

/**
 * By the arrow key that does the same with Shift.
 * @type {Record<string, {direction: Pair, label: string, path: string}>}
 */
export const PANS = {
  ArrowLeft: { direction: [0, -1], label: gettext("Pan left"), path: "m15 5-7 7 7 7" },
  ArrowUp: { direction: [-1, 0], label: gettext("Pan up"), path: "m5 15 7-7 7 7" },
  ArrowDown: { direction: [1, 0], label: gettext("Pan down"), path: "m5 9 7 7 7-7" },
  ArrowRight: { direction: [0, 1], label: gettext("Pan right"), path: "m9 5 7 7-7 7" },
};

export class Toolbar {
  #pans;
  #out;
  #in;
  #whole;
  #clash;

  /**
   * @param {ToolbarListener} listener
   * @param {HTMLElement} teammates
   */
  constructor({ pan, zoom, showClash }, teammates) {
    this.#pans = Object.entries(PANS).map(([key, { direction, label, path }]) => ({
      direction,
      button: iconButton(label, path, `Shift+${key}`, () => pan(direction)),
    }));
    this.#out = iconButton(gettext("Zoom out"), "M5 12h14", "-", () => zoom(-1));
    this.#in = iconButton(gettext("Zoom in"), "M5 12h14M12 5v14", "=", () => zoom(1));
    this.#clash = iconButton(gettext("Show the clash"), "M12 5v9m0 4.5v.5", null, showClash);
    this.#clash.classList.add("zoom-clash");
    const whole = { type: "button", class: "zoom-whole", "aria-keyshortcuts": "F" };
    this.#whole = html("button", whole, gettext("Whole board"));
    this.#whole.addEventListener("click", () => zoom(-Infinity));
    this.element = html(
      "div",
      { class: "zoom-toolbar", role: "group", "aria-label": gettext("View of the board") },
      html("span", { class: "zoom-pans" }, ...this.#pans.map(({ button }) => button)),
      html("small", {}, gettext("Pinch to zoom")),
      this.#clash,
      teammates,
      this.#out,
      this.#in,
      this.#whole,
    );
    // A click leaves the focus where it is, so that Space still goes to the board.
    this.element.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /**
   * @param {View} view
   * @param {boolean} hidesClash
   */
  show(view, hidesClash) {
    for (const { button, direction } of this.#pans) enable(button, view.canPan(direction));
    enable(this.#out, !view.isWhole);
    enable(this.#whole, !view.isWhole);
    enable(this.#in, !view.isClosest);
    enable(this.#clash, hidesClash);
  }
}

/**
 * @param {string} label
 * @param {string} path
 * @param {string | null} keys
 * @param {() => void} run
 */
function iconButton(label, path, keys, run) {
  const frame = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  const button = html(
    "button",
    { type: "button", title: label, "aria-label": label, "aria-keyshortcuts": keys },
    svg("svg", frame, svg("path", { d: path })),
  );
  button.addEventListener("click", run);
  return button;
}

/**
 * A button that is off keeps its focus, which a disabled one would lose.
 * @param {HTMLElement} button
 * @param {boolean} able
 */
function enable(button, able) {
  if (able === (button.ariaDisabled === "true")) button.ariaDisabled = able ? null : "true";
}
