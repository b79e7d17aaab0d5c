/** The thumbs of a result. Pressing the chosen one again takes the vote back. */

import { api, explain } from "../lib/api.js";
import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

const group = find(document, "#vote");
const note = find(group, "p");
const thumbs = [...group.querySelectorAll("button")];

/** Requests go one after another, so that the last press is the one that stands. */
let latest = Promise.resolve();

/**
 * @param {() => Promise<{liked: boolean | null}>} request
 * @param {string} thanks
 */
function send(request, thanks) {
  latest = latest.then(async () => {
    try {
      const { liked } = await request();
      for (const thumb of thumbs) thumb.ariaPressed = String(thumb.dataset.liked === `${liked}`);
      note.textContent = liked === null ? "" : thanks;
    } catch (error) {
      const reason = explain(error);
      if (thanks) note.textContent = reason;
    }
  });
}

function attemptPath() {
  return `attempts/${find(document, ".game").dataset.attempt}`;
}

for (const thumb of thumbs) {
  thumb.addEventListener("click", () => {
    send(() => {
      const liked = thumb.ariaPressed === "true" ? null : thumb.dataset.liked === "true";
      return api("PUT", `${attemptPath()}/vote/`, { liked });
    }, gettext("Thank you."));
  });
}

function showEarlierVote() {
  send(() => api("GET", `${attemptPath()}/feedback/`), "");
}

document.addEventListener("game:result", showEarlierVote);
// A page that opens on a solved game may have shown its result before this module loaded.
if (!group.closest("[hidden]")) showEarlierVote();
