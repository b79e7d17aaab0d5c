/**
 * Tells of what happens in the room, since a player's eyes are on their own board.
 *
 * @import { Room } from "./room.js"
 * @import { Frame } from "./socket.js"
 */

import { html, readJson } from "../lib/dom.js";
import { tell } from "./parts.js";
import { everyone, ownEntry } from "./room.js";
import { ordinal } from "./words.js";

/** @type {Record<string, [string, string]>} */
const REACTIONS = readJson("reactions");

/**
 * @param {Room} room
 * @param {Frame} frame
 */
export function tellReaction(room, { member, reaction }) {
  const sender = everyone(room).find(({ id }) => id === member);
  const [picture, words] = REACTIONS[reaction];
  if (sender) tell(html("span", { "aria-hidden": "true" }, picture), ` ${sender.name}: ${words}`);
}

/**
 * @param {Room} before
 * @param {Room} room
 */
export function tellChanges(before, room) {
  const known = new Set(everyone(before).map(({ id }) => id));
  for (const { id, name } of everyone(room)) if (!known.has(id)) tell(`${name} has joined.`);
  if (room.you?.is_host && !before.you?.is_host) tell("You are now the host.");
  if (room.game?.number !== before.game?.number) return;
  for (const { name, place, seat } of room.standings.slice(before.standings.length)) {
    if (seat !== ownEntry(room)?.seat) tell(`${name} has finished ${ordinal(place)}.`);
  }
}
