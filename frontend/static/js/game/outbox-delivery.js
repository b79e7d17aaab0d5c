/**
 * The outbox's work on a game that is not on the page.
 *
 * @import { Attempt } from "./attempt.js"
 */

import { html } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { FINISHED } from "./storage.js";
import { openState } from "./sync.js";

/** What a reload would interrupt, or post again. */
const IN_USE = ".game, [role=grid], main form[method=post], dialog[open], [aria-busy=true]";

/**
 * Sends a game's queued moves, and has the server judge the board that they make. A board that is
 * not finished is rejected, which changes nothing.
 * @param {Attempt} attempt
 * @returns {Promise<boolean>} Whether the board is solved.
 */
export async function deliver(attempt) {
  const { log, server, store, sync } = openState(attempt, false, { change() {}, closed() {} });
  if (attempt.closed) {
    store.clear();
    return attempt.solved;
  }
  // The flag outlasts the queue, in case the page goes between the moves and the verdict.
  if (log.pending.some(({ clock }) => !clock)) store.set(FINISHED, true);
  const mayBeFinished = store.get(FINISHED);
  await sync.flush();
  sync.stop();
  if (sync.failure) throw sync.failure;
  if (!mayBeFinished) return false;
  const { solved } = await server.submit(log.marks);
  if (solved) store.clear();
  else store.remove(FINISHED);
  return solved;
}

/**
 * Reloads a page that was drawn before the solve, unless the player is using it.
 * @param {boolean} edited Whether the player has filled in or sent one of its forms.
 */
export function showSolve(edited) {
  if (!edited && !document.querySelector(IN_USE)) return location.reload();
  const notice = html(
    "p",
    {},
    gettext("The board that you finished earlier now counts as a solve."),
  );
  document.querySelector("main")?.prepend(html("div", { class: "toasts", role: "alert" }, notice));
}
