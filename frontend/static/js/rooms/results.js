/**
 * How the room's game stands or has ended: the headline, the status and the puzzle's links.
 *
 * @import { Attempt } from "../game/attempt.js"
 * @import { Room, RoomGame } from "./room.js"
 */

import { serverFor } from "../game/attempt.js";
import { explain } from "../lib/api.js";
import { setLink } from "../lib/dom.js";
import { gettext, joinSentences } from "../lib/i18n.js";
import { formatDuration } from "../lib/time.js";
import { named, part, reveal, write } from "./elements.js";
import { ordinal } from "./labels.js";
import { everyone, isPairing, isPlaying, isRunning, ownEntry, placeOf, SEATS } from "./room.js";

/**
 * What the next game means for the viewer's rating, which is said before it starts.
 * @param {Room} room
 */
export function stakes(room) {
  if (isRunning(room) || !room.rated || !room.you?.seat) return "";
  if (room.you.is_guest)
    return gettext("The next race will be rated only for those who are signed in.");
  return room.game ? gettext("The next race will be rated.") : gettext("This race will be rated.");
}

/** @param {Room} room */
export function headline(room) {
  const { game, standings } = room;
  if (isPairing(room)) return gettext("Opponent found");
  if (!game) return room.kind === "race" ? gettext("Ready to race?") : gettext("Solve it together");
  if (game.kind === "coop") return coopHeadline(room, game);
  const [winner] = standings;
  if (!winner) return isRunning(room) ? gettext("The race is on") : gettext("Nobody finished");
  return winner.seat === ownEntry(room)?.seat
    ? gettext("You won")
    : gettext("%(name)s won", named(winner));
}

/** @param {Room} room */
export function status(room) {
  return joinSentences([outcome(room), nextStep(room)]);
}

/**
 * @param {Room} room
 * @param {RoomGame} game
 */
function coopHeadline(room, game) {
  if (isRunning(room)) return gettext("Solving together");
  return game.entries.some((entry) => entry.status === "solved")
    ? gettext("Well done, all")
    : gettext("Given up");
}

/** @param {Room} room */
function outcome(room) {
  const own = ownEntry(room);
  const solver = room.game?.kind === "coop" && room.game.entries.find((each) => each.solve_ms);
  if (solver) return gettext("Solved in %(time)s.", { time: formatDuration(solver.solve_ms ?? 0) });
  if (!own || own.status === "playing" || room.game?.kind === "coop") return "";
  if (own.status === "resigned") return gettext("You resigned.");
  if (own.status === "removed") return gettext("You were removed from this race.");
  if (own.status === "absent")
    return gettext("You missed this race, so it does not count for you.");
  if (own.status === "timed_out") return gettext("Time ran out.");
  const place = ordinal(placeOf(room, own) ?? 1);
  // Translators: The place is an ordinal, such as "2nd".
  return gettext("Solved in %(time)s, in %(place)s place.", {
    time: formatDuration(own.solve_ms ?? 0),
    place,
  });
}

/** @param {Room} room */
function nextStep(room) {
  if (isPlaying(room)) return gettext("The clock is running.");
  if (isRunning(room) && ownEntry(room)) return gettext("The others are still at it.");
  if (!room.you?.seat && room.players.length >= SEATS) {
    return gettext("All eight seats are taken. You are watching until one is free.");
  }
  if (isRunning(room)) return gettext("You are watching this one.");
  if (room.players.length < 2 && room.quick) return gettext("Your opponent has left.");
  if (room.players.length < 2) return gettext("Send the link to a friend. It takes two to start.");
  if (isPairing(room)) return gettext("The race starts as soon as you are both here.");
  if (room.you?.is_host) return room.game ? "" : gettext("Start when everyone is here.");
  const host = everyone(room).find((member) => member.is_host);
  const { name } = named(host ?? { display_name: "" });
  if (host?.presence === "away")
    return gettext("%(name)s is away. The role of host passes on shortly.", { name });
  return room.game
    ? gettext("Waiting for %(name)s to start the next one.", { name })
    : gettext("Waiting for %(name)s to start.", { name });
}

/** What follows a player's game: the thumbs, and the puzzle's credit and links. */
export class PuzzleLinks {
  /** @type {string | null} */
  #subject = null;

  /** @param {Room} room */
  async show(room) {
    const id = isPlaying(room) || room.state === "countdown" ? null : room.attempt;
    // A race's puzzle gets its links only when the last racer is done.
    const subject = id && `${id} ${room.state}`;
    if (subject === this.#subject) return;
    this.#subject = subject;
    reveal({ afterword: id, vote: ownEntry(room)?.status === "solved" });
    this.#describe({});
    if (!id) return;
    const attempt = await serverFor(id).read().catch(explain);
    if (typeof attempt === "string" || subject !== this.#subject) return;
    this.#describe(attempt);
    const result = new CustomEvent("game:result", { bubbles: true, detail: { attempt } });
    part("afterword").dispatchEvent(result);
  }

  /** @param {Partial<Attempt>} attempt */
  #describe({ title, credit, share_code, url }) {
    write({
      credit: [title, credit && gettext("Credit: %(credit)s", { credit })]
        .filter(Boolean)
        .join(" · "),
    });
    setLink(part("puzzle-link"), share_code && `/p/${share_code}/`);
    setLink(part("puzz-link"), url);
  }
}
