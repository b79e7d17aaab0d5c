/**
 * Keeps each element that has an id and `data-live` equal to the server's, by fetching the page
 * again for as long as one of them has `data-busy`.
 */

import { wait } from "../js/lib/time.js";

const PAUSE_MS = 1500;

/** What the server last sent for each id. The page's own copy changes as its boards are drawn. */
const sent = new Map();

async function refresh() {
  const response = await fetch(location.href, { cache: "no-store" }).catch(() => null);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const shown of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(shown.id);
    // Having been signed out, say, there is nothing more to wait for.
    if (!fresh) shown.removeAttribute("data-busy");
    else if (fresh.outerHTML !== sent.get(shown.id)) replace(shown, fresh);
  }
}

/**
 * @param {Element} shown
 * @param {HTMLElement} fresh
 */
function replace(shown, fresh) {
  const focused = shown.querySelector("a:focus")?.getAttribute("href");
  sent.set(shown.id, fresh.outerHTML);
  shown.replaceWith(fresh);
  [...fresh.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus();
}

async function follow() {
  while (document.querySelector("[data-live][data-busy]")) {
    await wait(PAUSE_MS);
    if (!document.hidden) await refresh();
  }
}

follow();
