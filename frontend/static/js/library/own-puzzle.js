/** Sends a player's own puzzle to be checked, and opens its page when the verdict is in. */

import { api, explain, newId } from "../lib/api.js";
import { find, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { wait } from "../lib/time.js";

const FIRST_PAUSE_MS = 150;
const LONGEST_PAUSE_MS = 3000;

const form = find(document, "#own-puzzle");
const field = find(form, "textarea", HTMLTextAreaElement);
const progress = find(form, "#own-progress");
const refusal = find(form, "#own-refusal");

/** Names the check of this text, so that sending it again after a lost reply queues no other. */
let id = newId();

field.addEventListener("input", () => {
  id = newId();
});

/**
 * @param {string} text
 * @returns {Promise<{code: string | null, detail: string | null}>}
 */
async function verdictOn(text) {
  let verdict = await api("POST", "own-puzzles/", { id, text });
  for (let pause = FIRST_PAUSE_MS; verdict.state === "checking"; pause *= 1.5) {
    if (pause > LONGEST_PAUSE_MS) setText(progress, gettext("Still checking. The server is busy."));
    await wait(Math.min(pause, LONGEST_PAUSE_MS));
    verdict = await api("GET", `own-puzzles/${verdict.id}/`);
  }
  return verdict;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  refusal.textContent = "";
  progress.textContent = gettext("Checking that it has one solution…");
  try {
    const { code, detail } = await verdictOn(field.value);
    if (code) location.assign(`/p/${code}/`);
    else id = newId();
    refusal.textContent = detail;
  } catch (error) {
    refusal.textContent = explain(error);
  } finally {
    form.ariaBusy = null;
    progress.textContent = "";
  }
});
