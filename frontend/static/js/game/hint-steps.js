/**
 * Lays out a hint's reasoning as slides, to be read one at a time.
 *
 * @import { Genre } from "../board/genre.js"
 * @import { Chain, Hint, Step } from "../board/notation.js"
 * @import { Focus } from "../board/notes.js"
 *
 * @typedef {object} Slide One sentence, and what `drawHint` needs to picture it.
 * @property {string} text
 * @property {Hint} hint
 * @property {Chain} [chain]
 * @property {Focus} [focus]
 */

import { cellName, DOT } from "../board/notation.js";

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
export function chainSoFar(chain, count) {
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
  const supposed = mark === DOT ? "a dot" : genre.marks[mark].phrase;
  const opening = `Suppose that ${cellName(cell)} is ${supposed}.`;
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
