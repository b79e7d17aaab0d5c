/** Counts down to the next dailies, from the server's clock, since the device's may be wrong. */

import { find, html, setText } from "../lib/dom.js";

const MINUTE_MS = 60_000;

const countdown = find(document, "#countdown");
const deadline = Date.now() + Number(countdown.dataset.msLeft);

function tick() {
  const left = deadline - Date.now();
  if (left <= 0) {
    countdown.replaceChildren(html("a", { href: "/" }, "New puzzles are out"));
    return;
  }
  const minutes = Math.ceil(left / MINUTE_MS);
  const hours = Math.floor(minutes / 60);
  setText(countdown, `New puzzles in ${hours ? `${hours} h ` : ""}${minutes % 60} min`);
  // A sleeping device stops timers, so a short one catches up soon after it wakes.
  setTimeout(tick, 1000);
}

tick();
