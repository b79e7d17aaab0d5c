/** Saves each setting as it is changed, and exports or deletes the player when asked. */

import { ApiError, api, explain } from "../lib/api.js";
import { find, html } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { clearDevice, hasUnsent } from "../offline/device.js";

const SIGNED_IN_SINCE = gettext("You have signed in since this page was opened. Reload it first.");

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
    [saved.textContent, problem.textContent] = [gettext("Saved"), ""];
  } catch (error) {
    for (const input of inputs) input.checked = input.defaultChecked;
    applyTheme();
    report(gettext("Not saved. %(reason)s", { reason: explain(error) }));
  }
}

/** @param {HTMLFormElement} form */
function offerNaming(form) {
  const field = find(form, "input", HTMLInputElement);
  const [refusal, outcome] = [find(form, ".errorlist"), find(form, ".outcome")];
  field.addEventListener("input", () => (outcome.textContent = ""));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    [outcome.textContent, refusal.textContent, field.ariaInvalid] = ["", "", null];
    try {
      field.value = (await api("PATCH", "me/", { display_name: field.value })).display_name;
      outcome.textContent = gettext("Your name is saved.");
    } catch (error) {
      const aboutName = error instanceof ApiError && error.body.errors?.display_name?.[0];
      refusal.textContent = aboutName || explain(error);
      field.ariaInvalid = String(Boolean(aboutName));
    }
  });
}

function applyTheme() {
  document.documentElement.dataset.theme = String(new FormData(choices).get("theme"));
}

/** @param {HTMLDialogElement} dialog */
function offerDeletion(dialog) {
  const form = find(dialog, "form", HTMLFormElement);
  const refusal = find(dialog, "[role=alert]");
  find(document, "#ask-to-delete").addEventListener("click", () => {
    form.reset();
    refusal.textContent = "";
    find(dialog, "#unsent").hidden = !hasUnsent();
    dialog.showModal();
  });
  find(dialog, "#keep").addEventListener("click", () => dialog.close());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      await api("POST", "me/delete/", Object.fromEntries(new FormData(form)));
      await clearDevice();
      location.assign("/");
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const aboutPassword = error.body.errors?.password?.[0];
      if (error.isStalePage) {
        dialog.close();
        report(gettext("Nothing was deleted. %(reason)s", { reason: error.detail }));
      } else if (aboutPassword && !form.password) refusal.textContent = SIGNED_IN_SINCE;
      else refusal.textContent = aboutPassword ?? error.detail;
    }
  });
}

/** @param {HTMLAnchorElement} link */
function offerExport(link) {
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    try {
      // A download cannot name the page's player, so this request checks that first.
      await api("GET", "me/");
      html("a", { href: link.href, download: true }).click();
    } catch (error) {
      report(gettext("Nothing was exported. %(reason)s", { reason: explain(error) }));
    }
  });
}

/** @param {string} text */
function report(text) {
  [saved.textContent, problem.textContent] = ["", text];
  problem.scrollIntoView({ block: "nearest" });
}

offerNaming(find(document, "#naming", HTMLFormElement));

const deletion = document.querySelector("dialog");
if (deletion) {
  offerDeletion(deletion);
  offerExport(find(document, "#export", HTMLAnchorElement));
}
