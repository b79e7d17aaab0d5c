/**
 * @import { CoopBoard } from "./coop-board.js"
 * @import { RaceBoards } from "./race-boards.js"
 * @import { Room } from "./room.js"
 * @import { Frame } from "./socket.js"
 */

import { loadGenre } from "../board/genre.js";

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
    const { game } = room;
    // A player at a board is spared these modules until the game is over.
    const [genre, { CoopBoard }, { RaceBoards }] = await Promise.all([
      loadGenre(game.genre),
      import("./coop-board.js"),
      import("./race-boards.js"),
    ]);
    if (room !== this.#room) return;
    if (!this.#exhibit) {
      const shared = game.kind === "coop" && game.grid;
      this.#exhibit = shared ? new CoopBoard(genre, shared) : new RaceBoards(genre);
      this.#number = game.number;
      this.#element.replaceChildren(this.#exhibit.element);
    }
    this.#exhibit.show(room);
  }

  /** @param {Frame} frame */
  hear(frame) {
    if (this.#exhibit && "hear" in this.#exhibit) this.#exhibit.hear(frame);
  }

  #clear() {
    if (this.#exhibit && "destroy" in this.#exhibit) this.#exhibit.destroy();
    [this.#exhibit, this.#number] = [null, 0];
    this.#element.replaceChildren();
  }
}
