/**
 * The room page. It has four views: the door, the hall, the countdown and the player's board.
 *
 * @import { Hall } from "./hall.js"
 * @import { Room } from "./room.js"
 * @import { Frame } from "./socket.js"
 */

import { loadGenre } from "../board/genre.js";
import { find } from "../lib/dom.js";
import { bindActions } from "./actions.js";
import { Link } from "./link.js";
import { tellChanges, tellMoves, tellReaction } from "./news.js";
import { onClick, part, parts, reveal, tell, write } from "./parts.js";
import { isPlaying, ownEntry } from "./room.js";
import { Lineup } from "./seats.js";
import { Table } from "./table.js";
import { kindOf, summaryOf, timeLeft, titleOf } from "./words.js";

const TICK_MS = 100;
const LOST = "The connection is lost, so this page may be out of date. Reconnecting…";
const NOT_LOADED = "Part of this page did not load. Check your connection, and reload it.";

class RoomPage {
  /** @type {Room | null} */
  #room = null;
  /** @type {Table | null} */
  #table = null;
  #view = "door";
  /** A player has stepped away from the board to see who is in the room. */
  #visitingHall = false;
  #lineups = parts("lineup").map((list) => new Lineup(list));
  /** @type {Hall | null} */
  #hall = null;
  #root;
  #link;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#link = new Link(root.dataset.code ?? "", {
      room: (room) => this.#learn(room),
      frame: (frame) => this.#hear(frame),
      change: () => this.#rewire(),
      lost: (lost) => write({ connection: lost ? LOST : "" }),
      shut: (reason) => this.#shut(reason),
    });
    bindActions(this.#link);
    onClick({
      "show-hall": () => this.#visitHall(true),
      "show-play": () => this.#visitHall(false),
    });
    setInterval(() => this.#tick(), TICK_MS);
    this.#link.follow();
  }

  /** @param {Room} room */
  #learn(room) {
    if (this.#room) tellChanges(this.#room, room);
    this.#room = room;
    this.#nameAttempt(room.attempt ?? "");
    if (this.#table && this.#table.attemptId !== room.attempt) this.#clearTable();
    if (!this.#table && room.attempt && isPlaying(room)) {
      this.#table = new Table(find(this.#root, ".game"), this.#link, room.attempt, () =>
        this.#settle(),
      );
    }
    // The genre's code is fetched during the countdown, so that nobody starts late for want of it.
    if (room.game) loadGenre(room.game.genre);
    this.#settle();
  }

  /** @param {string} id The attempt that a vote or a report is about. */
  #nameAttempt(id) {
    const game = find(this.#root, ".game");
    if (game.dataset.attempt === id) return;
    game.dataset.attempt = id;
    game.dispatchEvent(new CustomEvent("game:next", { bubbles: true }));
  }

  #settle() {
    if (this.#table?.over && this.#room && !isPlaying(this.#room)) this.#clearTable();
    if (this.#room) this.#table?.show(this.#room);
    this.#render();
  }

  /** @param {Frame} frame */
  #hear(frame) {
    const room = this.#room;
    if (!room || ("game" in frame && frame.game !== room.game?.number)) return;
    if (frame.type === "reaction") tellReaction(room, frame);
    if (frame.type === "moves") tellMoves(room, frame.moves);
    const entry = room.game?.entries.find(({ seat }) => seat === frame.seat);
    if (frame.type === "progress" && entry?.status === "playing") {
      Object.assign(entry, { progress: frame.progress, marks: frame.marks });
      this.#render();
    }
    this.#table?.hear(frame);
    this.#hall?.gallery.hear(frame);
  }

  #render() {
    const room = this.#room;
    if (!room) return;
    const view = this.#viewOf(room);
    if (view === "hall" && !this.#hall) return void this.#loadHall();
    const { game } = room;
    const subject = game ? { ...game, rated: (ownEntry(room) ?? game).rated } : room;
    write({ summary: summaryOf(subject), "game-title": titleOf(subject) });
    const atCoop = room.state === "playing" && game?.kind === "coop";
    reveal({ resign: isPlaying(room) && !atCoop, end: atCoop && room.you?.is_host });
    part("rules").setAttribute("href", `/how-to-play/${subject.genre}/`);
    for (const lineup of this.#lineups) lineup.show(room);
    this.#hall?.show(room, view === "hall");
    this.#root.dataset.state = room.state;
    this.#switchTo(view);
    this.#tick();
  }

  /** A player who comes straight to a board is spared the hall's modules until they leave it. */
  async #loadHall() {
    const module = await import("./hall.js").catch(() => null);
    if (module) {
      this.#hall ??= new module.Hall(this.#link);
      this.#render();
    } else if (this.#table) {
      this.#visitingHall = false;
      tell(NOT_LOADED);
    } else {
      this.#switchTo("door");
      write({ "door-text": NOT_LOADED });
    }
  }

  /** @param {Room} room */
  #viewOf(room) {
    if (this.#table?.game) return this.#visitingHall ? "hall" : "play";
    // While the board loads, whatever was on show stays.
    if (this.#table) return this.#view;
    return room.state === "countdown" && ownEntry(room)?.status === "playing"
      ? "countdown"
      : "hall";
  }

  /** @param {string} view */
  #switchTo(view) {
    if (view === this.#view) return;
    const isFirst = this.#view === "door";
    // A question is about the view that asked it, and one left open would block the next.
    for (const dialog of this.#root.querySelectorAll("dialog")) dialog.close();
    find(this.#root, `[data-view="${this.#view}"]`).hidden = true;
    find(this.#root, `[data-view="${view}"]`).hidden = false;
    this.#view = view;
    if (view === "play") this.#table?.game?.board.focus();
    else if (view === "hall" && !isFirst) part("headline").focus();
    scrollTo(0, 0);
  }

  #tick() {
    const { game, state } = this.#room ?? {};
    if (!game) return;
    const seconds = Math.max(Math.ceil(this.#link.msUntil(game.started_at) / 1000), 1);
    const closes = state === "playing" && game.closes_at;
    const left = closes ? ` · ${timeLeft(this.#link.msUntil(closes))}` : "";
    write({ count: String(seconds), "game-terms": kindOf(game) + left, "time-left": left });
  }

  #rewire() {
    this.#root.toggleAttribute("data-live", this.#link.socket.live);
    this.#table?.rewire();
  }

  /** @param {boolean} visiting */
  #visitHall(visiting) {
    this.#visitingHall = visiting;
    this.#render();
  }

  #clearTable() {
    this.#table?.destroy();
    [this.#table, this.#visitingHall] = [null, false];
  }

  /** @param {string} reason */
  #shut(reason) {
    this.#room = null;
    this.#clearTable();
    this.#hall?.close();
    this.#switchTo("door");
    write({ "door-title": "You are not in this room", "door-text": reason });
    reveal({ "door-links": true });
  }
}

new RoomPage(find(document, ".room"));
