/** @typedef {Pick<Storage, "getItem" | "setItem" | "removeItem" | "key" | "length">} Backing */

const PREFIX = "shaka:game:";
/** Begins the name of each move that the server has not yet confirmed. */
export const MOVE = "move:";
/** Set while a board may be finished and the server has not judged it. */
export const FINISHED = "finished";
const KEPT_MS = 90 * 24 * 60 * 60 * 1000;

/**
 * One attempt's values in local storage, which every tab shares. What the browser refuses to
 * keep, because storage is blocked or full, is held in memory instead.
 */
export class Store {
  /** @type {Map<string, unknown>} */
  #memory = new Map();
  /** @type {Map<string, {text: string, value: unknown}>} Saves parsing what has not changed. */
  #parsed = new Map();
  #backing;

  /**
   * @param {string} attemptId
   * @param {Backing | null} backing
   */
  constructor(attemptId, backing) {
    this.prefix = `${PREFIX}${attemptId}:`;
    this.#backing = backing;
  }

  /** Whether everything in it would outlast the page. */
  get durable() {
    return this.#memory.size === 0;
  }

  /**
   * @param {string} name
   * @returns {any} Null if it is missing or damaged.
   */
  get(name) {
    if (this.#memory.has(name)) return this.#memory.get(name);
    try {
      const text = this.#backing?.getItem(this.prefix + name) ?? "null";
      const known = this.#parsed.get(name);
      if (known?.text === text) return known.value;
      const value = JSON.parse(text);
      this.#parsed.set(name, { text, value });
      return value;
    } catch {
      return null;
    }
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  set(name, value) {
    this.#memory.set(name, value);
    if (!this.#backing) return;
    try {
      const text = JSON.stringify(value);
      this.#backing.setItem(this.prefix + name, text);
      this.#parsed.set(name, { text, value });
      this.#memory.delete(name);
    } catch {
      // It is full, and the value stays in memory.
    }
  }

  /** @param {string} name */
  remove(name) {
    this.#memory.delete(name);
    this.#parsed.delete(name);
    this.#backing?.removeItem(this.prefix + name);
  }

  names() {
    const stored = keysOf(this.#backing).filter((key) => key.startsWith(this.prefix));
    return [
      ...new Set([...stored.map((key) => key.slice(this.prefix.length)), ...this.#memory.keys()]),
    ];
  }

  clear() {
    for (const name of this.names()) this.remove(name);
  }
}

/**
 * Opens an attempt's store, and clears those of games that were left long ago.
 * @param {string} attemptId
 * @param {Backing | null} [backing]
 */
export function openStore(attemptId, backing = localStorageIfAllowed()) {
  const store = new Store(attemptId, backing);
  store.set("opened", Date.now());
  for (const id of attemptsHolding("", backing)) {
    const other = new Store(id, backing);
    if (Date.now() - (other.get("opened") ?? Date.now()) > KEPT_MS) other.clear();
  }
  return store;
}

/**
 * The ids of the attempts that have stored a value whose name begins with `start`.
 * @param {string} start
 * @param {Backing | null} [backing]
 */
export function attemptsHolding(start, backing = localStorageIfAllowed()) {
  const ids = keysOf(backing).flatMap((key) => {
    const [id] = key.slice(PREFIX.length).split(":");
    return key.startsWith(`${PREFIX}${id}:${start}`) ? [id] : [];
  });
  return new Set(ids);
}

export function localStorageIfAllowed() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

/** @param {Backing | null} backing */
function keysOf(backing) {
  return Array.from({ length: backing?.length ?? 0 }, (_, index) => backing?.key(index) ?? "");
}
