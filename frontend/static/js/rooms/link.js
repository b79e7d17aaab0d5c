/**
 * @import { Room } from "./room.js"
 * @import { Frame } from "./socket.js"
 *
 * @typedef {object} LinkListener
 * @property {(room: Room) => void} room
 * @property {(frame: Frame) => void} frame Any frame but a room.
 * @property {() => void} change The socket has come up or gone down.
 * @property {(lost: boolean) => void} lost
 * @property {(reason: string) => void} shut The page can no longer be in the room.
 */

import { ApiError, api } from "../lib/api.js";
import { wait } from "../lib/time.js";
import { RoomSocket } from "./socket.js";

const POLL_MS = 2000;
const FINAL_CODES = new Set(["removed", "room_closed", "room_full", "not_found"]);
const NO_LONGER_IN = "You have left it or signed out. Reload the page to join again.";

/** Keeps a page told of its room: by socket when it can, and by polling when it cannot. */
export class Link {
  /** @type {Room | null} */
  room = null;
  /** Whether neither the socket nor polling reaches the server. */
  lost = false;
  /** The server's clock minus this device's. */
  #skew = 0;
  #ended = false;
  #listener;

  /**
   * @param {string} code
   * @param {LinkListener} listener
   */
  constructor(code, listener) {
    this.path = `rooms/${code}/`;
    this.#listener = listener;
    this.socket = new RoomSocket(code, {
      frame: (frame) => {
        this.#setLost(false);
        if (frame.type === "room") this.learn(frame.room);
        else listener.frame(frame);
      },
      change: listener.change,
    });
    // A socket on a dead network can take many seconds to notice.
    addEventListener("offline", () => this.socket.live && this.socket.retry());
  }

  /** Joins the room, and follows it for as long as the page is in it. */
  async follow() {
    while (!this.#ended) {
      if (!this.socket.live) await this.#poll();
      await wait(Math.min(POLL_MS, this.#untilStart() || POLL_MS));
    }
  }

  end() {
    this.#ended = true;
    this.socket.close();
  }

  /**
   * How long it is until a time by the server's clock.
   * @param {string} time
   */
  msUntil(time) {
    return Date.parse(time) - Date.now() - this.#skew;
  }

  /**
   * Takes a room, unless a newer one has overtaken it on the way.
   * @param {Room} room
   */
  learn(room) {
    if (this.#ended || (this.room && room.now < this.room.now)) return;
    if (room.state === "closed") return this.#shut("This room has closed.");
    if (room !== this.room) this.#skew = Date.parse(room.now) - Date.now();
    this.room = room;
    this.#listener.room(room);
  }

  async #poll() {
    const isNew = !this.room;
    try {
      const room = await api("POST", `${this.path}${isNew ? "join" : "presence"}/`, {});
      this.#setLost(false);
      this.learn(room);
      if (isNew && !this.#ended) this.socket.open();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#setLost(!this.socket.live && (error.status === 0 || error.status >= 500));
      if (FINAL_CODES.has(error.code) || (isNew && error.status === 429)) this.#shut(error.detail);
      else if (error.code === "not_member") this.#shut(NO_LONGER_IN);
    }
  }

  /** @param {boolean} lost */
  #setLost(lost) {
    if (lost === this.lost) return;
    this.lost = lost;
    this.#listener.lost(lost);
  }

  #untilStart() {
    const { room } = this;
    if (room?.state !== "countdown" || !room.game) return 0;
    return Math.max(this.msUntil(room.game.started_at), 50);
  }

  /** @param {string} reason */
  #shut(reason) {
    if (this.#ended) return;
    this.end();
    this.#listener.shut(reason);
  }
}
