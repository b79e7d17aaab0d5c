/**
 * @import { ApiError } from "../lib/api.js"
 * @import { Attempt } from "./attempt.js"
 */

import { find, html, setText } from "../lib/dom.js";
import { formatDuration } from "../lib/time.js";

const TICK_MS = 250;

/** All that surrounds the board: its buttons, the clock, the state of saving and the message. */
export class Panel {
  /** When the attempt began, by this device's clock. Null once it has ended. */
  #began = /** @type {number | null} */ (null);
  #root;

  /**
   * @param {HTMLElement} root
   * @param {AbortSignal} signal
   */
  constructor(root, signal) {
    this.#root = root;
    const ticking = setInterval(() => this.#tick(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(ticking));
  }

  /** @param {string} name */
  part(name) {
    return find(this.#root, `[data-part="${name}"]`);
  }

  /** @param {string} name */
  button(name) {
    return find(this.#root, `[data-action="${name}"]`);
  }

  /**
   * A button that is off keeps its focus, which a disabled one would lose.
   * @param {Record<string, boolean>} abilities
   */
  enable(abilities) {
    for (const [name, able] of Object.entries(abilities)) {
      const button = this.button(name);
      if (able === (button.ariaDisabled === "true")) button.ariaDisabled = able ? null : "true";
    }
  }

  /**
   * @param {string} text
   * @param {{title?: string, tone?: "hint" | "clash" | "trial" | "solved"}} [manner]
   */
  say(text, { title, tone } = {}) {
    const status = this.part("status");
    if (!text && !title && !status.firstChild) return;
    status.replaceChildren(
      ...(title ? [html("strong", {}, title), " "] : []),
      ...(text ? [text] : []),
    );
    this.part("message").dataset.tone = tone ?? "";
  }

  /** @param {Attempt} attempt */
  setClock({ elapsed_ms, closed }) {
    this.#began = closed ? null : Date.now() - elapsed_ms;
    setText(this.part("clock"), formatDuration(elapsed_ms));
  }

  /** @param {number | null} left */
  showHintsLeft(left) {
    setText(this.part("hints-left"), left === null ? "" : String(left));
    if (left !== null) this.button("hint").setAttribute("aria-description", `${left} left`);
  }

  /**
   * @param {boolean} waiting Whether some moves have not reached the server.
   * @param {ApiError | null} failure
   */
  showSaving(waiting, failure) {
    const [state, words] = savingState(waiting, failure);
    const indicator = this.part("saving");
    if (indicator.dataset.state !== state) indicator.dataset.state = state;
    setText(indicator, words);
    setText(this.part("trouble"), waiting && failure ? troubleWith(failure) : "");
  }

  /** Asks whether to clear a board that others share. */
  confirmReset() {
    const dialog = find(this.#root, "dialog", HTMLDialogElement);
    dialog.returnValue = "";
    dialog.showModal();
    return new Promise((resolve) => {
      dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
    });
  }

  #tick() {
    if (this.#began !== null) setText(this.part("clock"), formatDuration(Date.now() - this.#began));
  }
}

/**
 * @param {boolean} waiting
 * @param {ApiError | null} failure
 */
function savingState(waiting, failure) {
  if (failure && (failure.status === 0 || failure.status >= 500)) return ["offline", "Offline"];
  if (!waiting) return ["saved", "Saved"];
  return failure && isRefusal(failure) ? ["offline", "Not saved"] : ["saving", "Saving"];
}

/** @param {ApiError} failure */
function isRefusal({ status }) {
  return status === 404 || status === 409;
}

/** @param {ApiError} failure */
function troubleWith(failure) {
  if (failure.status === 404)
    return "You are signed out. Sign in again, and your moves will be saved.";
  if (isRefusal(failure)) return failure.detail;
  return "Play on. Your moves will be saved when the server is back.";
}
