/**
 * @import { Drawing } from "../board/drawing.js"
 * @import { Chain, Change, Marks } from "../board/notation.js"
 * @import { TakenHint } from "./attempt.js"
 *
 * @typedef {{chain?: Chain, ms: number}} Frame
 */

import { applyChanges, markAt } from "../board/notation.js";
import { clearHint, drawHint, tellingChain } from "../board/notes.js";
import { prefersStillness } from "../lib/dom.js";

const CAUSE_MS = 800;
const STEP_MS = 420;
const OUTCOME_MS = 900;

/** Long chains are played faster, to fit about this time. */
const CHAINS_MS = 3500;

/**
 * Shows a hint in order: its cell and cause, each chain step by step, and only then its mark.
 * The server has already placed that mark, so until then it is veiled.
 */
export class HintShow {
  /** @type {Change[]} */
  veil = [];
  /** @type {{hint: TakenHint, before: Marks} | null} */
  #current = null;
  #timer = 0;
  #drawing;
  #onChange;

  /**
   * @param {Drawing} drawing
   * @param {() => void} onChange Called when the veil falls or lifts.
   */
  constructor(drawing, onChange) {
    this.#drawing = drawing;
    this.#onChange = onChange;
  }

  get replayable() {
    return Boolean(this.#current?.hint.chains?.length) && !this.veil.length;
  }

  /**
   * @param {TakenHint} hint
   * @param {Marks} before
   */
  begin(hint, before) {
    this.#current = { hint, before };
    this.replay();
  }

  replay() {
    if (!this.#current) return;
    const { hint, before } = this.#current;
    this.veil = [[...hint.cell, markAt(before, hint.cell)]];
    this.#play(hint, before, framesOf(hint.chains ?? []));
    this.#onChange();
  }

  dismiss() {
    clearTimeout(this.#timer);
    [this.#current, this.veil] = [null, []];
    clearHint(this.#drawing);
  }

  /**
   * @param {TakenHint} hint
   * @param {Marks} before
   * @param {Frame[]} frames
   */
  #play(hint, before, [frame, ...rest]) {
    clearTimeout(this.#timer);
    if (frame) {
      drawHint(this.#drawing, before, hint, frame.chain);
      this.#timer = setTimeout(() => this.#play(hint, before, rest), frame.ms);
      return;
    }
    const after = applyChanges(before, [[...hint.cell, hint.mark]]);
    drawHint(this.#drawing, after, hint, tellingChain(hint));
    this.veil = [];
    this.#onChange();
  }
}

/**
 * @param {Chain[]} chains
 * @returns {Frame[]}
 */
function framesOf(chains) {
  const steps = chains.reduce((count, chain) => count + chain.steps.length + 1, 0);
  const ms = Math.min(STEP_MS, CHAINS_MS / steps);
  const frames = chains.flatMap((chain) => {
    const growing = Array.from({ length: chain.steps.length + 1 }, (_, count) => ({
      chain: { ...chain, steps: chain.steps.slice(0, count), clash: [] },
      ms,
    }));
    return [...(prefersStillness() ? [] : growing), { chain, ms: OUTCOME_MS }];
  });
  return [{ ms: CAUSE_MS }, ...frames];
}
