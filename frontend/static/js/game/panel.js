/**
 * @import { Board } from "../board/board.js"
 * @import { ApiError } from "../lib/api.js"
 * @import { Attempt } from "./attempt.js"
 */

import { confirmWith, find, html, prefersStillness, setText } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { formatDuration } from "../lib/time.js";
import { isTransient } from "./attempt.js";

const TICK_MS = 250;
/** This much of a walkthrough's foot is blank, and not worth a scroll. */
const PADDING_PX = 8;
const RANK_WARNED = "shaka:rank-warned";
const TRIAL_ADVICE = gettext("New marks are only tried out, until you keep or discard them all.");

/** All that surrounds the board: its buttons, the clock, the state of saving and the message. */
export class Panel {
  /** When the attempt began, by this device's clock. Null once it has ended. */
  #began = /** @type {number | null} */ (null);
  /** When the clock was stopped, while the game is paused. */
  #heldAt = /** @type {number | null} */ (null);
  #concluded = false;
  /** @type {Record<string, HTMLElement>} */
  #found = {};
  #root;

  /**
   * @param {HTMLElement} root
   * @param {Board} board
   * @param {AbortSignal} signal
   */
  constructor(root, { element, modes, genre, grid }, signal) {
    this.#root = root;
    this.#part("board").replaceChildren(element);
    this.#part("modes").replaceChildren(modes.element);
    setText(this.#part("reset-label"), genre.resetLabel);
    this.say("");
    root.style.setProperty("--rows", String(grid.length));
    root.style.setProperty("--cols", String(grid[0].length));
    root.hidden = false;
    const ticking = setInterval(() => this.#tick(), TICK_MS);
    signal.addEventListener("abort", () => {
      clearInterval(ticking);
      this.#concluded = true;
    });
  }

  /**
   * A button that is off keeps its focus, which a disabled one would lose.
   * @param {Record<string, boolean>} abilities
   */
  enable(abilities) {
    for (const [name, able] of Object.entries(abilities)) {
      const button = this.#button(name);
      if (able === (button.ariaDisabled === "true")) button.ariaDisabled = able ? null : "true";
    }
  }

  /**
   * @param {string} text
   * @param {{title?: string, tone?: "hint" | "clash" | "trial" | "solved"}} [manner]
   */
  say(text, { title, tone } = {}) {
    const status = this.#part("status");
    // A late answer from the server must not replace the last word.
    if (this.#concluded || (!text && !status.firstChild && !title)) return;
    status.replaceChildren(
      ...(title ? [html("strong", {}, title), title.endsWith("。") ? "" : " "] : []),
      ...(text ? [text] : []),
    );
    this.#part("message").dataset.tone = tone ?? "";
  }

  /** @param {HTMLElement} element */
  mountWalkthrough(element) {
    this.#part("walkthrough").replaceChildren(element);
  }

  /** Where a walkthrough is off the screen, scrolls to it as far as leaves the board whole. */
  revealWalkthrough() {
    const hidden = this.#part("walkthrough").getBoundingClientRect().bottom - innerHeight;
    const top = Math.min(hidden, this.#part("board").getBoundingClientRect().top);
    if (top > PADDING_PX) scrollBy({ top, behavior: prefersStillness() ? "instant" : "smooth" });
  }

  /** @param {Attempt} attempt */
  showAttempt(attempt) {
    const { elapsed_ms, closed, solved, hints_left, hints_used, can_give_up, given_up } = attempt;
    this.#began = closed ? null : (this.#heldAt ?? Date.now()) - elapsed_ms;
    setText(this.#part("clock"), formatDuration(elapsed_ms));
    for (const name of ["nudge", "hint"])
      this.#button(name).hidden = hints_left === 0 && !hints_used;
    this.#root.querySelector("[data-action=give-up]")?.toggleAttribute("hidden", !can_give_up);
    if (attempt.solved_late)
      this.say(gettext("Solved, but too late to count in the contest."), { tone: "hint" });
    else if (solved) this.say(gettext("Solved"), { tone: "solved" });
    else if (given_up) this.say(gettext("You gave up this puzzle."), { tone: "hint" });
    else if (closed) this.say(gettext("This game is over."));
    this.#concluded = closed;
  }

  /** What the clock shows, in milliseconds, until the game ends. */
  get elapsed() {
    return this.#began === null ? null : (this.#heldAt ?? Date.now()) - this.#began;
  }

  /** @param {boolean} held */
  holdClock(held) {
    if (!held && this.#heldAt && this.#began) this.#began += Date.now() - this.#heldAt;
    this.#heldAt = held ? (this.#heldAt ?? Date.now()) : null;
  }

  /** @param {"playing" | "trial" | "over"} state */
  showState(state) {
    if (this.#root.dataset.state === state) return;
    this.#root.dataset.state = state;
    if (state === "trial") this.say(TRIAL_ADVICE, { title: gettext("Trial."), tone: "trial" });
    else this.say("");
  }

  /**
   * @param {number | null} left
   * @param {boolean} recallable Whether a hint has been taken that is not on view.
   */
  showHints(left, recallable) {
    this.#part("recall").toggleAttribute("hidden", !recallable);
    setText(this.#part("hints-left"), left === null ? "" : `${left}`);
    // Translators: How many hints are left.
    const spoken = left === null ? "" : ngettext("%(count)s left", "%(count)s left", left);
    setText(this.#part("hints-left-text"), spoken);
  }

  /**
   * @param {boolean} waiting Whether some moves have not reached the server.
   * @param {ApiError | null} failure
   * @param {boolean} finished Whether the board looks complete.
   */
  showSaving(waiting, failure, finished) {
    const [state, words] = savingState(waiting, failure);
    const indicator = this.#part("saving");
    if (indicator.dataset.state !== state) indicator.dataset.state = state;
    setText(indicator, words);
    // A finished board has its own message, and nothing to play on with.
    const matters = waiting && failure && (!finished || isRefusal(failure));
    setText(this.#part("trouble"), matters ? troubleWith(failure) : "");
  }

  /** @param {"reset" | "give-up" | "rank"} question */
  confirm(question) {
    return confirmWith(find(this.#root, `[data-part=${question}-question]`, HTMLDialogElement));
  }

  /** Where a nudge would cost a rank, asks first. A browser that has once agreed is not asked. */
  async confirmUnranked() {
    if (!this.#root.querySelector("[data-part=rank-question]") || remembered(RANK_WARNED))
      return true;
    const agreed = await this.confirm("rank");
    if (agreed) remember(RANK_WARNED);
    return agreed;
  }

  /** @param {string} name A button's action. */
  press(name) {
    this.#button(name).click();
  }

  /** @param {string} name */
  #part(name) {
    return this.#find(`[data-part="${name}"]`);
  }

  /** @param {string} name */
  #button(name) {
    return this.#find(`[data-action="${name}"]`);
  }

  /** @param {string} selector Each is looked for once, since a search goes through every cell. */
  #find(selector) {
    this.#found[selector] ??= find(this.#root, selector);
    return this.#found[selector];
  }

  #tick() {
    const { elapsed } = this;
    if (elapsed !== null) setText(this.#part("clock"), formatDuration(elapsed));
  }
}

/** @param {string} key */
function remembered(key) {
  try {
    return localStorage.getItem(key) !== null;
  } catch {
    return false;
  }
}

/** @param {string} key */
function remember(key) {
  try {
    localStorage.setItem(key, "");
  } catch {
    // Storage is blocked, so the question comes again in the next daily.
  }
}

/**
 * @param {boolean} waiting
 * @param {ApiError | null} failure
 */
function savingState(waiting, failure) {
  if (isTransient(failure)) return ["offline", gettext("Offline")];
  if (!waiting) return ["saved", gettext("Saved")];
  return failure && isRefusal(failure)
    ? ["offline", gettext("Not saved")]
    : ["saving", gettext("Saving")];
}

/** @param {ApiError} failure */
function isRefusal({ status }) {
  return status === 404 || status === 409;
}

/** @param {ApiError} failure */
function troubleWith(failure) {
  if (failure.status === 404)
    return gettext("You are signed out. Sign in again, and your moves will be saved.");
  if (isRefusal(failure)) return failure.detail;
  return gettext("Play on. Your moves will be saved when the server is back.");
}
