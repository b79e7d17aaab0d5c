/**
 * @import { Genre } from "../board/genre.js"
 * @import { Room } from "./room.js"
 * @import { Frame } from "./socket.js"
 */

import { loadGenre } from "../board/genre.js";
import { CoopBoard } from "./coop-board.js";
import { RaceBoards } from "./race-boards.js";

/** Shows the room's latest game to those who are not at a board of their own. */
export class Gallery {
  /** @type {RaceBoards | CoopBoard | null} */
  #exhibit = null;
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
    const genre = await loadGenre(room.game.genre);
    if (room === this.#room) this.#draw(room, genre);
  }

  /** @param {Frame} frame */
  hear(frame) {
    if (this.#exhibit instanceof CoopBoard) this.#exhibit.hear(frame);
  }

  /**
   * @param {Room} room
   * @param {Genre} genre
   */
  #draw(room, genre) {
    const { game } = room;
    if (game && !this.#exhibit) {
      const shared = game.kind === "coop" && game.grid;
      this.#exhibit = shared ? new CoopBoard(genre, shared) : new RaceBoards(genre);
      this.#number = game.number;
      this.#element.replaceChildren(this.#exhibit.element);
    }
    this.#exhibit?.show(room);
  }

  #clear() {
    if (this.#exhibit instanceof CoopBoard) this.#exhibit.destroy();
    [this.#exhibit, this.#number] = [null, 0];
    this.#element.replaceChildren();
  }
}
