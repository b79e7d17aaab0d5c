/** The view for a projector: the clock, and as much of the standings as fits, a page at a time. */

import { find, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { Feed } from "./feed.js";
import { drawStandings } from "./standings.js";

const PAGE_MS = 8000;
const FEWEST_ROWS = 5;

const root = find(document, ".projector");
const { contest = "", opensAt = "" } = root.dataset;
const part = (/** @type {string} */ name) => find(root, `[data-part=${name}]`);
const shownAt = Date.now();

/** @param {Feed} feed */
function draw(feed) {
  const { report } = feed;
  const stages = {
    upcoming: [gettext("Opens in"), feed.countdown(opensAt)],
    open: report.in_extra_time
      ? [gettext("Waiting for extra time to end"), ""]
      : [gettext("Closes in"), feed.countdown(report.closes_at)],
    closed: [gettext("Final results"), ""],
    cancelled: [gettext("This contest was cancelled."), ""],
  };
  const [stage, clock] = stages[report.state];
  setText(part("stage"), stage);
  setText(part("countdown"), clock);
  part("offline").hidden = !feed.lost;
  // An organiser is sent hidden standings and who has extra time, which the room must not see.
  const rows = report.hidden ? [] : report.standings;
  root.classList.toggle("clock-only", !rows.length);
  const size = rowsThatFit();
  const page = Math.floor((Date.now() - shownAt) / PAGE_MS) % Math.ceil(rows.length / size || 1);
  const shown = rows.slice(page * size, (page + 1) * size);
  drawStandings(
    { ...report, you: null },
    shown.map((row) => ({ ...row, extra_minutes: null })),
  );
}

function rowsThatFit() {
  const row = root.querySelector("tbody tr")?.getBoundingClientRect();
  if (!row?.height) return FEWEST_ROWS;
  return Math.max(Math.floor((innerHeight - row.top - scrollY) / row.height - 0.5), FEWEST_ROWS);
}

new Feed(contest, draw, true);
