/**
 * Lists the kept games, on the markup of `offline/_games.html`.
 *
 * @import { KeptGame } from "./kept-games.js"
 */

import "../board/picture.js";
import { FINISHED } from "../game/storage.js";
import { find, html, readJson } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { holdsUnsent, storeOf } from "./device.js";
import { isSpare } from "./kept-games.js";

/** @param {KeptGame[]} games */
export function showGames(games) {
  fill(
    "#open-games",
    games.filter((game) => !isSpare(game)),
  );
  const kindOf = (/** @type {KeptGame} */ { attempt, label }) => attempt.genre + label;
  const spares = games
    .filter(isSpare)
    .sort((one, other) => kindOf(one).localeCompare(kindOf(other)));
  fill("#spare-boards", spares);
}

/** @param {string} genre */
export function titleOf(genre) {
  return String(readJson("genre-titles")[genre] ?? genre);
}

/**
 * @param {string} selector
 * @param {KeptGame[]} games
 */
function fill(selector, games) {
  const section = find(document, selector);
  section.hidden = !games.length;
  find(section, ".tiles").replaceChildren(...games.map(card));
}

/** @param {KeptGame} game */
function card({ attempt: { id, genre, grid, marks }, label }) {
  const board = { genre, "data-grid": JSON.stringify(grid), "data-marks": JSON.stringify(marks) };
  const picture = document.createElement("puzzle-picture");
  for (const [name, value] of Object.entries(board)) picture.setAttribute(name, value);
  const notes = [label, stateOf(id)].filter(Boolean).map((note) => html("small", {}, note));
  const words = html("span", {}, html("strong", {}, titleOf(genre)), " ", ...notes);
  return html("a", { class: "card link-card", href: `/play/${id}/` }, picture, words);
}

/** @param {string} id */
function stateOf(id) {
  const store = storeOf(id);
  if (store.get(FINISHED)) return gettext("Finished. The server will confirm it.");
  return holdsUnsent(store) ? gettext("Your moves are waiting to be sent.") : "";
}
