/**
 * The panel that follows a solo solve, on the markup of `game/result.html`. When it opens, the
 * event `game:result` bubbles from it with `{attempt}`.
 *
 * @import { Attempt } from "./attempt.js"
 */

import { ApiError } from "../lib/api.js";
import { copyText } from "../lib/clipboard.js";
import { find, html, setLink } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { formatDuration, wait } from "../lib/time.js";
import { serverFor } from "./attempt.js";

const RETRY_MS = 3000;

/**
 * @param {HTMLElement} panel
 * @param {Attempt} attempt
 */
export async function showResult(panel, attempt) {
  const part = (/** @type {string} */ name) => find(panel, `[data-part="${name}"]`);
  const hints = attempt.hints_used;
  part("figures").replaceChildren(figure(gettext("Time"), formatDuration(attempt.elapsed_ms)));
  if (hints || !attempt.sealed_until) {
    part("figures").append(figure(ngettext("Hint", "Hints", hints), String(hints)));
  }
  setLink(part("review"), `/review/${attempt.id}/`);
  const { genre, date, series } = attempt;
  const query = series === "daily" ? "" : `?series=${series}`;
  setLink(part("leaderboard"), date && `/leaderboard/${genre}/${date}/${query}`);
  setLink(part("puzzle-link"), attempt.share_code && `/p/${attempt.share_code}/`);
  setLink(part("puzz-link"), attempt.url);
  part("credit").textContent = [attempt.title, attempt.credit].filter(Boolean).join(" · ");
  panel.hidden = false;
  panel.dispatchEvent(new CustomEvent("game:result", { bubbles: true, detail: { attempt } }));

  const { streak, standing, share_text, comparison, next } = await fetchResult(attempt.id);
  if (streak) part("figures").append(figure(gettext("Day streak"), String(streak.current)));
  if (standing?.rank) {
    const place = { rank: standing.rank, total: standing.of };
    part("figures").append(figure(gettext("Rank"), gettext("%(rank)s of %(total)s", place)));
  }
  part("comparison").textContent = comparison;
  part("unranked").textContent = standing?.reason ?? "";
  offerNext(part(next.request.level ? "next-level" : "next"), next);
  if (share_text) offerShare(part("share"), part("shared"), share_text);
}

/** @param {string} id */
async function fetchResult(id) {
  for (let pause = RETRY_MS; ; pause *= 1.5) {
    try {
      return await serverFor(id).result();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      await wait(pause);
    }
  }
}

/**
 * @param {string} label
 * @param {string} value
 */
function figure(label, value) {
  return html("div", {}, html("dt", {}, label), html("dd", {}, value));
}

/**
 * A level is entered by its own page, which introduces its technique. Anything else just starts.
 * @param {HTMLElement} control
 * @param {Components.Schemas.Suggestion} suggestion
 */
function offerNext(control, { label, request }) {
  if (request.level) setLink(control, `/levels/${request.genre}/${request.level}/`);
  else control.dataset.start = JSON.stringify(request);
  Object.assign(control, { textContent: label, hidden: false });
}

/**
 * A phone offers its share sheet. Elsewhere the text is copied, and shown to copy by hand.
 * @param {HTMLElement} button
 * @param {HTMLElement} note
 * @param {string} text
 */
function offerShare(button, note, text) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    if ("share" in navigator && matchMedia("(pointer: coarse)").matches) {
      // Closing the sheet rejects the promise, and needs no answer.
      await navigator.share({ text }).catch(() => null);
      return;
    }
    const heading = (await copyText(text))
      ? gettext("Copied. Paste it anywhere:")
      : gettext("Copy this:");
    note.replaceChildren(heading, html("pre", {}, text));
  });
}
