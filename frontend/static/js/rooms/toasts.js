/**
 * Tells of what happens in the room, since a player's eyes are on their own board.
 *
 * @import { NumberedMove } from "../game/move-log.js"
 * @import { Frame } from "./connection.js"
 * @import { Room } from "./room.js"
 */

import { BLANK } from "../board/notation.js";
import { find } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { named, toast } from "./elements.js";
import { ordinal } from "./labels.js";
import { everyone, ownEntry } from "./room.js";

/** Fewer marks than this can vanish without anyone wondering why. */
const MANY_MARKS = 4;

/**
 * @param {Room} room
 * @param {Frame} frame
 */
export function announceReaction(room, { member, reaction }) {
  const sender = everyone(room).find(({ id }) => id === member);
  const button = find(document, `[data-reaction="${reaction}"]`);
  const picture = find(button, "svg", SVGElement).cloneNode(true);
  if (sender)
    toast(
      picture,
      gettext("%(name)s: %(reaction)s", { ...named(sender), reaction: button.ariaLabel ?? "" }),
    );
}

/**
 * Explains the changes to a shared board that come as a surprise.
 * @param {Room} room
 * @param {NumberedMove[]} moves
 */
export function announceMoves({ game }, moves) {
  for (const { seat, kind, cells } of moves) {
    const mover = game?.entries.find((entry) => entry.seat === seat);
    if (!mover || mover.is_you) continue;
    if (kind === "hint") toast(gettext("%(name)s took a hint.", named(mover)));
    else if (cells.length >= MANY_MARKS && cells.every(([, , mark]) => mark === BLANK)) {
      toast(
        ngettext(
          "%(name)s erased %(count)s mark.",
          "%(name)s erased %(count)s marks.",
          cells.length,
          named(mover),
        ),
      );
    }
  }
}

/**
 * @param {Room} before
 * @param {Room} room
 */
export function announceChanges(before, room) {
  for (const { name } of namesOnlyIn(room, before))
    toast(gettext("%(name)s has joined.", { name }));
  for (const { name } of namesOnlyIn(before, room)) toast(gettext("%(name)s has left.", { name }));
  if (room.you?.is_host && !before.you?.is_host) toast(gettext("You are now the host."));
  if (room.game?.number !== before.game?.number) return;
  const [was, is] = [ownEntry(before), ownEntry(room)];
  if (was?.status === "absent" && is?.status === "playing" && room.game?.rated) {
    toast(gettext("You came late, so this race is not rated for you."));
  } else if (before.game?.rated && !room.game?.rated) {
    toast(gettext("Too few signed-in players came, so this race is not rated."));
  }
  for (const finisher of room.standings.slice(before.standings.length)) {
    if (finisher.seat !== ownEntry(room)?.seat)
      toast(
        gettext("%(name)s has finished %(place)s.", {
          ...named(finisher),
          place: ordinal(finisher.place),
        }),
      );
  }
}

/**
 * @param {Room} room
 * @param {Room} other
 */
function namesOnlyIn(room, other) {
  const known = new Set(everyone(other).map(({ id }) => id));
  return everyone(room)
    .filter(({ id }) => !known.has(id))
    .map(named);
}
