/**
 * Gets a browser ready for offline play, from the pages that come from the server.
 *
 * @import { Game } from "../game/game.js"
 */

import { api, playerId } from "../lib/api.js";
import { readJson } from "../lib/dom.js";
import { cacheApp } from "./app-cache.js";
import { notePlayer, storeOf, supported } from "./device.js";
import { forgetOthers, keepInStep, replaceKept } from "./kept-games.js";

/** The list of games is asked for again after this long, for those begun on other devices. */
const FRESH_MS = 6 * 60 * 60 * 1000;
/** Each browser waits between one and three times this long, so that a crowd spreads out. */
const DELAY_MS = 1500;
/** A whole class may open the site, or start a daily, in the same second. */
const CROWD_DELAY_MS = 15_000;
const CHECKED = "checked";

/** The device's own note sits among the games' stores, and is cleared with them. */
const device = storeOf("device");

/** Caches the app, and fetches the player's open games and spare boards. A visitor turns guest. */
export async function prepare() {
  await cacheApp();
  const asked = Date.now();
  const games = await api("POST", "offline-games/");
  if (!playerId) return;
  // The server has just answered this player, so the browser is theirs.
  await notePlayer(playerId);
  replaceKept(games, playerId, asked);
  device.set(CHECKED, { at: asked, wanted: wanted() });
}

/** Prepares after a while, with no request unless something is out of date. */
export function prepareSoon(inCrowd = false) {
  if (!supported || !playerId) return;
  forgetOthers(playerId);
  const isSuited = () => device.get(CHECKED)?.wanted === wanted();
  const isFresh = () => isSuited() && Math.abs(Date.now() - device.get(CHECKED).at) < FRESH_MS;
  const delay = inCrowd || isSuited() ? CROWD_DELAY_MS : DELAY_MS;
  // After a failure the next page tries again.
  const run = () => (isFresh() ? cacheApp() : prepare()).catch(() => null);
  setTimeout(run, delay * (1 + 2 * Math.random()));
}

/** Signing in, or another language or setting, leaves a prepared browser with the wrong games. */
export function keepSuited() {
  const checked = device.get(CHECKED);
  if (checked && checked.wanted !== wanted()) prepareSoon();
}

/** Has the next page that comes from the server fetch the games again. */
export function expire() {
  device.remove(CHECKED);
}

/** Safari clears a site's storage after seven idle days. Firefox asks the player about this. */
export function askToPersist() {
  if (!supported || device.get("persist")) return;
  device.set("persist", true);
  navigator.storage?.persist?.().catch(() => null);
}

/** @param {Game} game One that is being played online. */
export function follow(game) {
  if (!supported || !playerId) return;
  // The worker knows of no player if this page has just made a guest.
  if (!document.querySelector("[name=player-id]")) notePlayer(playerId).catch(() => null);
  if (readJson("attempt")?.mode === "offline") expire();
  keepInStep(game, playerId);
  const played = () => prepareSoon(Boolean(game.attempt.date));
  // A page with no worker loads this module only at its first move.
  if (!navigator.serviceWorker.controller) played();
  else document.addEventListener("game:change", played, { once: true });
  document.addEventListener("game:over", askToPersist);
}

/** What the kept games depend on. */
function wanted() {
  return JSON.stringify([playerId, document.documentElement.lang, readJson("preferences")]);
}
