/** Keeps the player in the queue for a quick match, until one is found or they stop. */

import { ApiError, api } from "../lib/api.js";
import { find, setText } from "../lib/dom.js";
import { formatDuration, wait } from "../lib/time.js";

const ASK_MS = 1000;
const QUIET_MS = 30_000;

const form = find(document, ".quick-match", HTMLFormElement);
const button = find(form, "button");
const status = find(form, '[role="status"]');
const invitation = button.textContent ?? "";

/** @type {AbortController | null} */
let search = null;

/** @param {AbortSignal} signal */
async function keepAsking(signal) {
  const began = Date.now();
  while (!signal.aborted) {
    const isQuiet = Date.now() - began > QUIET_MS;
    setText(status, isQuiet ? "Nobody yet. Keep waiting, or invite a friend." : "Looking…");
    setText(button, `Stop · ${formatDuration(Date.now() - began)}`);
    const code = await ask();
    if (code) {
      stop();
      return location.assign(`/rooms/${code}/`);
    }
    await wait(ASK_MS);
  }
}

/** @returns {Promise<string | null>} */
async function ask() {
  try {
    return (await api("POST", "quick-match/", Object.fromEntries(new FormData(form)))).room;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    setText(status, error.detail);
    return null;
  }
}

function stop() {
  if (!search) return;
  search.abort();
  search = null;
  setText(button, invitation);
  setText(status, "");
  // If this is lost, the place in the queue lapses within seconds anyway.
  api("DELETE", "quick-match/", undefined, { keepalive: true }).catch(() => null);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (search) return stop();
  search = new AbortController();
  keepAsking(search.signal);
});

addEventListener("pagehide", stop);
