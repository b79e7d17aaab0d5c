/**
 * The games that can be opened with no network. Each is one value in its attempt's store, beside
 * the queued moves, and so goes when the game ends.
 *
 * @import { Attempt } from "../game/attempt.js"
 * @import { Game } from "../game/game.js"
 *
 * @typedef {object} KeptGame
 * @property {Attempt} attempt Its marks may hold queued moves, which do no harm made twice.
 * @property {string} label
 * @property {string} player
 * @property {Record<string, any>} preferences
 * @property {number} at When it was kept, by this device's clock.
 */

import { SAVED } from "../game/move-log.js";
import { attemptsHolding } from "../game/storage.js";
import { find, readJson } from "../lib/dom.js";
import { holdsUnsent, storeOf } from "./device.js";

const KEPT = "kept";

/** @param {string} player */
export function keptGames(player) {
  return allKept()
    .filter((game) => game.player === player)
    .sort((one, other) => other.at - one.at);
}

/** @param {KeptGame} game Whether it is a spare board that has not been opened. */
export function isSpare({ attempt }) {
  return attempt.mode === "offline";
}

/**
 * Keeps a game as it stands after each change, until it ends.
 * @param {Game} game
 * @param {string} player
 */
export function keepInStep(game, player) {
  const root = find(document, ".game");
  const label = find(root, ".game-title p").textContent ?? "";
  const store = storeOf(game.attempt.id);
  const save = () => {
    const { attempt, marks, elapsed } = game;
    // Without this mark the store has been cleared, as by signing out in another tab.
    if (attempt.closed || !store.get("opened")) return;
    const seq = Math.max(attempt.seq, store.get(SAVED)?.seq ?? 0);
    const mode = attempt.mode === "offline" ? "free" : attempt.mode;
    keep({ ...attempt, mode, marks: [...marks], seq, elapsed_ms: elapsed }, label, player);
  };
  root.addEventListener("game:change", save);
  document.addEventListener("visibilitychange", save);
  addEventListener("pagehide", save);
  save();
}

/**
 * Takes the server's list of a player's games, except where this device knows better.
 * @param {Components.Schemas.OfflineGame[]} games
 * @param {string} player
 * @param {number} asked When the list was asked for.
 */
export function replaceKept(games, player, asked) {
  forgetOthers(player);
  const ahead = new Set();
  for (const { attempt, at } of allKept()) {
    const store = storeOf(attempt.id);
    if (at >= asked || holdsUnsent(store)) ahead.add(attempt.id);
    else store.remove(KEPT);
  }
  for (const { attempt, name } of games) if (!ahead.has(attempt.id)) keep(attempt, name, player);
}

/** @param {string} player Others' queued moves stay, for their own next sign-in. */
export function forgetOthers(player) {
  for (const game of allKept()) if (game.player !== player) storeOf(game.attempt.id).remove(KEPT);
}

/**
 * The attempt as it stands now. A casual game was paused when it was left, and others ran on.
 * @param {KeptGame} game
 * @returns {Attempt}
 */
export function resumed({ attempt, at }) {
  if (attempt.can_pause) return { ...attempt, paused: true };
  return { ...attempt, elapsed_ms: attempt.elapsed_ms + Math.max(Date.now() - at, 0) };
}

/**
 * @param {Attempt} attempt
 * @param {string} label
 * @param {string} player
 */
function keep(attempt, label, player) {
  const preferences = readJson("preferences");
  storeOf(attempt.id).set(KEPT, { attempt, label, player, preferences, at: Date.now() });
}

/** @returns {KeptGame[]} */
function allKept() {
  const games = [...attemptsHolding(KEPT)].map((id) => storeOf(id).get(KEPT));
  return games.filter((game) => game?.attempt);
}
