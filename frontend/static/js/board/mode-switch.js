/** @import { Genre } from "./genre-interface.js" */

import { html } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { markIcon } from "./drawing.js";

/** The buttons that choose what a tap places. It is hidden for a genre that offers no choice. */
export class ModeSwitch {
  #index = 0;
  #modes;
  #buttons;

  /** @param {Genre} genre */
  constructor(genre) {
    this.#modes = genre.modes;
    this.#buttons = genre.modes.map(({ label, mark }, index) => {
      const button = html("button", { type: "button" }, markIcon(genre, mark), label);
      button.addEventListener("click", () => this.#choose(index));
      return button;
    });
    const group = { class: "modes", role: "group", "aria-label": gettext("What a tap places") };
    this.element = html("div", { ...group, hidden: !genre.modes.length }, ...this.#buttons);
    this.#choose(0);
  }

  get mark() {
    return this.#modes.at(this.#index)?.mark ?? null;
  }

  /** Moves on to the next mode, and returns its label. */
  next() {
    this.#choose((this.#index + 1) % this.#modes.length);
    return this.#modes[this.#index].label;
  }

  /** @param {number} chosen */
  #choose(chosen) {
    this.#index = chosen;
    this.#buttons.forEach((button, index) => {
      button.setAttribute("aria-pressed", String(index === chosen));
    });
  }
}
