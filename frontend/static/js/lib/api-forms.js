/**
 * Sends each `<form data-api="URL">` to the API, and then has the server draw the page afresh.
 *
 * - `data-method` is the method, if it is not POST, and `data-body` is JSON to add to the fields.
 * - `data-once` adds an id, so that sending the form again makes nothing twice.
 * - `data-next` is where to go afterwards, and `data-enters-club` goes to the club in the answer.
 * - `data-shown-on`, on a hidden part of the form, is the code of the refusal that reveals it.
 */

import { ApiError, api, explain, newId } from "./api.js";
import { copyText } from "./clipboard.js";
import { find } from "./dom.js";
import { hold } from "./forms.js";
import { gettext } from "./i18n.js";

let requestId = newId();

addEventListener("pagehide", () => (requestId = newId()));

for (const form of document.querySelectorAll("form[data-api]")) {
  form.addEventListener("submit", (event) => {
    if (/** @type {SubmitEvent} */ (event).submitter?.hasAttribute("formmethod")) return;
    event.preventDefault();
    if (form.ariaBusy !== "true") send(/** @type {HTMLFormElement} */ (form));
  });
}

/** @param {HTMLFormElement} form */
async function send(form) {
  const { api: url = "", method = "POST", body = "{}", once, next, entersClub } = form.dataset;
  const fields = { ...Object.fromEntries(new FormData(form)), ...JSON.parse(body) };
  if (once !== undefined) fields.id = requestId;
  form.ariaBusy = "true";
  try {
    const verb = /** @type {"POST" | "PATCH" | "DELETE"} */ (method);
    const answer = await api(verb, url.replace("/api/v1/", ""), fields);
    goTo(form, entersClub === undefined ? next : `/clubs/${answer.code}/`);
  } catch (error) {
    // What was to be left or removed has gone already, perhaps by a request whose reply was lost.
    if (next && error instanceof ApiError && error.status === 404) goTo(form, next);
    else refuse(form, error);
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {string} [address] This page, if there is none.
 */
function goTo(form, address) {
  hold(form);
  if (address) location.assign(address);
  else location.reload();
}

/**
 * @param {HTMLFormElement} form
 * @param {unknown} error
 */
function refuse(form, error) {
  form.ariaBusy = null;
  const field = form.querySelector("input:not([type=hidden])");
  const aboutField =
    error instanceof ApiError && error.body.errors?.[field?.getAttribute("name") ?? ""]?.[0];
  if (field) field.ariaInvalid = String(Boolean(aboutField));
  find(form, "[role=alert]").textContent = aboutField || explain(error);
  if (error instanceof ApiError)
    form.querySelector(`[data-shown-on="${error.code}"]`)?.removeAttribute("hidden");
}

for (const button of document.querySelectorAll("[data-opens]")) {
  const dialog = find(document, `#${button.getAttribute("data-opens")}`, HTMLDialogElement);
  button.addEventListener("click", () => {
    find(dialog, "[role=alert]").textContent = "";
    dialog.showModal();
  });
}

for (const button of document.querySelectorAll("[data-copies]")) {
  const field = find(document, `#${button.getAttribute("data-copies")}`, HTMLInputElement);
  field.addEventListener("focus", () => field.select());
  button.addEventListener("click", async () => {
    find(document, `#${field.id}-copied`).textContent = (await copyText(field.value))
      ? gettext("Link copied.")
      : gettext("The browser would not copy it. Select the link and copy it yourself.");
  });
}
