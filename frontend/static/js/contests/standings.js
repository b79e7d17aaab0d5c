/**
 * Draws the standings, on the markup of `contests/_standings.html`.
 *
 * @import { Report } from "./feed.js"
 * @typedef {Components.Schemas.ContestRow} Row
 */

import { find, html, setText } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { formatDuration } from "../lib/time.js";

let drawn = "";

/**
 * @param {Report} report
 * @param {Row[]} rows Those of the report that are to be shown.
 */
export function drawStandings(report, rows) {
  const table = find(document, ".standings", HTMLTableElement);
  setText(find(document, "[data-part=standings-note]"), noteOn(report, rows));
  const state = JSON.stringify([rows, report.void, report.you?.entrant, report.you?.extra_minutes]);
  if (state === drawn) return;
  drawn = state;
  table.hidden = !rows.length;
  for (const heading of table.querySelectorAll("[data-number]")) {
    heading.classList.toggle(
      "void",
      report.void.includes(Number(heading.getAttribute("data-number"))),
    );
  }
  table.tBodies[0].replaceChildren(...rows.map((row) => rowOf(row, report)));
}

/**
 * @param {Report} report
 * @param {Row[]} rows
 */
function noteOn({ state, hidden, started, standings }, rows) {
  if (state === "upcoming" || state === "cancelled") return "";
  if (!started)
    return state === "open" ? gettext("Nobody has started yet.") : gettext("Nobody took part.");
  if (hidden && rows.length) return gettext("Only organisers see this until the close.");
  if (hidden) {
    return ngettext(
      "%(count)s player has started. The standings are hidden until the close.",
      "%(count)s players have started. The standings are hidden until the close.",
      started,
    );
  }
  if (!standings.length || started <= standings.length) return "";
  return gettext("These are the first %(shown)s of %(started)s.", {
    shown: standings.length,
    started,
  });
}

/**
 * @param {Row} row
 * @param {Report} report
 */
function rowOf(row, report) {
  const own = row.entrant === report.you?.entrant ? report.you : null;
  const isPodium = row.place && row.place <= 3 && row.points;
  const splits = row.times_ms.map((ms, index) =>
    html(
      "td",
      { class: `number split${report.void.includes(index + 1) ? " void" : ""}` },
      clock(ms),
    ),
  );
  return html(
    "tr",
    { class: Boolean(own) && "mine" },
    html(
      "td",
      {},
      html("span", { class: isPodium ? "rank podium" : "rank" }, String(row.place ?? "–")),
    ),
    html("th", { class: "name", scope: "row" }, ...nameOf(own ?? row)),
    ...splits,
    html("td", { class: "number points" }, String(row.points)),
    html("td", { class: "number" }, clock(row.time_ms)),
  );
}

/** @param {Row} row */
function nameOf({ name, account, deleted, unofficial, extra_minutes }) {
  const nameless = deleted ? gettext("Deleted player") : gettext("Anonymous");
  const remarks = [
    account && account !== name && `@${account}`,
    unofficial && gettext("unofficial"),
    extra_minutes && gettext("+%(minutes)s min", { minutes: extra_minutes }),
  ];
  return [
    name ? html("bdi", {}, name) : html("i", {}, nameless),
    ...remarks.flatMap((remark) => (remark ? [" ", html("small", {}, remark)] : [])),
  ];
}

/** @param {number | null} ms */
function clock(ms) {
  return ms === null ? "" : formatDuration(ms);
}
