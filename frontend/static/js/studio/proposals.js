/**
 * The panel for Finish and Thin. A proposal is only a preview until it is applied.
 *
 * @import { Change, Grid } from "../board/notation.js"
 * @import { Layout } from "./layout.js"
 *
 * @typedef {object} ProposalListener
 * @property {() => void} changed
 * @property {(grid: Grid) => void} apply
 */

import { explain } from "../lib/api.js";
import { find, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { askEngine } from "./analysis.js";

export class Proposals {
  /** @type {{grid: Grid, changes: Change[]} | null} */
  #proposal = null;
  #question = { kind: "finish", body: {} };
  #latest = new AbortController();
  #seed = 0;
  #root;
  #genre;
  #listener;

  /**
   * @param {HTMLElement} root
   * @param {string} genre
   * @param {ProposalListener} listener
   */
  constructor(root, genre, listener) {
    this.#root = root;
    this.#genre = genre;
    this.#listener = listener;
    root.addEventListener("change", () => this.#ask());
    this.actions = {
      another: () => this.#ask(),
      apply: () => this.#proposal && listener.apply(this.#proposal.grid),
    };
  }

  get changes() {
    return this.#proposal?.changes ?? [];
  }

  /**
   * @param {string} kind "finish" or "thin".
   * @param {Layout} layout
   */
  open(kind, layout) {
    this.#question = { kind, body: { genre: this.#genre, ...layout } };
    for (const part of this.#root.querySelectorAll("[data-kind]")) {
      part.toggleAttribute("hidden", part.getAttribute("data-kind") !== kind);
    }
    this.#ask();
  }

  stop() {
    this.#latest.abort();
    this.#latest = new AbortController();
    this.#proposal = null;
  }

  async #ask() {
    this.stop();
    const { signal } = this.#latest;
    const { kind, body } = this.#question;
    const difficulty = find(this.#root, `[name="${kind}"]:checked`, HTMLInputElement).value || null;
    const wish = { ...body, difficulty, seed: this.#seed++ };
    this.#show(gettext("Working on it…"), true);
    try {
      const answer = await askEngine(`analysis/${kind}/`, wish, signal);
      this.#proposal = answer.outcome === "proposed" ? answer : null;
      this.#show(answer.detail, false);
    } catch (error) {
      if (!signal.aborted) this.#show(explain(error), false);
    }
  }

  /**
   * @param {string} text
   * @param {boolean} busy
   */
  #show(text, busy) {
    setText(find(this.#root, "[role=status]"), text);
    this.#root.classList.toggle("busy", busy);
    find(this.#root, "[data-action=apply]").ariaDisabled = String(!this.#proposal);
    this.#listener.changed();
  }
}
