/** @import { Cell } from "../notation.js" */

import { html } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";

/** A button for each of the others on a shared board, which keeps their cursor on view. */
export class Teammates {
  element = html("span", { class: "zoom-teammates" });
  /** @type {Map<number, HTMLElement>} */
  #buttons = new Map();
  /** @type {Map<number, Cell>} */
  #cursors = new Map();
  /** @type {number | null} */
  #followed = null;
  #listed = "";
  #look;

  /** @param {(cell: Cell) => void} look */
  constructor(look) {
    this.#look = look;
  }

  /**
   * @param {Map<number, string>} names By seat.
   * @param {(seat: number) => Element} token
   */
  show(names, token) {
    if (String([...names]) === this.#listed) return;
    this.#listed = String([...names]);
    this.#buttons.clear();
    for (const [seat, name] of names) {
      const label = gettext("Follow %(name)s", { name });
      const button = html(
        "button",
        { type: "button", title: label, "aria-label": label, "aria-pressed": "false" },
        token(seat),
      );
      button.addEventListener("click", () => this.follow(seat === this.#followed ? null : seat));
      this.#buttons.set(seat, button);
    }
    this.element.replaceChildren(...this.#buttons.values());
    this.follow(names.has(this.#followed ?? NaN) ? this.#followed : null);
  }

  /**
   * @param {number} seat
   * @param {Cell} cell
   */
  point(seat, cell) {
    this.#cursors.set(seat, cell);
    if (seat === this.#followed) this.#look(cell);
  }

  /** @param {number | null} seat */
  follow(seat) {
    if (seat === null && this.#followed === null) return;
    this.#followed = seat;
    for (const [each, button] of this.#buttons) button.ariaPressed = String(each === seat);
    const cell = this.#cursors.get(seat ?? NaN);
    if (cell) this.#look(cell);
  }
}
