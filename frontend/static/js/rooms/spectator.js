/**
 * The boards that spectators watch, and that everyone sees once a game is over.
 *
 * @import { Genre } from "../board/genre-interface.js"
 * @import { Grid, Marks } from "../board/notation.js"
 * @import { Frame } from "./connection.js"
 * @import { Entry, Room } from "./room.js"
 */

import { Drawing } from "../board/drawing.js";
import { loadGenre } from "../board/genre.js";
import { allCells, BLANK, cellKey, markAt } from "../board/notation.js";
import { loadZoom, zoomable } from "../board/zoom-loader.js";
import { MoveLog } from "../game/move-log.js";
import { Store } from "../game/storage.js";
import { Sync } from "../game/sync.js";
import { api } from "../lib/api.js";
import { html, setText } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { CoopOverlay } from "./coop-overlay.js";
import { redraw } from "./elements.js";
import { nameOf } from "./labels.js";
import { listedEntries, placeOf } from "./room.js";
import { SeatRow, seatToken } from "./seats.js";

/** Shows the room's latest game to those who are not at a board of their own. */
export class SpectatorView {
  /** @type {RaceBoards | CoopBoard | null} */
  #boards = null;
  #number = 0;
  /** @type {Room | null} */
  #room = null;
  #element;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
  }

  /** @param {Room | null} room Null takes the game away. */
  async show(room) {
    this.#room = room;
    if (room?.game?.number !== this.#number) this.#clear();
    if (!room?.game) return;
    const { game } = room;
    const [genre] = await Promise.all([loadGenre(game.genre), game.grid && loadZoom(game.grid)]);
    if (room !== this.#room) return;
    if (!this.#boards) {
      const shared = game.kind === "coop" && game.grid;
      this.#boards = shared ? new CoopBoard(genre, shared) : new RaceBoards(genre);
      this.#number = game.number;
      this.#element.replaceChildren(this.#boards.element);
    }
    this.#boards.show(room);
  }

  /** @param {Frame} frame */
  receive(frame) {
    if (this.#boards instanceof CoopBoard) this.#boards.receive(frame);
  }

  #clear() {
    if (this.#boards instanceof CoopBoard) this.#boards.destroy();
    [this.#boards, this.#number] = [null, 0];
    this.#element.replaceChildren();
  }
}

const UNPLACED = 99;

/** Everyone's progress in a race, and their boards once the server shows them. */
class RaceBoards {
  element = html("ol", { class: "race-boards" });
  /** @type {Map<number, Card>} */
  #cards = new Map();
  #genre;

  /** @param {Genre} genre */
  constructor(genre) {
    this.#genre = genre;
  }

  /** @param {Room} room */
  show(room) {
    const rank = (/** @type {Entry} */ entry) => placeOf(room, entry) ?? UNPLACED;
    const entries = listedEntries(room).toSorted((one, other) => rank(one) - rank(other));
    const cards = entries.map((entry) => {
      const card = this.#cards.get(entry.seat) ?? new Card(entry.seat, this.#genre);
      this.#cards.set(entry.seat, card);
      card.show(room, entry);
      return card.element;
    });
    const { children } = this.element;
    const inPlace =
      cards.length === children.length && cards.every((card, at) => card === children[at]);
    if (!inPlace) this.element.replaceChildren(...cards);
  }
}

class Card {
  /** @type {Drawing | null} */
  #drawing = null;
  #rating = html("p", { class: "soft small" });
  #row;
  #genre;

  /**
   * @param {number} seat
   * @param {Genre} genre
   */
  constructor(seat, genre) {
    this.#genre = genre;
    this.#row = new SeatRow(seat);
    this.element = html("li", {}, this.#row.element, this.#rating);
  }

  /**
   * @param {Room} room
   * @param {Entry} entry
   */
  show(room, entry) {
    this.#row.show(room, entry);
    setText(this.#rating, ratingOf(entry));
    const grid = room.game?.grid;
    if (!grid || !entry.marks) return;
    this.#drawing ??= new Drawing(this.#genre, grid);
    const { element } = this.#drawing;
    this.#drawing.show({ marks: entry.marks });
    element.classList.toggle("solved", entry.status === "solved");
    [element.role, element.ariaLabel] = [
      "img",
      gettext("The board of %(name)s", { name: entry.display_name }),
    ];
    if (!element.parentNode) this.#rating.before(zoomable(this.#drawing));
  }
}

/** A co-op board that is only looked at: live while the game runs, and then who did what. */
class CoopBoard {
  #credits = html("ul", { class: "credits", "aria-label": gettext("Who did what") });
  /** @type {{log: MoveLog, sync: Sync} | null} */
  #live = null;
  /** @type {Entry[]} */
  #entries = [];
  #drawing;
  #overlay;

  /**
   * @param {Genre} genre
   * @param {Grid} grid
   */
  constructor(genre, grid) {
    this.#drawing = new Drawing(genre, grid);
    this.#overlay = new CoopOverlay(this.#drawing);
    const board = this.#drawing.element;
    [board.role, board.ariaLabel] = ["img", gettext("The shared board")];
    this.element = html("div", { class: "coop-board" }, zoomable(this.#drawing), this.#credits);
  }

  /** @param {Room} room */
  show(room) {
    this.#entries = room.game?.entries ?? [];
    const [{ marks = null, seq = null } = {}] = this.#entries;
    if (!marks || seq === null) return;
    this.#overlay.showPlayers(room);
    if (room.game?.authors) {
      this.destroy();
      this.#draw(marks, readAuthors(this.#drawing.grid, room.game.authors));
    } else {
      this.#live ??= this.#follow(room.code, { seq, marks });
      this.#live.log.confirm({ seq, marks });
      this.#drawLive();
    }
  }

  /** @param {Frame} frame */
  receive(frame) {
    if (frame.type === "cursor") this.#overlay.point(frame.seat, frame.cell);
    if (frame.type !== "moves") return;
    this.#live?.log.receive(frame.moves);
    this.#drawLive();
  }

  destroy() {
    this.#live?.sync.stop();
    this.#live = null;
  }

  /**
   * The same log as a player's, which never has a move of its own to send.
   * @param {string} code
   * @param {{seq: number, marks: Marks}} snapshot
   */
  #follow(code, snapshot) {
    const log = new MoveLog({ ...snapshot, seat: 0 }, new Store(code, null), true);
    const server = {
      send: () => Promise.reject(new Error("A spectator makes no moves.")),
      movesAfter: (/** @type {number} */ seq) => api("GET", `rooms/${code}/moves/?after=${seq}`),
    };
    const draw = () => this.#drawLive();
    const sync = new Sync(log, server, { change: draw, closed: draw });
    // The room says when there is more to fetch, so nothing is polled.
    sync.watched = false;
    return { log, sync };
  }

  #drawLive() {
    if (!this.#live) return;
    const { log, sync } = this.#live;
    this.#draw(log.marks, log.authors ?? new Map());
    sync.schedule();
  }

  /**
   * @param {Marks} marks
   * @param {Map<number, number>} authors
   */
  #draw(marks, authors) {
    this.#drawing.show({ marks, authors });
    this.#overlay.sign(marks, authors);
    const marked = allCells(this.#drawing.grid).filter((cell) => markAt(marks, cell) !== BLANK);
    const seats = marked.flatMap((cell) => authors.get(cellKey(cell)) ?? []);
    const build = () => this.#entries.map((entry) => credit(entry, seats));
    redraw(this.#credits, [seats, this.#entries], build);
  }
}

/**
 * @param {Grid} grid
 * @param {string[]} rows The seat behind each mark, as a digit.
 */
function readAuthors(grid, rows) {
  const signed = allCells(grid).filter((cell) => Number(markAt(rows, cell)));
  return new Map(signed.map((cell) => [cellKey(cell), Number(markAt(rows, cell))]));
}

/**
 * @param {Entry} entry
 * @param {number[]} seats The author of each mark on the board.
 */
function credit(entry, seats) {
  const own = seats.filter((seat) => seat === entry.seat).length;
  const marks = ngettext("%(count)s mark", "%(count)s marks", own);
  const note =
    entry.moves === null
      ? marks
      : // Translators: The marks are counted, as in "12 marks in 9 moves".
        ngettext("%(marks)s in %(count)s move", "%(marks)s in %(count)s moves", entry.moves, {
          marks,
        });
  return html(
    "li",
    { class: `runner seat-${entry.seat}` },
    seatToken(entry.seat),
    html("span", { class: "runner-name" }, html("bdi", {}, nameOf(entry))),
    html("span", { class: "runner-note" }, note),
    html("progress", {
      value: own,
      max: seats.length || 1,
      "aria-label": gettext("Share of %(name)s", { name: entry.display_name }),
    }),
  );
}

/** @param {Entry} entry */
function ratingOf({ rating, rating_change: change }) {
  if (change === null) return "";
  const signed = `${change < 0 ? "−" : "+"}${Math.abs(change)}`;
  return gettext("Rating %(rating)s (%(change)s)", { rating: rating ?? "", change: signed });
}
