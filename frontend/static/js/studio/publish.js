/** Sends the editor's draft to be published, and opens its page when the check has passed. */

import { explain, newId } from "../lib/api.js";
import { find, setText } from "../lib/dom.js";
import { hold } from "../lib/forms.js";
import { gettext } from "../lib/i18n.js";
import { verdictOn } from "./own-puzzle.js";

const button = find(document, "#publish");
const note = find(document, "#publish-note");
const dialog = find(document, "#publish-dialog", HTMLDialogElement);
const form = find(dialog, "form");
const title = find(form, "#publish-title", HTMLInputElement);
const credit = find(form, "#publish-credit", HTMLInputElement);
const progress = find(form, "#publish-progress");
const refusal = find(form, "#publish-refusal");

let draft = { id: "", version: 0, title: "", saved: false, unique: false };
/** Names the check, so that sending the form again after a lost reply queues no other. */
let id = newId();

document.addEventListener("studio:draft", (event) => {
  const { detail } = /** @type {CustomEvent<typeof draft>} */ (event);
  if (detail.id !== draft.id || detail.version !== draft.version) id = newId();
  if (detail.title !== draft.title) title.value = detail.title;
  draft = detail;
  button.ariaDisabled = String(!(draft.unique && draft.saved));
  setText(note, readiness());
});

function readiness() {
  if (!draft.unique) return gettext("A puzzle can be published once it has exactly one solution.");
  return draft.saved ? "" : gettext("It can be published once it has been saved.");
}

button.addEventListener("click", () => {
  if (button.ariaDisabled === "true") return;
  refusal.textContent = "";
  dialog.showModal();
});

// A check that has been queued cannot be called off.
find(form, "#publish-cancel").addEventListener("click", () => {
  if (form.ariaBusy !== "true") dialog.close();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  refusal.textContent = "";
  const words = { title: title.value, credit: credit.value };
  const request = { id, draft: draft.id, version: draft.version, ...words };
  try {
    const { code, detail } = await verdictOn("publish/", request, progress);
    if (code) {
      hold(form);
      // The draft is gone, so Back must not lead to it.
      return location.replace(`/studio/puzzles/${code}/`);
    }
    id = newId();
    refusal.textContent = detail;
  } catch (error) {
    refusal.textContent = explain(error);
  }
  form.ariaBusy = null;
});
