/**
 * The words and controls of an analysis, and which part of it the board shows.
 *
 * @import { Progress, Report } from "./analysis.js"
 * @import { Overlay } from "./overlay.js"
 */

import { applyChanges, BLANK } from "../board/notation.js";
import { explain } from "../lib/api.js";
import { find, html, setText } from "../lib/dom.js";
import { gettext, joinSentences } from "../lib/i18n.js";

/** @type {Record<string, string>} */
const UNIQUE_AT = {
  easy: gettext("One solution, easy"),
  medium: gettext("One solution, medium"),
  hard: gettext("One solution, hard"),
  expert: gettext("One solution, expert"),
};

export class Findings {
  /** @type {Progress | null} Null while the board has no clues. */
  #progress = null;
  /** @type {Overlay} What was last drawn from a whole report. */
  #last = {};
  /** @type {number | null} */
  #example = null;
  /** The step on view, from 1. At 0 the board shows all that can be deduced. */
  #step = 0;
  #root;
  #help;
  #onChange;
  #slider;
  #deductions;
  #spares;

  /**
   * @param {HTMLElement} root
   * @param {string} help What to say of a blank board.
   * @param {() => void} onChange The overlay is different.
   */
  constructor(root, help, onChange) {
    this.#root = root;
    this.#help = help;
    this.#onChange = onChange;
    this.#slider = find(root, "#studio-step", HTMLInputElement);
    this.#deductions = find(root, "#studio-deductions", HTMLSelectElement);
    this.#spares = find(root, "#studio-spares", HTMLInputElement);
    this.#slider.addEventListener("input", () => this.#goTo(this.#slider.valueAsNumber));
    this.#deductions.addEventListener("change", onChange);
    this.#spares.addEventListener("change", onChange);
    this.actions = {
      "solution-a": () => this.#flip(0),
      "solution-b": () => this.#flip(1),
      earlier: () => this.#goTo(this.#step - 1),
      later: () => this.#goTo(this.#step + 1),
      hardest: () => this.#goTo((this.#report?.hardest ?? -1) + 1),
    };
  }

  /** The hardest techniques whose deductions are wanted. */
  get upTo() {
    return this.#deductions.value || "easy";
  }

  get isUnique() {
    return this.#report?.solutions === 1;
  }

  /** Whether the analysis has ended with all its parts. */
  get isWhole() {
    return Boolean(this.#report?.examples);
  }

  /** @returns {Overlay} */
  get overlay() {
    const report = this.#report;
    const ambiguous = report?.ambiguous;
    if (!report?.examples) {
      const earlier = this.#progress?.busy ? this.#last : {};
      return { marks: earlier.marks, ambiguous: ambiguous ?? earlier.ambiguous, stale: !report };
    }
    const { examples, deduced = [], path = [], conflict, redundant } = report;
    this.#last = { marks: this.#deductions.value ? deduced : undefined, ambiguous };
    if (this.#example !== null) return { marks: examples[this.#example], firm: true, ambiguous };
    if (!this.#step)
      return { ...this.#last, conflict, redundant: this.#spares.checked ? redundant : [] };
    const blank = deduced.map((row) => BLANK.repeat(row.length));
    const placed = path.slice(0, this.#step).flatMap((step) => step.placed);
    return { marks: applyChanges(blank, placed), step: path[this.#step - 1] };
  }

  /** @param {Progress | null} progress */
  show(progress) {
    this.#progress = progress;
    this.#example = null;
    this.#step = 0;
    const { report, error, busy = false } = progress ?? {};
    const [tone, headline] = this.#headline();
    this.#part("verdict").dataset.tone = tone;
    this.#part("verdict").classList.toggle("busy", busy);
    setText(this.#part("headline"), headline);
    const detail = progress ? [report?.detail, error && explain(error)] : [this.#help];
    setText(this.#part("detail"), joinSentences(detail));
    this.#part("retry").hidden = !error;
    this.#part("examples").hidden = report?.examples?.length !== 2;
    this.#part("path").hidden = !report?.path?.length;
    this.#part("spare-count").textContent =
      report?.examples && this.isUnique ? `(${report.redundant?.length})` : "";
    this.#slider.max = String(report?.path?.length ?? 0);
    this.#showPatterns(report);
    this.#update();
  }

  /** Drops what was drawn of the last grid, when the next is too unlike it. */
  forget() {
    this.#last = {};
  }

  get #report() {
    return this.#progress?.report;
  }

  /** @returns {[tone: string, text: string]} */
  #headline() {
    if (!this.#progress) return ["blank", gettext("No clues yet")];
    const { report, error } = this.#progress;
    if (error?.code === "puzzle_held") return ["unknown", gettext("Cannot be analysed for now")];
    if (!report)
      return error ? ["unknown", gettext("Not analysed")] : ["idle", gettext("Analysing…")];
    if (report.solutions === null) return ["unknown", gettext("The solver ran out of time")];
    if (report.solutions === 0) return ["none", gettext("No solution")];
    if (report.solutions > 1) return ["several", gettext("Several solutions")];
    return ["unique", UNIQUE_AT[report.difficulty ?? ""] ?? gettext("One solution")];
  }

  /** @param {Report} [report] */
  #showPatterns(report) {
    const items = (report?.patterns ?? []).map(({ name, title, count }) => {
      const button = html("button", { type: "button" }, title, " ", html("b", {}, `×${count}`));
      button.addEventListener("click", () => {
        const uses = (report?.path ?? []).flatMap(({ pattern }, at) =>
          pattern === name ? at + 1 : [],
        );
        this.#goTo(uses.find((step) => step > this.#step) ?? uses[0]);
        this.#part("board").scrollIntoView({ block: "nearest" });
      });
      return html("li", {}, button);
    });
    this.#part("pattern-list").replaceChildren(...items);
    this.#part("patterns").hidden = !items.length;
  }

  /** @param {number} example Choosing it again goes back to the deductions. */
  #flip(example) {
    this.#example = this.#example === example ? null : example;
    this.#update();
  }

  /** @param {number} step */
  #goTo(step) {
    this.#step = Math.max(0, Math.min(step, this.#report?.path?.length ?? 0));
    this.#update();
  }

  #update() {
    const path = this.#report?.path ?? [];
    const step = path[this.#step - 1];
    const numbers = { number: this.#step, total: path.length, title: step?.title };
    const title = step
      ? gettext("Step %(number)s of %(total)s: %(title)s", numbers)
      : gettext("Slide through the solve path");
    this.#slider.value = String(this.#step);
    this.#slider.ariaValueText = title;
    setText(this.#part("step-title"), title);
    setText(this.#part("step-text"), step?.text ?? "");
    this.#button("earlier").ariaDisabled = String(!step);
    this.#button("later").ariaDisabled = String(this.#step === path.length);
    this.#button("hardest").hidden = typeof this.#report?.hardest !== "number";
    this.#button("solution-a").ariaPressed = String(this.#example === 0);
    this.#button("solution-b").ariaPressed = String(this.#example === 1);
    this.#onChange();
  }

  /** @param {string} name */
  #part(name) {
    return find(this.#root, `[data-part="${name}"]`);
  }

  /** @param {string} action */
  #button(action) {
    return find(this.#root, `[data-action="${action}"]`);
  }
}
