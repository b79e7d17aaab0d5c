/** Saves each setting as it is changed, and deletes the player when asked. */

import { ApiError, api, explain } from "../lib/api.js";
import { find } from "../lib/dom.js";

const choices = find(document, "#choices", HTMLFormElement);
const saved = find(document, "#saved");
const problem = find(document, "#problem");

/** Changes go out in turn, so that the last one made is the last one stored. */
let saving = Promise.resolve();

choices.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  const value = target.type === "checkbox" ? target.checked : target.value;
  applyTheme();
  saved.textContent = "";
  saving = saving.then(() => save(target.name, value));
});

/**
 * @param {string} name
 * @param {string | boolean} value
 */
async function save(name, value) {
  const change = { [name]: value };
  const inputs = [...choices.querySelectorAll("input")].filter((input) => input.name === name);
  try {
    const body = name === "on_leaderboards" ? change : { preferences: change };
    await api("PATCH", "me/", body, { keepalive: true });
    for (const input of inputs) input.defaultChecked = value === true || value === input.value;
    [saved.textContent, problem.textContent] = ["Saved", ""];
  } catch (error) {
    for (const input of inputs) input.checked = input.defaultChecked;
    applyTheme();
    [saved.textContent, problem.textContent] = ["", `Not saved. ${explain(error)}`];
  }
}

function applyTheme() {
  document.documentElement.dataset.theme = String(new FormData(choices).get("theme"));
}

/** @param {HTMLDialogElement} dialog */
function offerDeletion(dialog) {
  const form = find(dialog, "form", HTMLFormElement);
  const refusal = find(dialog, ".notice");
  find(document, "#ask-to-delete").addEventListener("click", () => {
    form.reset();
    refusal.textContent = "";
    dialog.showModal();
  });
  find(dialog, "#keep").addEventListener("click", () => dialog.close());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      await api("POST", "me/delete/", Object.fromEntries(new FormData(form)));
      location.assign("/");
    } catch (error) {
      const aboutPassword = error instanceof ApiError && error.body.errors?.password?.[0];
      refusal.textContent = aboutPassword || explain(error);
    }
  });
}

const deletion = document.querySelector("dialog");
if (deletion) offerDeletion(deletion);
