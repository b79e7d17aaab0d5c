/**
 * A page's connection to its room.
 *
 * @import { Room } from "./room.js"
 *
 * @typedef {object} ConnectionListener
 * @property {(room: Room) => void} room
 * @property {(frame: Frame) => void} frame Any frame but a room.
 * @property {() => void} change The socket has come up or gone down.
 * @property {(lost: boolean) => void} lost
 * @property {(reason: string) => void} shut The page can no longer be in the room.
 *
 * @typedef {{type: string} & Record<string, any>} Frame
 *
 * @typedef {object} SocketListener
 * @property {(frame: Frame) => void} frame
 * @property {() => void} change The socket has come up or gone down.
 */

import { ApiError, api } from "../lib/api.js";
import { gettext } from "../lib/i18n.js";
import { wait } from "../lib/time.js";

const POLL_MS = 2000;
const FINAL_CODES = new Set(["removed", "room_closed", "room_full", "not_found"]);
const NO_LONGER_IN = gettext("You have left it or signed out. Reload the page to join again.");

/** Keeps a page told of its room: by socket when it can, and by polling when it cannot. */
export class Connection {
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
   * @param {ConnectionListener} listener
   */
  constructor(code, listener) {
    this.path = `rooms/${code}/`;
    this.#listener = listener;
    this.socket = new RoomSocket(code, {
      frame: (frame) => {
        this.#setLost(false);
        if (frame.type === "room") this.setRoom(frame.room);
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
  setRoom(room) {
    if (this.#ended || (this.room && room.now < this.room.now)) return;
    if (room.state === "closed") return this.#shut(gettext("This room has closed."));
    if (room !== this.room) this.#skew = Date.parse(room.now) - Date.now();
    this.room = room;
    this.#listener.room(room);
  }

  async #poll() {
    const isNew = !this.room;
    try {
      const room = await api("POST", `${this.path}${isNew ? "join" : "presence"}/`, {});
      this.#setLost(false);
      this.setRoom(room);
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

const PING_MS = 5000;
const ANSWER_MS = 3000;
const RETRY_MS = [250, 1000, 2000, 4000, 8000];

/** A room's socket. It notices when it has silently stopped carrying events, and reconnects. */
class RoomSocket {
  live = false;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, (frame: Frame | null) => void>} */
  #awaited = new Map();
  #refs = 0;
  #failures = 0;
  #timer = 0;
  #overdue = false;
  #url;
  #listener;

  /**
   * @param {string} code
   * @param {SocketListener} listener
   */
  constructor(code, listener) {
    this.#url = `${location.origin.replace("http", "ws")}/ws/rooms/${code}/`;
    this.#listener = listener;
  }

  /** Connects now, unless it is connected or connecting. */
  open() {
    if (this.#socket) return;
    this.#socket = new WebSocket(this.#url);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.retry();
    this.#overdue = true;
    this.#later(() => this.#ping(), 2 * PING_MS);
  }

  close() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      [this.#socket.onmessage, this.#socket.onclose] = [null, null];
      this.#socket.close();
    }
    this.#socket = null;
    for (const answer of this.#awaited.values()) answer(null);
    this.#setLive(false);
  }

  /**
   * Sends a frame that may as well be lost.
   * @param {Frame} frame
   */
  send(frame) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(frame));
  }

  /**
   * Sends a frame and waits for its answer. It rejects on an error, or on silence.
   * @param {Frame} frame
   * @returns {Promise<any>}
   */
  request(frame) {
    const ref = ++this.#refs;
    return new Promise((resolve, reject) => {
      this.#awaited.set(ref, (answer) => {
        this.#awaited.delete(ref);
        if (answer && answer.type !== "error") resolve(answer);
        else reject(new Error(answer?.detail ?? "The socket did not answer."));
      });
      setTimeout(() => this.#awaited.get(ref)?.(null), ANSWER_MS);
      this.send({ ...frame, ref });
    });
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.type === "pong" || !this.live) this.#overdue = false;
    if (frame.type === "pong") this.#failures = 0;
    this.#setLive(true);
    const answer = this.#awaited.get(frame.ref);
    if (answer) answer(frame);
    else this.#listener.frame(frame);
  }

  #ping() {
    if (this.#overdue) return this.retry();
    this.#overdue = true;
    this.send({ type: "ping" });
    this.#later(() => this.#ping(), PING_MS);
  }

  /** Drops the connection, and connects again after a pause. */
  retry() {
    this.close();
    // The jitter keeps a whole server's clients from coming back in the same instant.
    const pause = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    this.#later(() => this.open(), pause * (0.5 + Math.random()));
  }

  /**
   * @param {() => void} action
   * @param {number} ms
   */
  #later(action, ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }

  /** @param {boolean} live */
  #setLive(live) {
    if (live === this.live) return;
    this.live = live;
    this.#listener.change();
  }
}
