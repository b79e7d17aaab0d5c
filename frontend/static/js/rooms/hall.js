/**
 * @import { Link } from "./link.js"
 * @import { Member, Room } from "./room.js"
 */

import { html, setLink } from "../lib/dom.js";
import { Afterword } from "./afterword.js";
import { Gallery } from "./gallery.js";
import { bindHallActions, start } from "./hall-actions.js";
import { headline, stakes, status } from "./headlines.js";
import { Pairing, searchAddress } from "./pairing.js";
import { part, parts, redraw, reveal, sizesOf, write } from "./parts.js";
import { everyone, isPairing, isPlaying, isProtected, isRunning, ownEntry } from "./room.js";
import { seatToken } from "./seats.js";
import { summaryOf } from "./words.js";

const CHOICES = /** @type {const} */ (["kind", "genre", "size", "difficulty"]);

/** The part of the page that is about the room rather than a board. */
export class Hall {
  gallery = new Gallery(part("boards"));
  #afterword = new Afterword();
  #pairing;

  /** @param {Link} link */
  constructor(link) {
    this.#pairing = new Pairing(link, () => start(link));
    bindHallActions(link);
  }

  /**
   * @param {Room} room
   * @param {boolean} inView
   */
  show(room, inView) {
    if (inView) draw(room);
    this.gallery.show(inView && !isPlaying(room) ? room : null);
    this.#afterword.show(room);
    this.#pairing.show(room);
  }

  close() {
    this.gallery.show(null);
    this.#pairing.stop();
  }
}

/** @param {Room} room */
function draw(room) {
  const leads = room.you?.is_host && !isRunning(room) && !isPairing(room);
  const solved = ownEntry(room)?.status === "solved";
  const rated = room.game?.rated && room.state === "finished";
  write({
    headline: headline(room),
    status: status(room),
    stakes: stakes(room),
    start: room.game ? "Next puzzle" : "Start",
  });
  write({ "up-next": `Up next: ${summaryOf(room)}` });
  reveal({
    "up-next": room.state === "finished" && !leads,
    start: leads,
    choices: leads,
    stakes: stakes(room),
    brought: room.own_puzzle,
    invite: !isPairing(room),
    "show-play": isPlaying(room),
  });
  part("start").ariaDisabled = room.players.length < 2 ? "true" : null;
  setLink(part("review"), solved ? `/review/${room.attempt}/` : null);
  setLink(part("ladder"), rated ? `/ladder/${room.game?.genre}/` : null);
  setLink(part("rematch"), room.quick && !isRunning(room) ? searchAddress(room) : null);
  const people = everyone(room);
  const facts = [people, room.you, people.map((member) => isProtected(room, member))];
  redraw(part("people"), facts, () => people.map((member) => person(room, member)));
  showChoices(room);
  // Whoever follows an invite link may never have seen the genre.
  const isNew = !leads && !isPairing(room) && room.game?.genre !== room.genre;
  for (const primer of parts("primer")) {
    primer.hidden = !(isNew && primer.dataset.genre === room.genre);
  }
}

/** @param {Room} room */
function showChoices(room) {
  const [form, sizes] = [part("choices"), sizesOf(room.genre)];
  for (const group of form.querySelectorAll("fieldset")) {
    group.hidden = Boolean(group.dataset.genre) && group !== sizes;
  }
  // A choice that is still on its way to the server must not flick back.
  if (form.ariaBusy === "true") return;
  for (const input of form.querySelectorAll("input")) {
    const name = CHOICES.find((choice) => choice === input.name);
    input.checked = Boolean(
      name && room[name] === input.value && !input.closest("fieldset")?.hidden,
    );
  }
}

/**
 * @param {Room} room
 * @param {Member} member
 */
function person(room, member) {
  const [{ you }, { id, name, seat, is_host, presence }] = [room, member];
  const is_you = id === you?.id;
  const notes = [is_host && "Host", !seat && "Watching", presence === "away" && "Away"];
  const badges = notes.flatMap((note) => (note ? [html("span", { class: "badge" }, note)] : []));
  const label = html("span", { class: "person-name" }, is_you ? `${name} (you)` : name);
  const row = html("li", {}, seatToken(seat), label, ...badges);
  if (you?.is_host && !is_you && !isProtected(room, member)) {
    const button = {
      class: "button small quiet",
      "data-member": id,
      "aria-label": `Remove ${name}`,
    };
    row.append(html("button", button, "Remove"));
  }
  return row;
}
