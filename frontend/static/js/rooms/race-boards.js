/**
 * @import { Genre } from "../board/genre.js"
 * @import { Entry, Room } from "./room.js"
 */

import { Drawing } from "../board/drawing.js";
import { html, setText } from "../lib/dom.js";
import { placeOf } from "./room.js";
import { Runner } from "./seats.js";
import { ratingOf } from "./words.js";

const UNPLACED = 99;

/** Everyone's progress in a race, and their boards once the server shows them. */
export class RaceBoards {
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
    const entries = (room.game?.entries ?? []).toSorted((one, other) => rank(one) - rank(other));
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
  #runner;
  #genre;

  /**
   * @param {number} seat
   * @param {Genre} genre
   */
  constructor(seat, genre) {
    this.#genre = genre;
    this.#runner = new Runner(seat);
    this.element = html("li", {}, this.#runner.element, this.#rating);
  }

  /**
   * @param {Room} room
   * @param {Entry} entry
   */
  show(room, entry) {
    this.#runner.show(room, entry);
    setText(this.#rating, ratingOf(entry));
    const grid = room.game?.grid;
    if (!grid || !entry.marks) return;
    this.#drawing ??= new Drawing(this.#genre, grid);
    const { element } = this.#drawing;
    this.#drawing.show({ marks: entry.marks });
    element.classList.toggle("solved", entry.status === "solved");
    [element.role, element.ariaLabel] = ["img", `The board of ${entry.name}`];
    if (!element.parentNode) this.#rating.before(element);
  }
}
