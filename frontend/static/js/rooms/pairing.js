/**
 * @import { Link } from "./link.js"
 * @import { Room } from "./room.js"
 */

import { api, explain } from "../lib/api.js";
import { isPairing } from "./room.js";

const ARRIVE_WITHIN_MS = 15_000;

/**
 * The page that looks for another opponent in this room's genre.
 * @param {Room} room
 */
export function searchAddress({ game, genre }) {
  return `/rooms/?search=${game?.genre ?? genre}`;
}

/**
 * Leaves the room, so that nobody there waits for this player, and goes to a search.
 * @param {Link} link
 * @param {string} address
 */
export async function searchAgain(link, address) {
  link.end();
  // If this is lost, the player soon counts as away, and a quick match never starts without them.
  await api("POST", `${link.path}leave/`, {}).catch(explain);
  location.replace(address);
}

/** Starts a quick match once both players are there, and gives up on one who does not come. */
export class Pairing {
  #timer = 0;
  #link;
  #start;

  /**
   * @param {Link} link
   * @param {() => void} start
   */
  constructor(link, start) {
    this.#link = link;
    this.#start = start;
  }

  /** @param {Room} room */
  show(room) {
    const bothHere = room.players.filter(({ presence }) => presence === "online").length > 1;
    if (!isPairing(room) || bothHere) this.stop();
    else if (room.players.length < 2) this.#giveUp(room);
    else this.#timer ||= setTimeout(() => this.#giveUp(room), ARRIVE_WITHIN_MS);
    if (isPairing(room) && bothHere && room.you?.is_host) this.#start();
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  /** @param {Room} room */
  #giveUp(room) {
    this.stop();
    // Without a connection the opponent may well be there, and no other page would load.
    if (!this.#link.lost) searchAgain(this.#link, `${searchAddress(room)}&missed`);
  }
}
