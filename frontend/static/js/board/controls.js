/** `<puzzle-controls genre>` lists a genre's controls. */

import { html } from "../lib/dom.js";
import { loadGenre } from "./genre.js";

const SHARED = [
  ["Ctrl+Z, Ctrl+Y", "Undo, redo"],
  ["H", "Hint"],
  ["T", "Begin a trial"],
];

class PuzzleControls extends HTMLElement {
  static observedAttributes = ["genre"];

  async attributeChangedCallback() {
    const genre = await loadGenre(this.getAttribute("genre") ?? "");
    const rows = [...genre.controls, ...SHARED].map(([input, effect]) =>
      html("div", {}, html("dt", {}, input), html("dd", {}, effect)),
    );
    this.replaceChildren(html("dl", {}, ...rows));
  }
}

customElements.define("puzzle-controls", PuzzleControls);
