/**
 * What the room page says.
 *
 * @import { Choices, Entry, Room } from "./room.js"
 */

import { formatDuration } from "../lib/time.js";
import { sizesOf } from "./elements.js";
import { placeOf } from "./room.js";

const KINDS = { race: "Race", coop: "Co-op" };
const ENDINGS = {
  solved: "Solved",
  resigned: "Resigned",
  timed_out: "Out of time",
  removed: "Removed",
  absent: "Absent",
};

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} place From 1 to 8. */
export function ordinal(place) {
  return `${place}${["st", "nd", "rd"][place - 1] ?? "th"}`;
}

/** @param {Entry} entry */
export function nameOf({ name, is_you }) {
  return is_you ? "You" : name;
}

/** @param {Choices} choices */
export function sizeAndGrade({ size, difficulty }) {
  return `${size.replace("x", "×")} ${difficulty}`;
}

/** @param {Choices & {rated: boolean}} choices */
export function titleOf({ kind, genre, rated }) {
  return `${sizesOf(genre).dataset.title} ${rated ? "rated " : ""}${KINDS[kind].toLowerCase()}`;
}

/** @param {Choices & {rated: boolean}} choices */
export function summaryOf(choices) {
  return `${titleOf(choices)} · ${sizeAndGrade(choices)}`;
}

/** @param {number} ms */
export function timeLeft(ms) {
  return ms > 60_000 ? `${Math.ceil(ms / 60_000)} min left` : `${formatDuration(ms)} left`;
}

/**
 * How a racer stands, in a few words.
 * @param {Room} room
 * @param {Entry} entry
 */
export function standing(room, entry) {
  const place = placeOf(room, entry);
  if (place) return `${ordinal(place)} · ${formatDuration(entry.solve_ms ?? 0)}`;
  if (entry.status === "playing") return `${Math.round(100 * entry.progress)}%`;
  return ENDINGS[entry.status];
}

/** @param {Entry} entry */
export function ratingOf({ rating, rating_change: change }) {
  if (change === null) return "";
  return `Rating ${rating} (${change < 0 ? "−" : "+"}${Math.abs(change)})`;
}
