/**
 * The room page. It has four views: the door, the lobby (`hall`), the countdown and the player's board.
 *
 * @import { Frame } from "./connection.js"
 * @import { Lobby } from "./lobby.js"
 * @import { Room } from "./room.js"
 */

import { loadGenre } from "../board/genre.js";
import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { bindActions } from "./actions.js";
import { Connection } from "./connection.js";
import { onClick, part, parts, reveal, toast, write } from "./elements.js";
import { sizeAndGrade, summaryOf, timeLeft, titleOf } from "./labels.js";
import { OwnBoard } from "./own-board.js";
import { isPlaying, ownEntry } from "./room.js";
import { SeatList } from "./seats.js";
import { announceChanges, announceMoves, announceReaction } from "./toasts.js";

const TICK_MS = 100;
const LOST = gettext("The connection is lost, so this page may be out of date. Reconnecting…");
const NOT_LOADED = gettext("Part of this page did not load. Check your connection, and reload it.");

class RoomPage {
  /** @type {Room | null} */
  #room = null;
  /** @type {OwnBoard | null} */
  #ownBoard = null;
  #view = "door";
  /** A player has stepped away from the board to see who is in the room. */
  #visitingLobby = false;
  #seatLists = parts("lineup").map((list) => new SeatList(list));
  /** @type {Lobby | null} */
  #lobby = null;
  #root;
  #connection;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#connection = new Connection(root.dataset.code ?? "", {
      room: (room) => this.#setRoom(room),
      frame: (frame) => this.#receive(frame),
      change: () => this.#chooseTransport(),
      lost: (lost) => write({ connection: lost ? LOST : "" }),
      shut: (reason) => this.#shut(reason),
    });
    bindActions(this.#connection);
    onClick({
      "show-hall": () => this.#visitLobby(true),
      "show-play": () => this.#visitLobby(false),
    });
    setInterval(() => this.#tick(), TICK_MS);
    this.#connection.follow();
  }

  /** @param {Room} room */
  #setRoom(room) {
    if (this.#room) announceChanges(this.#room, room);
    this.#room = room;
    this.#nameAttempt(room.attempt ?? "");
    if (this.#ownBoard && this.#ownBoard.attemptId !== room.attempt) this.#closeOwnBoard();
    if (!this.#ownBoard && room.attempt && isPlaying(room)) {
      this.#ownBoard = new OwnBoard(find(this.#root, ".game"), this.#connection, room.attempt, () =>
        this.#updateOwnBoard(),
      );
    }
    // The genre's code is fetched during the countdown, so that nobody starts late for want of it.
    if (room.game) loadGenre(room.game.genre);
    this.#updateOwnBoard();
  }

  /** @param {string} id The attempt that a vote or a report is about. */
  #nameAttempt(id) {
    const game = find(this.#root, ".game");
    if (game.dataset.attempt === id) return;
    game.dataset.attempt = id;
    game.dispatchEvent(new CustomEvent("game:next", { bubbles: true }));
  }

  #updateOwnBoard() {
    if (this.#ownBoard?.over && this.#room && !isPlaying(this.#room)) this.#closeOwnBoard();
    if (this.#room) this.#ownBoard?.show(this.#room);
    this.#render();
  }

  /** @param {Frame} frame */
  #receive(frame) {
    const room = this.#room;
    if (!room || ("game" in frame && frame.game !== room.game?.number)) return;
    if (frame.type === "reaction") announceReaction(room, frame);
    if (frame.type === "moves") announceMoves(room, frame.moves);
    const entry = room.game?.entries.find(({ seat }) => seat === frame.seat);
    if (frame.type === "progress" && entry?.status === "playing") {
      Object.assign(entry, { progress: frame.progress, marks: frame.marks });
      this.#render();
    }
    this.#ownBoard?.receive(frame);
    this.#lobby?.spectatorView.receive(frame);
  }

  #render() {
    const room = this.#room;
    if (!room) return;
    const view = this.#viewOf(room);
    if (view === "hall" && !this.#lobby) return void this.#loadLobby();
    const { game } = room;
    const subject = game ? { ...game, rated: (ownEntry(room) ?? game).rated } : room;
    const summary = [summaryOf(subject), game?.idea].filter(Boolean).join(" · ");
    write({ summary, "game-title": titleOf(subject) });
    const atCoop = room.state === "playing" && game?.kind === "coop";
    reveal({ resign: isPlaying(room) && !atCoop, end: atCoop && room.you?.is_host });
    part("rules").setAttribute("href", `/how-to-play/${subject.genre}/`);
    for (const lineup of this.#seatLists) lineup.show(room);
    this.#lobby?.show(room, view === "hall");
    this.#root.dataset.state = room.state;
    this.#switchTo(view);
    this.#tick();
  }

  /** A player who comes straight to a board is spared the lobby's modules until they leave it. */
  async #loadLobby() {
    const module = await import("./lobby.js").catch(() => null);
    if (module) {
      this.#lobby ??= new module.Lobby(this.#connection);
      this.#render();
    } else if (this.#ownBoard) {
      this.#visitingLobby = false;
      toast(NOT_LOADED);
    } else {
      this.#switchTo("door");
      write({ "door-text": NOT_LOADED });
    }
  }

  /** @param {Room} room */
  #viewOf(room) {
    if (this.#ownBoard?.game) return this.#visitingLobby ? "hall" : "play";
    // While the board loads, whatever was on show stays.
    if (this.#ownBoard) return this.#view;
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
    if (view === "play") this.#ownBoard?.game?.board.focus();
    else if (view === "hall" && !isFirst) part("headline").focus();
    scrollTo(0, 0);
  }

  #tick() {
    const { game, state } = this.#room ?? {};
    if (!game) return;
    const seconds = Math.max(Math.ceil(this.#connection.msUntil(game.started_at) / 1000), 1);
    const closes = state === "playing" && game.closes_at;
    const left = closes ? ` · ${timeLeft(this.#connection.msUntil(closes))}` : "";
    write({ count: String(seconds), "game-terms": sizeAndGrade(game) + left, "time-left": left });
  }

  #chooseTransport() {
    this.#root.toggleAttribute("data-live", this.#connection.socket.live);
    this.#ownBoard?.chooseTransport();
  }

  /** @param {boolean} visiting */
  #visitLobby(visiting) {
    this.#visitingLobby = visiting;
    this.#render();
  }

  #closeOwnBoard() {
    this.#ownBoard?.destroy();
    [this.#ownBoard, this.#visitingLobby] = [null, false];
  }

  /** @param {string} reason */
  #shut(reason) {
    this.#room = null;
    this.#closeOwnBoard();
    this.#lobby?.close();
    this.#switchTo("door");
    write({ "door-title": gettext("You are not in this room"), "door-text": reason });
    reveal({ "door-links": true });
  }
}

new RoomPage(find(document, ".room"));
