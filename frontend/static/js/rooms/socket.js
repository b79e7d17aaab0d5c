/**
 * @typedef {{type: string} & Record<string, any>} Frame
 *
 * @typedef {object} SocketListener
 * @property {(frame: Frame) => void} frame
 * @property {() => void} change The socket has come up or gone down.
 */

const PING_MS = 5000;
const ANSWER_MS = 3000;
const RETRY_MS = [250, 1000, 2000, 4000, 8000];

/** A room's socket. It notices when it has silently stopped carrying events, and reconnects. */
export class RoomSocket {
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
