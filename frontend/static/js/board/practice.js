/**
 * `<puzzle-tryout genre data-grid>` is a small board to play with no server. The genre's rules
 * judge it, so it needs no solution.
 */

import "./controls-help.js";
import { html, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { Board } from "./board.js";
import { loadGenre, looksComplete } from "./genre.js";
import { applyChanges, blankMarks } from "./notation.js";

class PuzzleTryout extends HTMLElement {
  #life = new AbortController();

  async connectedCallback() {
    this.#life.abort();
    this.#life = new AbortController();
    const { signal } = this.#life;
    const genre = await loadGenre(this.getAttribute("genre") ?? "");
    const grid = JSON.parse(this.dataset.grid ?? "");
    const status = html("p", { role: "status" });
    const again = html("button", { type: "button", class: "button small" }, genre.resetLabel);
    let marks = blankMarks(grid, genre.clueMark);

    /** @param {string[]} next */
    const show = (next) => {
      marks = next;
      const [clash] = board.show({ marks }).violations;
      const solved = looksComplete(genre, grid, marks);
      board.element.classList.toggle("solved", solved);
      setText(
        status,
        solved
          ? gettext("Solved. You are ready for a real one.")
          : (genre.rules[clash?.rule] ?? ""),
      );
    };
    const board = new Board(
      genre,
      grid,
      { play: (changes) => show(applyChanges(marks, changes)) },
      signal,
    );
    board.element.addEventListener("keydown", (event) => board.press(event));
    again.addEventListener("click", () => show(blankMarks(grid, genre.clueMark)));
    show(marks);
    const tools = html("div", { class: "tryout-tools" }, board.modes.element, again);
    this.replaceChildren(board.element, tools, status);
  }

  disconnectedCallback() {
    this.#life.abort();
  }
}

customElements.define("puzzle-tryout", PuzzleTryout);
