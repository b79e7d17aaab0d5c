/** Whose games this browser holds, and clearing it of them. */

import { attemptsHolding, FINISHED, localStorageIfAllowed, MOVE, Store } from "../game/storage.js";

// `service-worker.js` has these three names too.
export const CACHE = "shaka";
export const APP = "/offline/app/";
const PLAYER = "/offline/player/";

/** Browsers offer no service worker over plain HTTP, nor in some private windows. */
export const supported = "serviceWorker" in navigator && "caches" in globalThis;

/** The player of the last page that came from the server. Empty if it was a visitor's. */
export async function lastPlayer() {
  return (await (await caches.match(PLAYER, { cacheName: CACHE }))?.text()) ?? "";
}

/** @param {string} player The worker notes this itself, except on the page that makes a guest. */
export async function notePlayer(player) {
  await (await caches.open(CACHE)).put(PLAYER, new Response(player));
}

/** @param {string} id An attempt's. */
export function storeOf(id) {
  return new Store(id, localStorageIfAllowed());
}

/** @param {Store} store Whether it has moves or a solve for the server. A pause is no loss. */
export function holdsUnsent(store) {
  const isMove = (/** @type {string} */ name) => name.startsWith(MOVE) && !store.get(name)?.clock;
  return store.names().some((name) => name === FINISHED || isMove(name));
}

export function hasUnsent() {
  return [...attemptsHolding("")].map(storeOf).some(holdsUnsent);
}

/** Removes all that a player has left here. The app itself is nobody's, and stays. */
export async function clearDevice() {
  const storage = localStorageIfAllowed();
  for (const area of storage ? [storage, sessionStorage] : []) {
    for (const key of Object.keys(area)) if (key.startsWith("shaka:")) area.removeItem(key);
  }
  if (supported) await notePlayer("").catch(() => null);
}
