/**
 * The page of a solo game: a daily behind its Start button, or an attempt under way.
 *
 * @import { Attempt } from "./attempt.js"
 * @import { Game } from "./game.js"
 */

import "../board/controls-help.js";
import { find, prefersStillness, readJson } from "../lib/dom.js";
import { hold } from "../lib/forms.js";
import { gettext } from "../lib/i18n.js";
import { postWhenStocked } from "../lib/start.js";
import { mountGame } from "./game.js";
import { Pause } from "./pause.js";
import { showResult } from "./result.js";

/** On a small screen the solved board has this long to itself before the result slides up. */
const ADMIRE_MS = 900;

const root = find(document, ".game");

/** @param {Attempt} attempt */
async function open(attempt) {
  root.dataset.attempt = attempt.id;
  // A daily's address means the new one after midnight, so the tab remembers which it was playing.
  const { date, genre, series } = attempt;
  if (date) history.replaceState({ date, address: `/${series}/${genre}/${date}/` }, "");
  const game = await mountGame(root, attempt, { Pause });
  keepForOffline(game);
  root.addEventListener("game:over", async (event) => {
    const { attempt: ended } = /** @type {CustomEvent<{attempt: Attempt}>} */ (event).detail;
    history.replaceState(null, "");
    for (const note of root.querySelectorAll("[data-part=seal], [data-part=target]")) note.remove();
    if (ended.solved) presentResult(ended, !attempt.solved);
    if (!ended.given_up) return;
    const { Solution } = await import("./solution.js");
    new Solution(find(root, ".solution"), game);
    scrollTo(0, 0);
  });
  return game;
}

/**
 * A browser that keeps nothing yet waits for a move, so that a blank board costs no request more.
 * @param {Game} game
 */
function keepForOffline(game) {
  if (!("serviceWorker" in navigator) || game.attempt.closed) return;
  const keep = async () => (await import("../offline/keeper.js").catch(() => null))?.follow(game);
  if (navigator.serviceWorker.controller || game.attempt.seq) keep();
  else root.addEventListener("game:change", keep, { once: true });
}

/**
 * @param {Attempt} attempt
 * @param {boolean} fresh Whether it was solved on this page, just now.
 */
function presentResult(attempt, fresh) {
  const panel = find(root, ".result");
  showResult(panel, attempt);
  if (!fresh) return;
  const behavior = prefersStillness() ? "instant" : "smooth";
  setTimeout(
    () => find(panel, ".result-actions").scrollIntoView({ behavior, block: "nearest" }),
    ADMIRE_MS,
  );
}

/** @param {HTMLElement} cover */
function awaitStart(cover) {
  const button = find(cover, "[data-request]");
  button.addEventListener("click", async () => {
    const attempt = await postWhenStocked(
      "attempts/",
      JSON.parse(button.dataset.request ?? ""),
      button,
    );
    if (!attempt) return;
    hold(button);
    // A cover left open past midnight starts the new daily, which this page would misname.
    if (attempt.date !== cover.dataset.date) return location.reload();
    const { idea } = attempt;
    const theme = idea && gettext("This board’s theme, not a rule: %(idea)s", { idea });
    find(root, ".game-idea").textContent = theme;
    const game = await open(attempt);
    game.board.focus();
    cover.remove();
    scrollTo(0, 0);
  });
  button.removeAttribute("disabled");
}

const attempt = readJson("attempt");
const shown = attempt ? attempt.date : find(document, ".game-cover").dataset.date;
if (history.state?.date < shown) location.replace(history.state.address);
else if (attempt) open(attempt);
else awaitStart(find(document, ".game-cover"));
