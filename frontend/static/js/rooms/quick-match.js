/** Keeps the player in the queue for a quick match, until one is found or they stop. */

import { api, explain, newId } from "../lib/api.js";
import { find, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { formatDuration, wait } from "../lib/time.js";

const ASK_MS = 1000;
const QUIET_MS = 30_000;
const LOOKING = gettext("Looking…");
const MISSED = gettext("Your opponent left before the start. Looking for another…");
const QUIET = gettext("Nobody yet. Keep waiting, or invite a friend.");

const form = find(document, ".quick-match", HTMLFormElement);
const finder = find(form, ".primary");
// Stop is a button of its own, so that a double tap on the finder does not end the search.
const stopper = find(form, '[type="button"]');
const status = find(form, '[role="status"]');

/** @type {string | null} The id of the search under way. */
let search = null;

/** @param {string} message */
async function keepAsking(message) {
  if (search) return;
  const [id, began] = [newId(), Date.now()];
  setSearch(id, message);
  while (search === id) {
    const waited = Date.now() - began;
    setText(stopper, gettext("Stop · %(time)s", { time: formatDuration(waited) }));
    const wish = { ...Object.fromEntries(new FormData(form)), id };
    const answer = await api("POST", "quick-match/", wish).catch(explain);
    // An answer that comes after Stop may have put the player back in the queue, or in a room.
    if (search !== id) return search ? undefined : leaveQueue();
    if (answer.room) {
      removeEventListener("pagehide", stop);
      return location.assign(`/rooms/${answer.room}/`);
    }
    setText(status, typeof answer === "string" ? answer : waited > QUIET_MS ? QUIET : message);
    await wait(ASK_MS);
  }
}

/**
 * @param {string | null} id
 * @param {string} message
 */
function setSearch(id, message) {
  search = id;
  if (document.activeElement === stopper) finder.focus();
  finder.ariaDisabled = id ? "true" : null;
  stopper.hidden = !id;
  setText(status, message);
}

function stop() {
  if (!search) return;
  setSearch(null, "");
  leaveQueue();
}

function leaveQueue() {
  // If this is lost, the place in the queue lapses within seconds anyway.
  api("DELETE", "quick-match/", undefined, { keepalive: true }).catch(explain);
}

/** A room sends its player here to search again, in its genre. */
function searchIfSent() {
  const query = new URLSearchParams(location.search);
  const genre = [...form.querySelectorAll("input")].find(
    ({ value }) => value === query.get("search"),
  );
  if (!genre) return;
  history.replaceState(null, "", location.pathname);
  genre.checked = true;
  keepAsking(query.has("missed") ? MISSED : LOOKING);
  stopper.focus({ preventScroll: true });
  form.scrollIntoView({ block: "center" });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  keepAsking(LOOKING);
});
stopper.addEventListener("click", stop);

// Back can restore the page as it was when a match was found.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) setSearch(null, "");
  addEventListener("pagehide", stop);
});

searchIfSent();
