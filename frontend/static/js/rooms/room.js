/**
 * A room as the API gives it, and what follows from one.
 *
 * @typedef {Components.Schemas.Room} Room
 * @typedef {Components.Schemas.Game} RoomGame
 * @typedef {Components.Schemas.Member} Member
 * @typedef {Components.Schemas.GameEntry} Entry
 * @typedef {Pick<Room, "kind" | "genre" | "size" | "difficulty">} Choices
 */

import { gettext } from "../lib/i18n.js";

export const SEATS = 8;

/** @param {Room} room */
export function isRunning({ state }) {
  return state === "countdown" || state === "playing";
}

/** @param {Room} room */
export function ownEntry({ game }) {
  return game?.entries.find((entry) => entry.is_you);
}

/**
 * The entries that the page lists, by seat. A second board that signing in left is hidden, unless
 * it has a place or a rating. A racer who has deleted their account gets a nameless entry.
 * @param {Room} room
 * @returns {Entry[]}
 */
export function listedEntries({ game }) {
  if (game?.kind !== "race") return game?.entries ?? [];
  const real = game.entries.filter((each) => each.counted || each.rated || each.solve_ms !== null);
  const deleted = game.deleted_seats.map((seat) => ({
    seat,
    name: "",
    display_name: gettext("Deleted player"),
    is_you: false,
    counted: true,
    status: /** @type {const} */ ("resigned"),
    progress: 0,
    solve_ms: null,
    marks: null,
    seq: null,
    moves: null,
    rated: false,
    rating: null,
    rating_change: null,
  }));
  return [...real, ...deleted].sort((one, other) => one.seat - other.seat);
}

/**
 * A racer who was absent can still play, for as long as the race goes on.
 * @param {Room} room
 */
export function isPlaying(room) {
  const status = ownEntry(room)?.status;
  return room.state === "playing" && (status === "playing" || status === "absent");
}

/**
 * Whether the host has to wait for the end of the race to remove a member.
 * @param {Room} room
 * @param {Member} member
 */
export function isProtected(room, { seat }) {
  const entry = room.game?.entries.find((each) => each.seat === seat);
  const isRacing = isRunning(room) && room.game?.kind === "race" && entry?.status === "playing";
  return isRacing && (room.quick || entry.rated);
}

/** @param {Room} room */
export function everyone({ players, spectators }) {
  return [...players, ...spectators];
}

/**
 * @param {Room} room
 * @param {Entry} entry
 */
export function placeOf({ standings }, { seat }) {
  return standings.find((finisher) => finisher.seat === seat)?.place;
}

/**
 * Whether a quick match is still gathering its two players.
 * @param {Room} room
 */
export function isPairing({ quick, state }) {
  return quick && state === "lobby";
}
