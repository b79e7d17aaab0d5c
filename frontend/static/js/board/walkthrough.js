/**
 * Leads a reader through a hint, slide by slide: its title, caption and cases, with Back and Next.
 * It draws each slide on a board, and its styles come with `board.css`.
 *
 * Beside a still picture it needs no script. It fills the element that the picture names, whenever
 * the picture has a `data-hint`:
 *
 *     {% picture genre grid marks hint walkthrough="why" %} <div id="why"></div>
 *
 * Beside a board that can be played:
 *
 *     const viewer = new Walkthrough(board.drawing, { show: (marks) => board.show({ marks }) });
 *     aside.append(viewer.element);
 *     viewer.open(hint, marks);  // A hint as the API gives it, and the board before it.
 *     viewer.nudge({ title, caption, text, because });  // Or only light a region.
 *     viewer.close();
 *
 * @import { Drawing } from "./drawing.js"
 * @import { Cell, Hint, Marks } from "./notation.js"
 *
 * @typedef {object} WalkthroughOptions
 * @property {(marks: Marks) => void} [show] Puts a slide's marks on the board.
 * @property {(words: string) => void} [say] Tells screen readers, in place of its own live region.
 * @property {() => void} [done] Gives the last slide a Done button, which calls this.
 * @property {(by: number) => void} [pass] Back and Next call this to go past either end.
 *
 * @typedef {{title: string, caption: string, text: string, because: Cell[]}} Nudge
 * @typedef {{label: string, run: () => void}} Offer
 */

import { html, setText, svg } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/i18n.js";
import { casePictures } from "./cases.js";
import { clearHint, drawRegion, drawSlide, marksOf } from "./hint-overlay.js";
import { applyChanges } from "./notation.js";

const BACK = pgettext("previous step of a hint", "Back");
const NEXT = pgettext("hint step", "Next");
const DONE = pgettext("hint step", "Done");

export class Walkthrough {
  /** The slide on view, from 0. */
  step = 0;
  /** @type {{hint: Hint, before: Marks, after: Marks} | null} */
  #current = null;
  /** @type {Offer | null} What the forward button does. */
  #offer = null;
  #title = html("strong");
  #count = html("span", { class: "walkthrough-count" });
  #caption = html("p", { class: "walkthrough-caption", "aria-hidden": "true" });
  #cases = html("div", { class: "cases", "aria-hidden": "true" });
  #voice = html("p", { class: "visually-hidden", "aria-live": "polite" });
  #back = html(
    "button",
    { class: "button small", type: "button", "aria-label": BACK },
    svg("svg", { class: "icon", viewBox: "0 0 24 24" }, svg("path", { d: "m15 5-7 7 7 7" })),
  );
  #next = html("button", { class: "button small", type: "button" });
  #drawing;
  #options;

  /**
   * @param {Drawing} drawing
   * @param {WalkthroughOptions} [options]
   */
  constructor(drawing, options = {}) {
    this.#drawing = drawing;
    this.#options = options;
    const heading = html("p", {}, this.#title, " ", this.#count);
    const bar = html("div", { class: "walkthrough-bar" }, heading, this.#back, this.#next);
    this.element = html(
      "div",
      { class: "walkthrough", hidden: true },
      bar,
      this.#caption,
      this.#cases,
    );
    if (!options.say) this.element.append(this.#voice);
    this.#back.addEventListener("click", () => this.turn(-1));
    this.#next.addEventListener("click", () => this.#offer?.run());
  }

  /** Whether the slide on view is the one that places the mark. */
  get concluded() {
    return this.step + 1 === this.#current?.hint.walkthrough.length;
  }

  /**
   * @param {Hint} hint
   * @param {Marks} before
   * @param {{after?: Marks, step?: number}} [options] `after` is the board on the last slide.
   */
  open(hint, before, { after = applyChanges(before, marksOf(hint)), step = 0 } = {}) {
    this.#current = { hint, before, after };
    this.step = step;
    this.turn(0);
  }

  /** @param {number} by How many slides to go on, or back. */
  turn(by) {
    if (!this.#current) return;
    const { hint, before, after } = this.#current;
    const { show = (marks) => this.#drawing.show({ marks }), pass } = this.#options;
    const slide = hint.walkthrough[this.step + by];
    if (!slide) return pass?.(by);
    this.step += by;
    const marks = this.concluded ? after : before;
    const place = { step: this.step + 1, steps: hint.walkthrough.length };
    const count = place.steps > 1 ? gettext("Step %(step)s of %(steps)s", place) : "";
    show(marks);
    drawSlide(this.#drawing, marks, hint, slide);
    this.#cases.replaceChildren(...casePictures(this.#drawing, before, slide.drawing.cases));
    this.#cases.style.setProperty("--count", String(slide.drawing.cases.length));
    this.#back.hidden = !count && !pass;
    this.#back.ariaDisabled = this.step || pass ? null : "true";
    this.#tell(hint.title, count, slide, this.#wayOn());
  }

  /**
   * @param {Nudge} nudge
   * @param {Offer | null} [offer] A button that takes the reader further.
   */
  nudge(nudge, offer = null) {
    this.#current = null;
    drawRegion(this.#drawing, nudge.because);
    this.#cases.replaceChildren();
    this.#back.hidden = true;
    this.#tell(nudge.title, "", nudge, offer);
  }

  close() {
    this.#current = null;
    this.element.hidden = true;
    clearHint(this.#drawing);
  }

  /** Puts the focus on the forward button. */
  focus() {
    const focusVisible = Boolean(document.activeElement?.matches(":focus-visible"));
    this.#next.focus({ preventScroll: true, focusVisible });
  }

  /** @returns {Offer | null} */
  #wayOn() {
    const { done, pass } = this.#options;
    if (!this.concluded || pass) return { label: NEXT, run: () => this.turn(1) };
    if (done) return { label: DONE, run: done };
    const again = { label: pgettext("hint step", "Again"), run: () => this.turn(-this.step) };
    return this.step ? again : null;
  }

  /**
   * @param {string} title
   * @param {string} count
   * @param {{caption: string, text: string}} words
   * @param {Offer | null} offer
   */
  #tell(title, count, { caption, text }, offer) {
    const { say = (words) => setText(this.#voice, words) } = this.#options;
    this.element.hidden = false;
    this.#offer = offer;
    this.#next.hidden = !offer;
    this.#next.classList.toggle("primary", !this.concluded || Boolean(this.#options.pass));
    setText(this.#next, offer?.label ?? "");
    setText(this.#title, title);
    setText(this.#count, count);
    setText(this.#caption, caption);
    const heading = [this.#current && this.step ? "" : title, count].filter(Boolean);
    say([...heading.map((part) => part.replace(/[\p{L}\d]$/u, "$&.")), text].join(" "));
  }
}
