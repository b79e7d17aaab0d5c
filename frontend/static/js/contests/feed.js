/**
 * Keeps a page told of its contest, by socket when it can and by polling when it cannot.
 *
 * @typedef {Components.Schemas.ContestReport} Report
 */

import { ApiError, api } from "../lib/api.js";
import { readJson } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { formatDuration, wait } from "../lib/time.js";

const POLL_MS = 3000;
const POLLS_PER_RECONNECT = 5;
/** The server speaks every ten seconds, so a socket that is silent for this long has died. */
const SILENCE_MS = 25_000;
const TICK_MS = 250;
const DAY_MS = 86_400_000;

export class Feed {
  /** @type {Report} */
  report = readJson("contest-report");
  /** Whether neither the socket nor polling reaches the server. */
  lost = false;
  /** The server's clock minus this device's. */
  #skew = Date.parse(this.report.now) - Date.now();
  /** @type {WebSocket | null} */
  #socket = null;
  #heardAt = 0;
  #id;
  #withTable;
  #draw;

  /**
   * @param {string} id
   * @param {(feed: Feed) => void} draw It is called at each change, and four times a second.
   * @param {boolean} withTable
   */
  constructor(id, draw, withTable) {
    this.#id = id;
    this.#draw = () => draw(this);
    this.#withTable = withTable;
    addEventListener("offline", () => this.refresh());
    addEventListener("online", () => this.refresh());
    setInterval(this.#draw, TICK_MS);
    queueMicrotask(this.#draw);
    this.#follow();
  }

  /** @param {string} time By the server's clock. */
  msUntil(time) {
    return Date.parse(time) - Date.now() - this.#skew;
  }

  /**
   * What a countdown shows. It reaches 0:00 at the time itself, and not a second before.
   * @param {string} time
   */
  countdown(time) {
    const ms = Math.ceil(this.msUntil(time) / 1000) * 1000;
    if (ms < DAY_MS) return formatDuration(ms);
    const days = ngettext("%(count)s day", "%(count)s days", Math.floor(ms / DAY_MS));
    // Translators: A countdown, as in "2 days, 4:30:00".
    return gettext("%(days)s, %(clock)s", { days, clock: formatDuration(ms % DAY_MS) });
  }

  async refresh() {
    try {
      this.#take(await api("GET", `contests/${this.#id}/standings/`));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      // The player has been removed, or their seat has moved, and the server's page says so.
      if (error.status === 404) return location.reload();
      this.lost = error.status === 0 || error.status >= 500;
      this.#heardAt = 0;
      this.#draw();
    }
  }

  async #follow() {
    if (!this.#isOver) this.#connect();
    for (let misses = 0; !this.#isOver; ) {
      // Pages that lost the server together must not all come back together.
      await wait(POLL_MS * (0.5 + Math.random()));
      if (Date.now() - this.#heardAt < SILENCE_MS) {
        misses = 0;
        continue;
      }
      if (document.hidden) continue;
      await this.refresh();
      if (!this.lost && misses++ % POLLS_PER_RECONNECT === 0) this.#connect();
    }
    this.#socket?.close();
  }

  get #isOver() {
    return this.report.state === "closed" || this.report.state === "cancelled";
  }

  #connect() {
    this.#socket?.close();
    // A visitor has no session for a socket.
    if (!document.querySelector("[name=player-id]")) return;
    const path = `/ws/contests/${this.#id}/${this.#withTable ? "?standings" : ""}`;
    const socket = new WebSocket(location.origin.replace("http", "ws") + path);
    this.#socket = socket;
    socket.onmessage = ({ data }) => {
      this.#heardAt = Date.now();
      this.#take(JSON.parse(data));
    };
    socket.onclose = () => {
      if (socket === this.#socket) this.#heardAt = 0;
    };
  }

  /** @param {Partial<Report>} news A whole report, or a frame with a part of one. */
  #take(news) {
    if (news.now) {
      if (Date.parse(news.now) < Date.parse(this.report.now)) return;
      this.#skew = Date.parse(news.now) - Date.now();
    }
    this.report = { ...this.report, ...news };
    this.lost = false;
    this.#draw();
  }
}
