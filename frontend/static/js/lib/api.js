import { gettext } from "./i18n.js";

const ROOT = "/api/v1/";
const TIMEOUT_MS = 20_000;
const BUSY_TRIES = 3;
const UNREACHABLE = gettext("The server cannot be reached. Check your connection.");
const PLAYER_HEADER = "X-Player-Id";

/** The player whom this page is for. A visitor's page takes the first that the server names. */
export let playerId = globalThis.document
  ?.querySelector("[name=player-id]")
  ?.getAttribute("content");
/** @type {Promise<typeof import("./stale-page.js") | null> | undefined} */
let stalePage;

/** A request that failed. Its `status` is 0 when no answer came. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {Record<string, any>} body
   * @param {number | null} [retryAfter] Seconds that the server asks us to wait.
   */
  constructor(status, body, retryAfter = null) {
    const detail = String(
      body.detail ?? gettext("The server could not answer (error %(status)s).", { status }),
    );
    super(detail);
    this.name = "ApiError";
    this.status = status;
    this.code = String(body.code ?? "error");
    this.detail = detail;
    this.retryAfter = retryAfter;
    this.body = body;
    /** The page's player is no longer the browser's, so nothing was done. */
    this.isStalePage = this.code === "signed_out" || this.code === "other_player";
  }
}

/**
 * Calls the API and returns its JSON, or throws an ApiError. It waits out a busy solver.
 * @param {"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} method
 * @param {string} path Relative to the API's root, such as "attempts/".
 * @param {unknown} [body]
 * @param {{keepalive?: boolean}} [options]
 * @returns {Promise<any>}
 */
export async function api(method, path, body, options = {}) {
  for (let tries = 1; ; tries++) {
    try {
      return await call(method, path, body, options);
    } catch (error) {
      const isBusy = error instanceof ApiError && error.code === "engine_busy";
      if (!isBusy || tries === BUSY_TRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, 1000 * (error.retryAfter ?? 1)));
    }
  }
}

/** @type {typeof api} */
async function call(method, path, body, options) {
  /** @type {Record<string, string>} */
  const headers = { Accept: "application/json" };
  if (body !== undefined) headers["Content-Type"] = "application/json";
  if (method !== "GET") headers["X-CSRFToken"] = await csrfToken();
  if (playerId) headers[PLAYER_HEADER] = playerId;
  const init = { method, headers, body: JSON.stringify(body), ...options };
  const response = await reach(ROOT + path, init);
  playerId ||= response.headers.get(PLAYER_HEADER);
  if (response.ok) stalePage?.then((dialog) => dialog?.dismiss());
  if (response.status === 204) return null;
  const answer = await response.json().catch(() => undefined);
  if (!response.ok) {
    const retryAfter = Number(response.headers.get("Retry-After")) || null;
    const error = new ApiError(response.status, answer ?? {}, retryAfter);
    if (error.isStalePage) {
      stalePage ??= import("./stale-page.js").catch(() => null);
      stalePage.then((dialog) => dialog?.show(error.code, path));
    }
    throw error;
  }
  // A cut connection or a hotel's sign-in page can answer 200 with something else.
  if (answer === undefined) throw unreachable();
  return answer;
}

/**
 * The sentence to show for a failed request. Any other error is a bug, and is thrown again.
 * @param {unknown} error
 */
export function explain(error) {
  if (!(error instanceof ApiError)) throw error;
  // A hint can fail on the save before it, which by itself would not reopen the dialog.
  if (error.isStalePage) stalePage?.then((dialog) => dialog?.show(error.code));
  return error.detail;
}

/**
 * @param {string} url
 * @param {RequestInit} [init]
 */
async function reach(url, init) {
  try {
    return await fetch(url, {
      cache: "no-store",
      signal: AbortSignal.timeout(TIMEOUT_MS),
      ...init,
    });
  } catch {
    throw unreachable();
  }
}

function unreachable() {
  return new ApiError(0, { code: "offline", detail: UNREACHABLE });
}

/** Signing in changes the token, so it is read afresh for each write. */
async function csrfToken() {
  const read = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (!read()) await reach("/");
  return read() ?? "";
}

/** A version 4 UUID. Browsers keep `crypto.randomUUID` from pages on plain HTTP. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
