/**
 * Starts attempts. Loading this module also brings to life every `<button data-start='JSON'>`,
 * whose JSON is a body for `POST attempts/`, and every `<form data-start='JSON'>`, whose fields
 * are added to that body. Progress and errors appear in a `.start-note` after the element.
 */

import { ApiError, api, explain } from "./api.js";
import { html } from "./dom.js";
import { hold } from "./forms.js";
import { gettext } from "./i18n.js";
import { wait } from "./time.js";

const LONGEST_WAIT_S = 5;

/** Only the latest choice may lead to a game. */
let latest = new AbortController();

/**
 * Posts a request, and asks again for as long as its pool is filling.
 * @param {string} path
 * @param {unknown} body
 * @param {HTMLElement} trigger The element after which progress and errors are shown.
 * @returns {Promise<any>} The answer, or null if it failed or a later choice replaced it.
 */
export async function postWhenStocked(path, body, trigger) {
  if (trigger.ariaBusy === "true") return null;
  latest.abort();
  latest = new AbortController();
  const { signal } = latest;
  clearNotes();
  trigger.ariaBusy = "true";
  try {
    return await keepAsking(path, body, trigger, signal);
  } catch (error) {
    if (!signal.aborted) noteAfter(trigger).replaceChildren(explain(error));
    return null;
  } finally {
    trigger.ariaBusy = null;
  }
}

/**
 * Starts an attempt and goes to its page.
 * @param {object} request A body for `POST attempts/`.
 * @param {HTMLElement} trigger
 */
export async function startAttempt(request, trigger) {
  const attempt = await postWhenStocked("attempts/", request, trigger);
  if (!attempt) return;
  hold(trigger);
  location.assign(`/play/${attempt.id}/`);
}

/**
 * @param {string} path
 * @param {unknown} body
 * @param {HTMLElement} trigger
 * @param {AbortSignal} signal
 */
async function keepAsking(path, body, trigger, signal) {
  while (!signal.aborted) {
    try {
      const answer = await api("POST", path, body);
      if (signal.aborted) break;
      clearNotes();
      return answer;
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "pool_filling")) throw error;
      if (signal.aborted) break;
      // A challenge or a giant takes minutes, and is awaited on its cover.
      if (error.body.series) {
        location.assign(`/${error.body.series}/${Object(body).genre}/`);
        break;
      }
      showFilling(noteAfter(trigger));
      // No clock starts in a hidden tab.
      do await wait(1000 * Math.min(error.retryAfter ?? 1, LONGEST_WAIT_S));
      while (document.hidden);
    }
  }
  return null;
}

/** @param {Element} note */
function showFilling(note) {
  if (note.querySelector("progress")) return;
  note.replaceChildren(
    html("progress", { "aria-label": gettext("Making a puzzle") }),
    gettext("Making a fresh puzzle. It will open by itself in a moment."),
  );
  note.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLElement} trigger */
function noteAfter(trigger) {
  const next = trigger.nextElementSibling;
  if (next?.matches(".start-note")) return next;
  const note = html("p", { class: "start-note", role: "alert" });
  trigger.after(note);
  return note;
}

function clearNotes() {
  for (const note of document.querySelectorAll(".start-note")) note.remove();
}

/** @param {HTMLElement} element */
function requestOf(element) {
  return JSON.parse(element.dataset.start || "{}");
}

addEventListener("online", clearNotes);

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button[data-start]");
  if (button instanceof HTMLElement) startAttempt(requestOf(button), button);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement && form.matches("[data-start]"))) return;
  event.preventDefault();
  const fields = Object.fromEntries(new FormData(form, event.submitter));
  startAttempt({ ...requestOf(form), ...fields }, form);
});
