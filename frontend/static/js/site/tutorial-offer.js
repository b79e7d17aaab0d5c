/** Brings to life each `data-skip-tutorial="GENRE"`, after which the tutorial is not offered. */

import { api, explain } from "../lib/api.js";
import { find } from "../lib/dom.js";

/**
 * A failure only means that the tutorial is offered again, so it is not shown.
 * @param {string} genre
 * @param {boolean} finished
 * @returns {Promise<boolean>} Whether it is recorded.
 */
export function recordTutorial(genre, finished) {
  return api("PUT", `tutorials/${genre}/`, { finished }, { keepalive: true }).then(
    () => true,
    (error) => !explain(error),
  );
}

document.addEventListener("click", ({ target }) => {
  const skip = target instanceof Element && target.closest("[data-skip-tutorial]");
  if (!(skip instanceof HTMLElement)) return;
  recordTutorial(skip.dataset.skipTutorial ?? "", false);
  const card = skip.closest(".daily");
  if (!card) return;
  find(card, ".daily-action a").focus();
  find(card, ".tutorial-offer").remove();
});
