/**
 * Explains the solution of a game that was given up, hint by hint from the board as it was left,
 * on the markup of `game/solution.html`.
 *
 * @import { Marks, PlacedHint } from "../board/notation.js"
 * @import { Game } from "./game.js"
 */

import { applyChanges } from "../board/notation.js";
import { Walkthrough } from "../board/walkthrough.js";
import { explain } from "../lib/api.js";
import { find, setText } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/i18n.js";
import { serverFor } from "./attempt.js";

/** Playing by itself, a slide stays for a look at the board and for the reading of its caption. */
const LOOK_MS = 1200;
const LETTER_MS = 35;

export class Solution {
  /** @type {PlacedHint[]} */
  #hints = [];
  /** @type {Marks[]} The board before each hint, and after the last. */
  #boards = [];
  /** @type {string | null} The query for the next page. Null once the last has come. */
  #query = "";
  /** @type {Promise<void> | null} */
  #fetching = null;
  #index = 0;
  /** Counts requests to move, so that only the latest is met when a page comes. */
  #moves = 0;
  #playing = false;
  #timer = 0;
  #root;
  #game;
  #viewer;

  /**
   * @param {HTMLElement} root
   * @param {Game} game
   */
  constructor(root, game) {
    this.#root = root;
    this.#game = game;
    this.#viewer = new Walkthrough(game.board.drawing, {
      show: (marks) => this.#show(marks),
      pass: (by) => this.#goTo(this.#index + by, by < 0),
    });
    this.#part("viewer").append(this.#viewer.element);
    // Whoever turns a slide by hand has taken over.
    this.#viewer.element.addEventListener("click", () => this.#play(false));
    this.#part("play").addEventListener("click", () => this.#toggle());
    this.#part("first").addEventListener("click", () => this.#goTo(0));
    this.#part("last").addEventListener("click", () => this.#goTo(Infinity));
    this.#play(false);
    root.hidden = false;
    this.#goTo(0);
  }

  get #atEnd() {
    return this.#query === null && this.#index === this.#hints.length;
  }

  /**
   * @param {number} index
   * @param {boolean} [backwards] Opens the hint at its last slide.
   */
  async #goTo(index, backwards = false) {
    if (index < 0) return;
    const move = ++this.#moves;
    try {
      while (index >= this.#hints.length && this.#query !== null && move === this.#moves) {
        this.#fetching ??= this.#fetch().finally(() => {
          this.#fetching = null;
        });
        await this.#fetching;
      }
    } catch (error) {
      this.#play(false);
      return setText(this.#part("note"), explain(error));
    }
    if (move !== this.#moves) return;
    this.#index = Math.min(index, this.#hints.length);
    const [hint, before, after] = [this.#hints[this.#index], ...this.#boards.slice(this.#index)];
    setText(this.#part("note"), hint ? "" : gettext("This is the solution."));
    if (!hint) return this.#finish(before);
    this.#viewer.open(hint, before, { after, step: backwards ? hint.walkthrough.length - 1 : 0 });
  }

  async #fetch() {
    const { marks, hints, next } = await serverFor(this.#game.attempt.id).solution(
      this.#query ?? "",
    );
    if (!this.#boards.length) this.#boards.push(marks);
    for (const hint of hints) {
      this.#boards.push(applyChanges(this.#boards[this.#hints.length], hint.placed));
      this.#hints.push(hint);
    }
    this.#query = next ? new URL(next).search : null;
  }

  /** @param {Marks} marks */
  #show(marks) {
    this.#game.exhibit(marks);
    this.#play(this.#playing);
  }

  /** @param {Marks} marks */
  #finish(marks) {
    if (this.#viewer.element.contains(document.activeElement)) this.#part("first").focus();
    this.#viewer.close();
    this.#game.exhibit(marks);
    this.#play(false);
  }

  #toggle() {
    this.#play(!this.#playing);
    if (this.#playing && (this.#atEnd || !this.#hints.length)) this.#goTo(0);
  }

  /** @param {boolean} playing */
  #play(playing) {
    this.#playing = playing;
    clearTimeout(this.#timer);
    setText(this.#part("play"), playing ? pgettext("replay", "Pause") : pgettext("replay", "Play"));
    const slide = this.#hints[this.#index]?.walkthrough[this.#viewer.step];
    if (!playing || !slide) return;
    this.#timer = setTimeout(
      () => this.#viewer.turn(1),
      LOOK_MS + LETTER_MS * slide.caption.length,
    );
  }

  /** @param {string} name */
  #part(name) {
    return find(this.#root, `[data-solution="${name}"]`);
  }
}
