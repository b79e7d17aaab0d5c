/** The play page while its contest is open: the time left, the other puzzles, and being offline. */

import "../board/controls-help.js";
import { isTransient } from "../game/attempt.js";
import { mountGame } from "../game/game.js";
import { find, readJson, setLink, setText } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { Feed } from "./feed.js";

/** In these last moments each move is saved at once, since a later batch would be refused. */
const ENDGAME_MS = 10_000;
const WARNING_MS = 60_000;

const root = find(document, ".game");
const part = (/** @type {string} */ name) => find(root, `[data-part=${name}]`);
const timeUp = find(root, "[data-part=time-up]", HTMLDialogElement);
const closing = find(root, "[data-part=contest-closed]", HTMLDialogElement);
const tabs = [...find(document, ".contest-strip ol").querySelectorAll("a")];
const { contest = "", number } = part("countdown").dataset;
const attempt = readJson("attempt");

// A phone has room for only some of twelve puzzles.
const current = tabs.find((tab) => tab.ariaCurrent);
if (current) find(document, ".contest-strip ol").scrollLeft = current.offsetLeft - innerWidth / 3;
root.dataset.attempt = attempt.id;
const game = await mountGame(root, attempt);
const feed = new Feed(contest, draw, false);
let wasUp = false;
let wasClosed = false;
let reloading = false;

function isOffline() {
  return feed.lost || isTransient(game.sync.failure);
}

function draw() {
  const { you, state, void: voided } = feed.report;
  if (state === "cancelled") return leave(() => location.assign(`/contests/${contest}/`));
  // The seat has moved, or the player is signed out, and the server's page says which.
  if (game.sync.failure?.status === 404) return leave(() => location.reload());
  if (!you) return;
  const left = feed.msUntil(you.deadline);
  const { closed, solved, closes_at } = game.attempt;
  const isExtended = left > 0 && Date.parse(you.deadline) > Date.parse(closes_at ?? "");
  // A game that has been shut on this page cannot be opened again.
  if (closed && !solved && isExtended) return leave(() => location.reload());

  setText(part("countdown"), feed.countdown(you.deadline));
  part("countdown").classList.toggle("urgent", left <= WARNING_MS);
  part("offline").hidden = !isOffline() || left <= 0;
  game.sync.live = left > 0 && left <= ENDGAME_MS;
  for (const [index, tab] of tabs.entries()) {
    tab.classList.toggle("solved", you.times_ms[index] !== null);
    tab.classList.toggle("void", voided.includes(index + 1));
  }
  setText(part("news"), newsOf(left, you.extra_minutes, voided.includes(Number(number))));
  if (game.attempt.solved) offerNext();
  if (state === "closed") {
    if (wasClosed) return;
    wasClosed = true;
    timeUp.close();
    closing.showModal();
  } else if (left <= 0 !== wasUp) {
    wasUp = left <= 0;
    if (wasUp) timeUp.showModal();
    else timeUp.close();
  }
}

/**
 * @param {number} left
 * @param {number} extra Minutes.
 * @param {boolean} isVoid
 */
function newsOf(left, extra, isVoid) {
  if (left <= 0) return gettext("Your time is up, so a solve no longer counts.");
  if (isVoid) return gettext("An organiser has voided this puzzle, so it gives no points.");
  if (left <= WARNING_MS) return gettext("Less than a minute is left.");
  if (!extra) return "";
  return ngettext(
    "You have been given %(count)s extra minute.",
    "You have been given %(count)s extra minutes.",
    extra,
  );
}

function offerNext() {
  const round = [...tabs.slice(Number(number)), ...tabs.slice(0, Number(number) - 1)];
  const next = round.find((tab) => !tab.matches(".solved, .void"));
  setLink(part("onward"), next?.href ?? `/contests/${contest}/`);
  setText(part("onward"), next ? gettext("Next puzzle") : gettext("See the standings"));
}

/** @param {() => void} go */
function leave(go) {
  if (!reloading) go();
  reloading = true;
}

// The server draws a closed contest's board as a casual game, with hints.
closing.addEventListener("close", () => leave(() => location.reload()));

// A page that cannot be loaded would take this board away, so a player who is offline stays.
document.addEventListener("click", async (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!link?.matches(".contest-strip a, .game a") || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  await game.sync.flush();
  if (isOffline()) await Promise.all([game.sync.catchUp(), feed.refresh()]);
  if (!isOffline()) location.assign(link.href);
  else part("offline").animate({ opacity: [0.2, 1] }, 400);
});
