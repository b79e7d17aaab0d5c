/**
 * Each seat has a shape as well as a colour, so that nobody is known by colour alone.
 *
 * @import { Entry, Room } from "./room.js"
 */

import { html, setText, svg } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/i18n.js";
import { nameOf, ordinal, standing } from "./labels.js";
import { listedEntries, placeOf } from "./room.js";

/** @type {Partial<Record<Entry["status"], string>>} */
const DEPARTURES = { resigned: pgettext("player", "Left"), removed: gettext("Removed") };

/** Centred on the origin, and about 20 across. */
const SHAPES = [
  "M0-11 11 0 0 11-11 0z",
  "m0-11 3.2 7 7.6.9-5.6 5.2 1.5 7.5L0 5.8l-6.7 3.8 1.5-7.5-5.6-5.2 7.6-.9z",
  "M0 10-9 .5A5.3 5.3 0 0 1 0-6 5.3 5.3 0 0 1 9 .5z",
  "M-3.5-10h7v6.5H10v7H3.5V10h-7V3.5H-10v-7h6.5z",
  "M5-9A10 10 0 1 0 9 5 8.5 8.5 0 0 1 5-9z",
  "M-8-8H8V8H-8z",
  "M4-11-8 2h6l-2 9L8-2H2z",
  "M-8-9H8L2 0l6 9H-8l6-9z",
];

/** @param {number} seat */
export function seatShape(seat) {
  return svg("path", { d: SHAPES[seat - 1] });
}

/**
 * A seat's shape on a disc of its colour. A spectator's is an empty ring.
 * @param {number | null} seat
 */
export function seatToken(seat) {
  const frame = {
    class: `token seat-${seat ?? 0}`,
    viewBox: "-18 -18 36 36",
    "aria-hidden": "true",
  };
  return svg("svg", frame, ...(seat ? [seatShape(seat)] : []));
}

/** A player's token and name, and in a race a bar for their progress. */
export class SeatRow {
  #words = html("bdi");
  #name = html("span", { class: "runner-name" }, this.#words);
  #note = html("span", { class: "runner-note" });
  #bar = html("progress");

  /** @param {number} seat */
  constructor(seat) {
    const row = [seatToken(seat), this.#name, this.#note, this.#bar];
    this.element = html("div", { class: `runner seat-${seat}` }, ...row);
  }

  /**
   * @param {Room} room
   * @param {Entry} entry
   */
  show(room, entry) {
    const isRace = room.game?.kind === "race";
    const member = room.players.find(({ seat }) => seat === entry.seat);
    const isAway = room.state === "playing" && member?.presence === "away";
    const absence = DEPARTURES[entry.status] ?? (isAway ? gettext("Away") : "");
    setText(this.#words, nameOf(entry));
    setText(
      this.#note,
      isRace && !(isAway && entry.status === "playing") ? standing(room, entry) : absence,
    );
    const place = placeOf(room, entry);
    if (place) this.#name.dataset.place = ordinal(place);
    else delete this.#name.dataset.place;
    this.#bar.hidden = !isRace;
    this.#bar.value = entry.progress;
    this.#bar.ariaLabel = gettext("Cells marked by %(name)s", { name: entry.display_name });
    this.element.dataset.status = entry.status;
  }
}

/** A list of seat rows, which are kept from one showing to the next so that their bars glide. */
export class SeatList {
  /** @type {SeatRow[]} */
  #rows = [];
  #seats = "";
  #list;

  /** @param {HTMLElement} list */
  constructor(list) {
    this.#list = list;
  }

  /** @param {Room} room */
  show(room) {
    const entries = listedEntries(room);
    const seats = entries.map(({ seat }) => seat);
    if (String(seats) !== this.#seats) {
      this.#seats = String(seats);
      this.#rows = seats.map((seat) => new SeatRow(seat));
      this.#list.replaceChildren(...this.#rows.map(({ element }) => html("li", {}, element)));
    }
    for (const [index, entry] of entries.entries()) this.#rows[index].show(room, entry);
  }
}
