/**
 * The room away from a board: who is there, the host's choices, and starting a game.
 *
 * @import { Connection } from "./connection.js"
 * @import { Member, Room } from "./room.js"
 */

import { api, explain } from "../lib/api.js";
import { copyText } from "../lib/clipboard.js";
import { find, html, setLink } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { postWhenStocked } from "../lib/start.js";
import { gameNumber, post, toastError } from "./actions.js";
import {
  ask,
  named,
  onClick,
  part,
  parts,
  redraw,
  reveal,
  sizesOf,
  withNames,
  write,
} from "./elements.js";
import { summaryOf } from "./labels.js";
import { headline, PuzzleLinks, stakes, status } from "./results.js";
import { everyone, isPairing, isPlaying, isProtected, isRunning, ownEntry } from "./room.js";
import { seatToken } from "./seats.js";
import { SpectatorView } from "./spectator.js";

const CHOICES = /** @type {const} */ (["kind", "genre", "size", "difficulty"]);

/** The part of the page that is about the room rather than a board. */
export class Lobby {
  spectatorView = new SpectatorView(part("boards"));
  #puzzleLinks = new PuzzleLinks();
  #pairing;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#pairing = new Pairing(connection, () => start(connection));
    bindLobbyActions(connection);
  }

  /**
   * @param {Room} room
   * @param {boolean} inView
   */
  show(room, inView) {
    if (inView) draw(room);
    this.spectatorView.show(inView && !isPlaying(room) ? room : null);
    this.#puzzleLinks.show(room);
    this.#pairing.show(room);
  }

  close() {
    this.spectatorView.show(null);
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
    start: room.game ? gettext("Next puzzle") : gettext("Start"),
  });
  write({ "up-next": gettext("Up next: %(game)s", { game: summaryOf(room) }) });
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
  const [{ you }, { id, name, display_name, seat, is_host, is_guest, presence }] = [room, member];
  const is_you = id === you?.id;
  const notes = [
    is_host && gettext("Host"),
    !seat && gettext("Watching"),
    presence === "away" && gettext("Away"),
  ];
  const badges = notes.flatMap((note) => (note ? [html("span", { class: "badge" }, note)] : []));
  const label = html(
    "span",
    { class: "person-name" },
    ...withNames(is_you ? gettext("%(name)s (you)", named(member)) : named(member).name),
  );
  // Anyone may choose any display name, so the list says whose it is.
  if (display_name !== name) {
    label.append(
      html("small", { class: "account-name" }, is_guest ? gettext("Guest") : `@${name}`),
    );
  }
  const row = html("li", {}, seatToken(seat), label, ...badges);
  if (you?.is_host && !is_you && !isProtected(room, member)) {
    const button = {
      class: "button small quiet",
      "data-member": id,
      "aria-label": gettext("Remove %(name)s", { name: display_name }),
    };
    row.append(html("button", button, gettext("Remove")));
  }
  return row;
}

const COPIED = gettext("Link copied. Paste it to your friends.");
const LEAVING_COOP = gettext(
  "While anyone is still solving, the link brings you back to the board.",
);

/** @param {Connection} connection */
function bindLobbyActions(connection) {
  onClick({ start: () => start(connection), copy: copyLink, leave: () => leave(connection) });
  part("rematch").addEventListener("click", (event) => {
    event.preventDefault();
    searchAgain(connection, part("rematch").getAttribute("href") ?? "");
  });
  bindChoices(connection);
  part("people").addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button) remove(connection, Number(button.dataset.member));
  });
  linkField().addEventListener("focus", () => linkField().select());
  if (location.hash === "#copied") {
    write({ copied: COPIED });
    history.replaceState(null, "", location.pathname);
  }
}

/** @param {Connection} connection */
async function start(connection) {
  const button = part("start");
  if (button.ariaDisabled === "true") return;
  const room = await postWhenStocked(
    `${connection.path}start/?game=${gameNumber(connection) + 1}`,
    {},
    button,
  );
  if (room) connection.setRoom(room);
}

/**
 * Choices go one at a time, so that the last one made is the one that stands.
 * @param {Connection} connection
 */
function bindChoices(connection) {
  const form = part("choices");
  let queue = Promise.resolve();
  form.addEventListener("change", ({ target }) => {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    form.ariaBusy = "true";
    const sent = queue.then(async () => {
      const room = await api("PATCH", connection.path, { [name]: value }).catch(toastError);
      if (queue === sent) form.ariaBusy = null;
      if (room) connection.setRoom(room);
      if (connection.room) connection.setRoom(connection.room);
    });
    queue = sent;
  });
}

/**
 * @param {Connection} connection
 * @param {number} id
 */
async function remove(connection, id) {
  const member = connection.room && everyone(connection.room).find((each) => each.id === id);
  if (
    member &&
    (await ask(
      gettext("Remove %(name)s?", named(member)),
      gettext("They cannot come back."),
      gettext("Remove"),
    ))
  ) {
    post(connection, "remove/", { member: id });
  }
}

/** @param {Connection} connection */
async function leave(connection) {
  const playing = connection.room && isPlaying(connection.room);
  const cost =
    connection.room?.game?.kind === "coop" ? LEAVING_COOP : gettext("You resign this race.");
  if (playing && !(await ask(gettext("Leave the room?"), cost, gettext("Leave")))) return;
  if (!(await api("POST", `${connection.path}leave/`, {}).catch(toastError))) return;
  connection.end();
  location.assign("/rooms/");
}

async function copyLink() {
  const copied = await copyText(linkField().value);
  write({ copied: copied ? COPIED : gettext("The link is selected, for you to copy.") });
  if (!copied) linkField().focus();
}

function linkField() {
  return find(part("invite"), "input", HTMLInputElement);
}

const ARRIVE_WITHIN_MS = 15_000;

/**
 * The page that looks for another opponent in this room's genre.
 * @param {Room} room
 */
function searchAddress({ game, genre }) {
  return `/rooms/?search=${game?.genre ?? genre}`;
}

/**
 * Leaves the room, so that nobody there waits for this player, and goes to a search.
 * @param {Connection} connection
 * @param {string} address
 */
async function searchAgain(connection, address) {
  connection.end();
  // If this request is lost, the player soon counts as away, and no match starts without them.
  await api("POST", `${connection.path}leave/`, {}).catch(explain);
  location.replace(address);
}

/** Starts a quick match once both players are there, and gives up on one who does not come. */
class Pairing {
  #timer = 0;
  #connection;
  #start;

  /**
   * @param {Connection} connection
   * @param {() => void} start
   */
  constructor(connection, start) {
    this.#connection = connection;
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
    if (!this.#connection.lost) searchAgain(this.#connection, `${searchAddress(room)}&missed`);
  }
}
