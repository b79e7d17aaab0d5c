/**
 * Keeps a name that runs right to left from reordering the sentence around it. No name can hold
 * Unicode's isolates, so they mark its place in a string, and become `<bdi>` on the page.
 */

import { html } from "./dom.js";

const ISOLATES = /[\u2068\u2069]/;

/**
 * A player's display name, as the value for a sentence's `%(name)s`.
 * @param {{display_name: string}} player
 */
export function named({ display_name }) {
  return { name: `\u2068${display_name}\u2069` };
}

/** @param {string} sentence */
export function withNames(sentence) {
  return sentence.split(ISOLATES).map((text, index) => (index % 2 ? html("bdi", {}, text) : text));
}

/**
 * Sets a sentence only if it differs, so that a live region does not repeat itself.
 * @param {Element} element
 * @param {string} sentence
 */
export function setSentence(element, sentence) {
  if (element.textContent !== sentence.split(ISOLATES).join("")) {
    element.replaceChildren(...withNames(sentence));
  }
}
