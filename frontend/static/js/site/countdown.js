/** Counts down to the next dailies, from the server's clock, since the device's may be wrong. */

import { find, html, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

const MINUTE_MS = 60_000;

const countdown = find(document, "#countdown");
const deadline = Date.now() + Number(countdown.dataset.msLeft);

function tick() {
  const left = deadline - Date.now();
  if (left <= 0) {
    countdown.replaceChildren(html("a", { href: "/" }, gettext("New puzzles are out")));
    return;
  }
  const minutes = Math.ceil(left / MINUTE_MS);
  const hours = Math.floor(minutes / 60);
  const time = { hours, minutes: minutes % 60 };
  setText(
    countdown,
    hours
      ? gettext("New puzzles in %(hours)s h %(minutes)s min", time)
      : gettext("New puzzles in %(minutes)s min", time),
  );
  // A sleeping device stops timers, so a short one catches up soon after it wakes.
  setTimeout(tick, 1000);
}

tick();
