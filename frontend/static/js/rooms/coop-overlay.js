/**
 * @import { Drawing } from "../board/drawing.js"
 * @import { Cell, Marks } from "../board/notation.js"
 * @import { Room } from "./room.js"
 */

import { square, UNIT } from "../board/drawing.js";
import { allCells, BLANK, cellKey, markAt } from "../board/notation.js";
import { html, svg } from "../lib/dom.js";
import { seatShape, seatToken } from "./seats.js";

/** Where a mark is signed if its genre names no spot within its ink. */
const CORNER = [20, 20];

/** The other people on a co-op board: a signature on each mark, and their cursors. */
export class CoopOverlay {
  /** @type {Map<number, Cell>} */
  #cursors = new Map();
  /** @type {Map<number, string>} The names of the others who are there, by seat. */
  #present = new Map();
  #tags = html("div", { class: "cursor-tags", "aria-hidden": "true" });
  /** @type {Map<string, SVGElement>} The signatures on show, by cell, mark and seat. */
  #signed = new Map();
  #signatures;
  #drawing;

  /** @param {Drawing} drawing */
  constructor(drawing) {
    const { grid, element } = drawing;
    const viewBox = `0 0 ${grid[0].length * UNIT} ${grid.length * UNIT}`;
    this.#drawing = drawing;
    this.#signatures = svg("svg", { class: "signatures", viewBox, "aria-hidden": "true" });
    element.append(this.#signatures, this.#tags);
  }

  /**
   * @param {Marks} marks
   * @param {Map<number, number> | undefined} authors
   */
  sign(marks, authors) {
    const stale = this.#signed;
    this.#signed = new Map();
    for (const cell of allCells(this.#drawing.grid)) {
      const seat = authors?.get(cellKey(cell));
      const mark = markAt(marks, cell);
      if (!seat || mark === BLANK) continue;
      const key = `${cellKey(cell)} ${mark} ${seat}`;
      const spot = this.#drawing.genre.marks[mark]?.spot ?? CORNER;
      const node = stale.get(key) ?? this.#signatures.appendChild(signature(cell, spot, seat));
      this.#signed.set(key, node);
      stale.delete(key);
    }
    for (const node of stale.values()) node.remove();
  }

  /** @param {Room} room */
  showPlayers({ players, you, state }) {
    const others = players.filter(({ id, presence }) => id !== you?.id && presence !== "away");
    const present = state === "playing" ? others : [];
    this.#present = new Map(present.map(({ seat, display_name }) => [seat ?? 0, display_name]));
    this.#drawing.zoom?.teammates.show(this.#present, seatToken);
    this.#drawCursors();
  }

  /**
   * @param {number} seat
   * @param {Cell | null} cell
   */
  point(seat, cell) {
    if (cell) this.#cursors.set(seat, cell);
    else this.#cursors.delete(seat);
    if (cell) this.#drawing.zoom?.teammates.point(seat, cell);
    this.#drawCursors();
  }

  #drawCursors() {
    const shown = [...this.#cursors].filter(([seat]) => this.#present.has(seat));
    const outlines = shown.flatMap(([seat, cell]) => [
      square(cell, "visitor halo", 11),
      square(cell, `visitor seat-${seat}`, 5),
    ]);
    this.#drawing.overlay("visitors", outlines);
    this.#tags.replaceChildren(...shown.map(([seat, cell]) => this.#tag(seat, cell)));
  }

  /**
   * @param {number} seat
   * @param {Cell} cell
   */
  #tag(seat, [row, col]) {
    const leansLeft = col >= this.#drawing.grid[0].length / 2;
    const look = { class: `seat-${seat}${leansLeft ? " leans-left" : ""}` };
    const tag = html("span", look, seatToken(seat), html("bdi", {}, this.#present.get(seat) ?? ""));
    tag.style.setProperty("--row", String(row));
    tag.style.setProperty("--col", String(col));
    return tag;
  }
}

/**
 * @param {Cell} cell
 * @param {readonly number[]} spot
 * @param {number} seat
 */
function signature([row, col], [x, y], seat) {
  const place = `translate(${col * UNIT + x} ${row * UNIT + y})`;
  return svg("g", { class: `seat-${seat}`, transform: place }, seatShape(seat));
}
