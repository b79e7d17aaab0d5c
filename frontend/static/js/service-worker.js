/**
 * Answers for a server that cannot be reached, from the cache that `offline/app-cache.js` fills.
 * The network always comes first, so a release's pages never meet another's scripts. It holds
 * nothing of any release, and the names below must stay as they are in `offline/device.js`.
 */

const CACHE = "shaka";
const APP = "/offline/app/";
const PLAYER = "/offline/player/";

/** What a proxy answers while the server behind it is down. */
const GATEWAY_ERRORS = [502, 504];
/** A weak signal may never fail a request, so the cache steps in after this long. */
const PATIENCE_MS = 10_000;

/** @type {any} The types of a worker's scope cannot be loaded beside a window's. */
const worker = self;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (/** @type {any} */ event) => {
  event.waitUntil(worker.clients.claim());
});

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { method, mode, url } = event.request;
  const { pathname } = new URL(url);
  if (method !== "GET" || pathname.startsWith("/api/")) return;
  if (mode === "navigate") event.respondWith(page(event.request));
  else if (/^\/(static|i18n)\//.test(pathname)) event.respondWith(file(event.request));
});

/** @param {Request} request */
function page(request) {
  const answer = fetch(request).then(notePlayer);
  // Some of the desk's pages are slow, and none is for playing.
  if (new URL(request.url).pathname.startsWith("/admin/")) return answer;
  return orKept(answer, APP, ({ status }) => !GATEWAY_ERRORS.includes(status));
}

/** @param {Request} request After an upgrade, only the cache has the kept app's files. */
function file(request) {
  return orKept(fetch(request), request.url, ({ ok }) => ok);
}

/**
 * @param {Promise<Response>} answer
 * @param {string} key
 * @param {(response: Response) => boolean} isGood
 */
async function orKept(answer, key, isGood) {
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([answer, late]).catch(() => null);
  if (response instanceof Response && isGood(response)) return response;
  return (await caches.match(key, { cacheName: CACHE, ignoreVary: true })) ?? answer;
}

/**
 * Every page names its player, or nobody. The app shows only that player's games.
 * @param {Response} response
 */
async function notePlayer(response) {
  if (response.ok && response.headers.get("Content-Type")?.startsWith("text/html")) {
    const player = new Response(response.headers.get("X-Player-Id") ?? "");
    // The page need not wait for this, and a full disk must not cost it.
    caches
      .open(CACHE)
      .then((cache) => cache.put(PLAYER, player))
      .catch(() => null);
  }
  return response;
}
