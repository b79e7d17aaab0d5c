/**
 * `<puzzle-picture genre data-grid data-marks data-hint>` is a still board that fills its
 * container's width. The three data attributes hold JSON, and only the grid is needed. The
 * attribute `solved` gives it the colours of a solved board, and `clashes` shows what it breaks.
 *
 * A hint is pictured by one slide, on the marks from before it. With `walkthrough="ID"` all its
 * slides can be read, in the element of that id. A large picture zooms if it has an `aria-label`.
 *
 * @import { Genre } from "./genre-interface.js"
 * @import { Grid, Hint, Marks } from "./notation.js"
 */

import { Drawing } from "./drawing.js";
import { loadGenre } from "./genre.js";
import { clearHint, drawSlide, keySlide, marksOf } from "./hint-overlay.js";
import { applyChanges, blankMarks, cellKey, changesBetween } from "./notation.js";
import { Walkthrough } from "./walkthrough.js";
import { loadZoom, zoomable } from "./zoom-loader.js";

class PuzzlePicture extends HTMLElement {
  static observedAttributes = [
    "genre",
    "data-grid",
    "data-marks",
    "data-hint",
    "solved",
    "clashes",
  ];

  /** @type {Drawing | null} */
  #drawing = null;
  /** @type {Walkthrough | null} */
  #viewer = null;
  #puzzle = "";
  /** @type {Marks | null} */
  #marks = null;

  connectedCallback() {
    if (this.hasAttribute("aria-label")) this.setAttribute("role", "img");
  }

  async attributeChangedCallback() {
    const name = this.getAttribute("genre");
    if (!name || !this.dataset.grid) return;
    const [genre] = await Promise.all([
      loadGenre(name),
      this.ariaLabel && loadZoom(this.#read("grid")),
    ]);
    if (name === this.getAttribute("genre")) this.#draw(this.#drawingFor(name, genre));
  }

  /**
   * @param {string} name
   * @param {Genre} genre
   */
  #drawingFor(name, genre) {
    const puzzle = name + this.dataset.grid;
    if (!this.#drawing || puzzle !== this.#puzzle) {
      this.#puzzle = puzzle;
      this.#drawing = new Drawing(genre, /** @type {Grid} */ (this.#read("grid")));
      this.#marks = null;
      this.replaceChildren(this.ariaLabel ? zoomable(this.#drawing) : this.#drawing.element);
      // An image's buttons would be hidden from screen readers.
      if (this.#drawing.zoom) this.role = "group";
      const aside = document.getElementById(this.getAttribute("walkthrough") ?? "");
      this.#viewer = aside && new Walkthrough(this.#drawing);
      if (this.#viewer) aside?.replaceChildren(this.#viewer.element);
    }
    return this.#drawing;
  }

  /** @param {Drawing} drawing */
  #draw(drawing) {
    const { genre, grid, element } = drawing;
    /** @type {Hint | null} */
    const hint = this.#read("hint");
    /** @type {Marks} */
    let marks = this.#read("marks") ?? blankMarks(grid, genre.clueMark);
    element.classList.toggle("solved", this.hasAttribute("solved"));
    drawing.zoom?.follow(changesBetween(this.#marks ?? marks, marks).slice(-1));
    this.#marks = marks;
    if (hint && this.#viewer) return this.#viewer.open(hint, marks);
    const slide = hint && keySlide(hint);
    if (hint && slide?.mark) marks = applyChanges(marks, marksOf(hint));
    const clashes = this.hasAttribute("clashes") ? [...genre.check(grid, marks)] : [];
    drawing.show({ marks, clashing: new Set(clashes.flatMap(({ cells }) => cells.map(cellKey))) });
    this.#viewer?.close();
    if (hint && slide) drawSlide(drawing, marks, hint, slide);
    else clearHint(drawing);
  }

  /** @param {string} name */
  #read(name) {
    return JSON.parse(this.dataset[name] || "null");
  }
}

customElements.define("puzzle-picture", PuzzlePicture);
