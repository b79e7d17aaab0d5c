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
 * @property {"joined" | "online" | "away"} presence
 *
 * @typedef {object} Entry
 * @property {number} seat
 * @property {string} name
 * @property {boolean} is_you
 * @property {"playing" | "solved" | "resigned" | "timed_out"} status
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

/** @param {Room} room */
export function isRunning({ state }) {
  return state === "countdown" || state === "playing";
}

/** @param {Room} room */
export function ownEntry({ game }) {
  return game?.entries.find((entry) => entry.is_you);
}

/** @param {Room} room */
export function isPlaying(room) {
  return room.state === "playing" && ownEntry(room)?.status === "playing";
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
