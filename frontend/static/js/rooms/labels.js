/**
 * What the room page says.
 *
 * @import { Choices, Entry, Room } from "./room.js"
 */

import { gettext, ngettext, pgettext } from "../lib/i18n.js";
import { formatDuration } from "../lib/time.js";
import { sizesOf } from "./elements.js";
import { placeOf } from "./room.js";

const ORDINALS = [
  pgettext("place", "1st"),
  pgettext("place", "2nd"),
  pgettext("place", "3rd"),
  pgettext("place", "4th"),
  pgettext("place", "5th"),
  pgettext("place", "6th"),
  pgettext("place", "7th"),
  pgettext("place", "8th"),
];
/** @type {Record<string, string>} */
const GRADES = {
  easy: pgettext("difficulty", "easy"),
  medium: pgettext("difficulty", "medium"),
  hard: pgettext("difficulty", "hard"),
  expert: pgettext("difficulty", "expert"),
};
const ENDINGS = {
  solved: gettext("Solved"),
  resigned: gettext("Resigned"),
  timed_out: gettext("Out of time"),
  removed: gettext("Removed"),
  absent: gettext("Absent"),
};

/** @param {number} place From 1 to 8. */
export function ordinal(place) {
  return ORDINALS[place - 1];
}

/** @param {Entry} entry */
export function nameOf({ display_name, is_you }) {
  return is_you ? gettext("You") : display_name;
}

/** @param {Choices} choices */
export function sizeAndGrade({ size, difficulty }) {
  return gettext("%(size)s %(difficulty)s", {
    size: size.replace("x", "×"),
    difficulty: GRADES[difficulty] ?? difficulty,
  });
}

/** @param {Choices & {rated: boolean}} choices */
export function titleOf({ kind, genre, rated }) {
  const title = { genre: sizesOf(genre).dataset.title ?? genre };
  if (kind === "coop") return gettext("%(genre)s co-op", title);
  return rated ? gettext("%(genre)s rated race", title) : gettext("%(genre)s race", title);
}

/** @param {Choices & {rated: boolean}} choices */
export function summaryOf(choices) {
  return `${titleOf(choices)} · ${sizeAndGrade(choices)}`;
}

/** @param {number} ms */
export function timeLeft(ms) {
  return ms > 60_000
    ? ngettext("%(count)s min left", "%(count)s min left", Math.ceil(ms / 60_000))
    : gettext("%(time)s left", { time: formatDuration(ms) });
}

/**
 * How a racer stands, in a few words.
 * @param {Room} room
 * @param {Entry} entry
 */
export function standing(room, entry) {
  const place = placeOf(room, entry);
  if (place) return `${ordinal(place)} · ${formatDuration(entry.solve_ms ?? 0)}`;
  if (!entry.counted) return gettext("Second board");
  if (room.game?.deleted_seats.includes(entry.seat)) return pgettext("player", "Left");
  if (entry.status === "playing")
    return gettext("%(percent)s%%", { percent: Math.round(100 * entry.progress) });
  return ENDINGS[entry.status];
}
