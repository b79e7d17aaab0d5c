/** Puts the offline app in the service worker's cache. */

import { APP, CACHE } from "./device.js";

/** The app changes with the release, which is in every static address, and with the language. */
const EDITION = `${import.meta.url} ${document.documentElement.lang}`;

/** Does nothing if this edition is there. Until the new one is whole, the old one stays. */
export async function cacheApp() {
  // The browser's copy of the worker lasts a day, or each page would ask for it again.
  await navigator.serviceWorker.register("/service-worker.js", { updateViaCache: "all" });
  await navigator.serviceWorker.ready;
  await navigator.locks.request(CACHE, async () => {
    const cache = await caches.open(CACHE);
    if ((await cache.match(APP))?.headers.get("X-Edition") === EDITION) return;
    const response = await fetch(`${APP}${document.documentElement.lang}/`);
    if (!response.ok) throw new Error(`The offline app answered ${response.status}`);
    const markup = await response.text();
    const files = filesOf(markup);
    // Most come from the browser's own cache, with no request.
    await cache.addAll([...files]);
    const headers = new Headers(response.headers);
    for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
    headers.set("X-Edition", EDITION);
    await cache.put(APP, new Response(markup, { headers }));
    for (const request of await cache.keys()) {
      const { pathname } = new URL(request.url);
      if (!pathname.startsWith("/offline/") && !files.has(request.url)) await cache.delete(request);
    }
  });
}

/** @param {string} markup */
function filesOf(markup) {
  const page = new DOMParser().parseFromString(markup, "text/html");
  const linked = [...page.querySelectorAll("script[src], [rel=stylesheet], [rel=preload]")];
  /** @type {string[]} */
  const paths = [
    ...linked.map((element) => element.getAttribute("src") ?? element.getAttribute("href")),
    ...JSON.parse(page.getElementById("files")?.textContent ?? "[]"),
  ];
  return new Set(paths.map((path) => new URL(path, location.origin).href));
}
