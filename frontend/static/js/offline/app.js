/**
 * The page that the service worker gives for any address when the server cannot be reached. It
 * opens the kept game that the address names, or else lists them all.
 *
 * @import { KeptGame } from "./kept-games.js"
 */

import { mountGame } from "../game/game.js";
import { Pause } from "../game/pause.js";
import { find } from "../lib/dom.js";
import { lastPlayer } from "./device.js";
import { expire } from "./keeper.js";
import { isSpare, keepInStep, keptGames, resumed } from "./kept-games.js";
import { showGames, titleOf } from "./list.js";

const root = find(document, ".game");
const list = find(document, "#kept");

/** @param {KeptGame} game */
function isAtThisAddress({ attempt: { id, genre, series, date, started_at } }) {
  const daily = `/${series}/${genre}/`;
  // A daily's address means the new one after midnight, except in the tab that was playing it.
  const isCurrent = history.state?.date
    ? history.state.date === date
    : new Date(started_at).toDateString() === new Date().toDateString();
  const addresses = [`/play/${id}/`, `${daily}${date}/`, isCurrent && daily];
  return addresses.includes(location.pathname);
}

/** @param {KeptGame} kept */
async function open(kept) {
  const { id, genre } = kept.attempt;
  root.dataset.attempt = id;
  history.replaceState(null, "", `/play/${id}/`);
  document.title = `${titleOf(genre)}: ${kept.label}`;
  find(root, ".game-title h1").textContent = titleOf(genre);
  find(root, ".game-title p").textContent = kept.label;
  find(root, "[data-part=clock]").hidden = Boolean(kept.preferences.hide_timer);
  const help = find(root, `template[data-genre="${genre}"]`, HTMLTemplateElement);
  help.replaceWith(help.content);
  if (isSpare(kept)) expire();
  const game = await mountGame(root, resumed(kept), { Pause });
  keepInStep(game, kept.player);
  // Only the server ends a game, so it is back, and its own page has the result.
  root.addEventListener("game:over", () => location.reload());
  game.sync.catchUp();
  await import("../board/controls-help.js");
}

/** @param {KeptGame[]} games */
function offer(games) {
  root.remove();
  showGames(games);
  find(list, "#nothing-kept").hidden = games.length > 0;
  list.hidden = false;
  find(list, "#retry").addEventListener("click", () => location.reload());
  addEventListener("online", () => location.reload());
}

const games = keptGames(await lastPlayer());
if (games.length) {
  // The newest game has the player's latest settings.
  const [{ preferences }] = games;
  find(document, "#preferences").textContent = JSON.stringify(preferences);
  document.documentElement.dataset.theme = preferences.theme;
}
const wanted = games.find(isAtThisAddress);
if (wanted) open(wanted);
else offer(games);
// It waits until the page's own game is marked, which it must leave alone.
if (games.length) import("../game/outbox.js");
