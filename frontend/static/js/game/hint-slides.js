/**
 * Shows a hint on the board, and lays out its reasoning as slides to read one at a time.
 *
 * @import { Drawing } from "../board/drawing.js"
 * @import { Genre } from "../board/genre.js"
 * @import { Focus } from "../board/hint-overlay.js"
 * @import { Chain, Change, Hint, Marks, Step } from "../board/notation.js"
 * @import { TakenHint } from "./attempt.js"
 *
 * @typedef {{chain?: Chain, ms: number}} Keyframe
 * @typedef {{step: number, of: number, text: string}} Reading Step 0 is the whole hint.
 *
 * @typedef {object} Slide One sentence, and what `drawHint` needs to picture it.
 * @property {string} text
 * @property {Hint} hint
 * @property {Chain} [chain]
 * @property {Focus} [focus]
 */

import { clearHint, decisiveChain, drawHint } from "../board/hint-overlay.js";
import { applyChanges, cellNumbers, DOT, markAt } from "../board/notation.js";
import { prefersStillness } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

const CAUSE_MS = 800;
const STEP_MS = 420;
const OUTCOME_MS = 900;

/** Long chains are played faster, to fit about this time. */
const CHAINS_MS = 3500;

/** A hint with fewer slides has said it all in its own sentence. */
const FEWEST_SLIDES = 3;

/**
 * Shows a hint in order: its cell and cause, each chain step by step, and only then its mark.
 * The server has already placed that mark, so until then it is veiled. The player can also
 * go through its reasoning at their own pace.
 */
export class HintSlides {
  /** @type {Change[]} */
  veil = [];
  /** @type {{hint: TakenHint, before: Marks, slides: Slide[]} | null} */
  #current = null;
  #step = 0;
  #timer = 0;
  #drawing;
  #onChange;

  /**
   * @param {Drawing} drawing
   * @param {() => void} onChange Called whenever the picture changes.
   */
  constructor(drawing, onChange) {
    this.#drawing = drawing;
    this.#onChange = onChange;
  }

  /** @returns {Reading | null} Null unless a hint is on view that is worth reading in steps. */
  get reading() {
    const slides = this.#current?.slides ?? [];
    if (slides.length < FEWEST_SLIDES) return null;
    return { step: this.#step, of: slides.length, text: slides[this.#step - 1]?.text ?? "" };
  }

  /** The hint on view. */
  get hint() {
    return this.#current?.hint;
  }

  /**
   * @param {TakenHint} hint
   * @param {Marks} before
   * @param {Keyframe[]} [frames] With none, the whole hint shows at once.
   */
  begin(hint, before, frames = framesOf(hint.chains ?? [])) {
    this.#current = { hint, before, slides: slidesOf(this.#drawing.genre, hint) };
    this.#step = 0;
    this.#play(hint, before, frames);
  }

  /**
   * Turns to another slide. Past either end lies the whole hint, with its mark.
   * @param {number} by
   */
  turn(by) {
    if (!this.#current) return;
    const { hint, before, slides } = this.#current;
    const slide = slides[this.#step + by - 1];
    this.#step = slide ? this.#step + by : 0;
    if (slide) this.#draw(hint, before, slide);
    else this.#conclude(hint, before);
  }

  dismiss() {
    clearTimeout(this.#timer);
    [this.#current, this.veil] = [null, []];
    clearHint(this.#drawing);
  }

  /**
   * @param {TakenHint} hint
   * @param {Marks} before
   * @param {Keyframe[]} frames
   */
  #play(hint, before, [frame, ...rest]) {
    if (!frame) return this.#conclude(hint, before);
    this.#draw(hint, before, { hint, chain: frame.chain });
    this.#timer = setTimeout(() => this.#play(hint, before, rest), frame.ms);
  }

  /**
   * @param {TakenHint} taken
   * @param {Marks} before
   * @param {Omit<Slide, "text">} picture
   */
  #draw({ cell }, before, { hint, chain, focus }) {
    clearTimeout(this.#timer);
    drawHint(this.#drawing, before, hint, chain, focus);
    this.veil = [[...cell, markAt(before, cell)]];
    this.#onChange();
  }

  /**
   * @param {TakenHint} hint
   * @param {Marks} before
   */
  #conclude(hint, before) {
    clearTimeout(this.#timer);
    const after = applyChanges(before, [[...hint.cell, hint.mark]]);
    drawHint(this.#drawing, after, hint, decisiveChain(hint));
    this.veil = [];
    this.#onChange();
  }
}

/**
 * @param {Chain[]} chains
 * @returns {Keyframe[]}
 */
function framesOf(chains) {
  const steps = chains.reduce((count, chain) => count + chain.steps.length + 1, 0);
  const ms = Math.min(STEP_MS, CHAINS_MS / steps);
  const frames = chains.flatMap((chain) => {
    const growing = Array.from({ length: chain.steps.length + 1 }, (_, count) => ({
      chain: chainSoFar(chain, count),
      ms,
    }));
    return [...(prefersStillness() ? [] : growing), { chain, ms: OUTCOME_MS }];
  });
  return [{ ms: CAUSE_MS }, ...frames];
}

/**
 * The chains come just before the step that the hint is named for, which is their conclusion.
 * @param {Genre} genre
 * @param {Hint} hint
 * @returns {Slide[]}
 */
export function slidesOf(genre, hint) {
  const { steps = [], chains = [] } = hint;
  const own = steps.map((step, index) => ({
    text: step.text,
    hint: { ...hint, steps: steps.slice(0, index + 1) },
    focus: step,
  }));
  const cases = chains.flatMap((chain) => chainSlides(genre, hint, chain));
  const named = steps.findIndex(({ technique }) => technique === hint.technique);
  const at = named < 0 ? steps.length : named;
  return [...own.slice(0, at), ...cases, ...own.slice(at)];
}

/**
 * A chain as it stands after some of its steps, before any rule has broken.
 * @param {Chain} chain
 * @param {number} count
 * @returns {Chain}
 */
function chainSoFar(chain, count) {
  return { ...chain, steps: chain.steps.slice(0, count), clash: [] };
}

/**
 * @param {Genre} genre
 * @param {Hint} hint
 * @param {Chain} chain
 * @returns {Slide[]}
 */
function chainSlides(genre, hint, chain) {
  const { cell, mark, steps } = chain;
  const focus = { cell };
  const opening = supposition(genre, mark, cellNumbers(cell));
  /** @type {(step: Step, index: number) => Slide} */
  const follow = (step, index) => ({
    text: step.text,
    hint,
    chain: chainSoFar(chain, index + 1),
    focus: step,
  });
  return [
    { text: opening, hint, chain: chainSoFar(chain, 0), focus },
    ...steps.map(follow),
    { text: chain.text, hint, chain, focus },
  ];
}

/**
 * @param {Genre} genre
 * @param {string} mark
 * @param {{row: number, column: number}} at
 */
function supposition(genre, mark, at) {
  if (mark === DOT) return gettext("Suppose that row %(row)s, column %(column)s is a dot.", at);
  const { suppose, name, phrase = name } = genre.marks[mark];
  return (
    suppose?.(at) ??
    gettext("Suppose that row %(row)s, column %(column)s is %(phrase)s.", { ...at, phrase })
  );
}
