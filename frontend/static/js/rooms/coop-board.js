/**
 * @import { Genre } from "../board/genre.js"
 * @import { Grid, Marks } from "../board/notation.js"
 * @import { Entry, Room } from "./room.js"
 * @import { Frame } from "./socket.js"
 */

import { Drawing } from "../board/drawing.js";
import { allCells, BLANK, cellKey, markAt } from "../board/notation.js";
import { MoveLog } from "../game/log.js";
import { Store } from "../game/store.js";
import { Sync } from "../game/sync.js";
import { api } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { Company } from "./company.js";
import { redraw } from "./parts.js";
import { seatToken } from "./seats.js";
import { counted, nameOf } from "./words.js";

/** A co-op board that is only looked at: live while the game runs, and then who did what. */
export class CoopBoard {
  #credits = html("ul", { class: "credits", "aria-label": "Who did what" });
  /** @type {{log: MoveLog, sync: Sync} | null} */
  #live = null;
  /** @type {Entry[]} */
  #entries = [];
  #drawing;
  #company;

  /**
   * @param {Genre} genre
   * @param {Grid} grid
   */
  constructor(genre, grid) {
    this.#drawing = new Drawing(genre, grid);
    this.#company = new Company(this.#drawing);
    const board = this.#drawing.element;
    [board.role, board.ariaLabel] = ["img", "The shared board"];
    this.element = html("div", { class: "coop-board" }, board, this.#credits);
  }

  /** @param {Room} room */
  show(room) {
    this.#entries = room.game?.entries ?? [];
    const [{ marks = null, seq = null } = {}] = this.#entries;
    if (!marks || seq === null) return;
    this.#company.greet(room);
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
  hear(frame) {
    if (frame.type === "cursor") this.#company.point(frame.seat, frame.cell);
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
    this.#company.sign(marks, authors);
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
  const moves = entry.moves === null ? "" : ` in ${counted(entry.moves, "move")}`;
  return html(
    "li",
    { class: `runner seat-${entry.seat}` },
    seatToken(entry.seat),
    html("span", { class: "runner-name" }, nameOf(entry)),
    html("span", { class: "runner-note" }, counted(own, "mark") + moves),
    html("progress", {
      value: own,
      max: seats.length || 1,
      "aria-label": `Share of ${entry.name}`,
    }),
  );
}
