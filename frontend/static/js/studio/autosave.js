/**
 * Saves a draft as it changes. Each save names the version that it was made from, so the server
 * refuses one that would overwrite another tab's.
 *
 * @import { Layout } from "./layout.js"
 *
 * @typedef {Layout & {title: string}} Content
 * @typedef {Content & {id: string, genre: string, version: number}} Draft Version 0 is not stored.
 * @typedef {"new" | "saving" | "saved" | "offline" | "refused" | "changed" | "deleted"} SaveState
 *
 * @typedef {object} SaveListener
 * @property {() => void} changed Its state, content or backup is different.
 * @property {(content: Content) => void} replace The server's content takes the page's place.
 */

import { ApiError, api } from "../lib/api.js";

const PAUSE_MS = 600;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 15_000;

/** @param {Content} content */
const contentOf = ({ grid, symmetry, title }) => ({ grid, symmetry, title });

/** @param {Content} content */
const textOf = (content) => JSON.stringify(contentOf(content));

export class Autosave {
  /** @type {SaveState} */
  state;
  /** Why the last save failed, in a sentence. */
  reason = "";
  /** @type {Content | null} A save with no answer yet. It is repeated before any newer one. */
  #unanswered = null;
  #isSending = false;
  #timer = 0;
  #retryMs = FIRST_RETRY_MS;
  #genre;
  #stored;
  #listener;

  /**
   * @param {Draft} draft
   * @param {SaveListener} listener
   */
  constructor(draft, listener) {
    this.id = draft.id;
    this.version = draft.version;
    this.content = contentOf(draft);
    this.state = draft.version ? "saved" : "new";
    this.#genre = draft.genre;
    this.#stored = textOf(draft);
    this.#listener = listener;
  }

  /** Whether the page holds something that the server may not. */
  get isBehind() {
    return Boolean(this.#unanswered) || textOf(this.content) !== this.#stored;
  }

  /** Whether all is saved, or is in a request that will outlast the page. */
  get canLeave() {
    return !this.isBehind || (this.state === "saving" && this.#unanswered === this.content);
  }

  /** Whether saving waits for the setter to choose what to keep. */
  get isStuck() {
    return this.state === "changed" || this.state === "deleted";
  }

  /**
   * Takes up what this tab had not saved before it was reloaded.
   * @param {{version: number, content: Content, unanswered: Content | null}} backup
   */
  restore({ version, content, unanswered }) {
    if (textOf(content) === this.#stored) return;
    // If the save that had no answer did arrive, the server's version is this tab's own.
    if (!unanswered || textOf(unanswered) !== this.#stored) this.version = version;
    this.change(content);
  }

  get backup() {
    const { version, content } = this;
    return this.isBehind ? { version, content, unanswered: this.#unanswered } : null;
  }

  /** @param {Content} content */
  change(content) {
    this.content = content;
    if (this.isStuck || this.state === "offline") return this.#tell(this.state, this.reason);
    this.#tell("saving");
    this.#saveIn(this.version ? PAUSE_MS : 0);
  }

  async save() {
    clearTimeout(this.#timer);
    if (this.#isSending || this.isStuck) return;
    if (!this.isBehind) return this.#tell(this.version ? "saved" : "new");
    const sent = this.#unanswered ?? this.content;
    this.#unanswered = sent;
    this.#isSending = true;
    if (this.state !== "offline") this.#tell("saving");
    try {
      const body = { ...sent, genre: this.#genre, version: this.version };
      this.version = (await api("PUT", `drafts/${this.id}/`, body, { keepalive: true })).version;
      this.#stored = textOf(sent);
      this.#unanswered = null;
      this.#retryMs = FIRST_RETRY_MS;
      this.#tell(this.isBehind ? "saving" : "saved");
      if (this.isBehind) this.#saveIn(PAUSE_MS);
    } catch (error) {
      this.#fail(error);
    } finally {
      this.#isSending = false;
    }
  }

  /** Saves what is waiting, or else catches up with another tab. */
  async refresh() {
    if (this.isBehind || !this.version) return this.save();
    const latest = await this.#fetch().catch(() => null);
    if (latest && latest.version > this.version && !this.isBehind) this.#adopt(latest);
  }

  /** @param {"mine" | "theirs"} kept Settles a conflict. */
  async keep(kept) {
    const latest = await this.#fetch();
    if (kept === "theirs") return this.#adopt(latest);
    this.version = latest.version;
    this.#stored = textOf(latest);
    this.#tell("saving");
    await this.save();
  }

  /** @param {string} id Settles a conflict by going on as a new draft. */
  async fork(id) {
    this.id = id;
    this.version = 0;
    this.#stored = "";
    this.#tell("saving");
    await this.save();
  }

  async delete() {
    clearTimeout(this.#timer);
    await api("DELETE", `drafts/${this.id}/`);
    this.#unanswered = null;
    this.#stored = textOf(this.content);
    this.version = 0;
    this.#tell("new");
  }

  /** @returns {Promise<Draft>} */
  #fetch() {
    return api("GET", `drafts/${this.id}/`);
  }

  /** @param {Draft} draft */
  #adopt(draft) {
    this.version = draft.version;
    this.content = contentOf(draft);
    this.#stored = textOf(draft);
    this.#listener.replace(this.content);
    this.#tell("saved");
  }

  /** @param {unknown} error */
  #fail(error) {
    if (!(error instanceof ApiError)) throw error;
    if (!error.status || error.status === 429 || error.status >= 500) {
      this.#tell("offline", error.detail);
      this.#saveIn(Math.max(this.#retryMs, 1000 * (error.retryAfter ?? 0)));
      this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
      return;
    }
    this.#unanswered = null;
    if (error.code === "draft_changed") this.#tell("changed", error.detail);
    else this.#tell(error.status === 404 ? "deleted" : "refused", error.detail);
  }

  /** @param {number} ms */
  #saveIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), ms);
  }

  /** @param {SaveState} state */
  #tell(state, reason = "") {
    this.state = state;
    this.reason = reason;
    this.#listener.changed();
  }
}
