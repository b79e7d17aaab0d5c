/**
 * A room as the API gives it, and what follows from one.
 *
 * @import { Grid, Marks } from "../board/notation.js"
 *
 * @typedef {{kind: "race" | "coop", genre: string, size: string, difficulty: string}} Choices
 *
 * @typedef {object} Member
 * @property {number} id
 * @property {string} name
 * @property {number | null} seat
 * @property {boolean} is_host
 * @property {boolean} is_guest
 * @property {"joined" | "online" | "away"} presence
 *
 * @typedef {object} Entry
 * @property {number} seat
 * @property {string} name
 * @property {boolean} is_you
 * @property {"playing" | "solved" | "resigned" | "timed_out" | "removed" | "absent"} status
 * @property {boolean} rated
 * @property {number} progress
 * @property {number | null} solve_ms
 * @property {Marks | null} marks
 * @property {number | null} seq
 * @property {number | null} moves
 * @property {number | null} rating
 * @property {number | null} rating_change
 *
 * @typedef {object} GameFacts
 * @property {number} number
 * @property {boolean} rated
 * @property {string} started_at
 * @property {string | null} closes_at
 * @property {Grid | null} grid
 * @property {string[] | null} authors
 * @property {Entry[]} entries
 *
 * @typedef {object} RoomFacts
 * @property {string} code
 * @property {"lobby" | "countdown" | "playing" | "finished" | "closed"} state
 * @property {boolean} own_puzzle
 * @property {boolean} quick
 * @property {boolean} rated Whether the next game would be.
 * @property {string} now
 * @property {Member | null} you
 * @property {string | null} attempt
 * @property {Member[]} players
 * @property {Member[]} spectators
 * @property {RoomGame | null} game
 * @property {{place: number, seat: number, name: string}[]} standings
 *
 * @typedef {Choices & GameFacts} RoomGame
 * @typedef {Choices & RoomFacts} Room
 */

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
