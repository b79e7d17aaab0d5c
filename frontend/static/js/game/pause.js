/**
 * Pauses a casual game, on the markup of `game/pause.html`. The player's own pause covers the
 * board. An automatic one lasts while the page is out of sight, and ends without a word.
 *
 * Pauses and resumes wait in the queue of moves, so they keep their order and their times through
 * a lost request, and every tab sees them.
 *
 * @import { Board } from "../board/board.js"
 * @import { Attempt } from "./attempt.js"
 * @import { ClockChange } from "./move-log.js"
 * @import { Panel } from "./panel.js"
 * @import { GameState } from "./sync.js"
 */

import { find } from "../lib/dom.js";
import { FINISHED } from "./storage.js";

/** What a pause takes from sight, from the keyboard and from screen readers. */
const COVERED = ".game-board, .game-tools, .game-message, .game-walkthrough, .game-recall";

export class Pause {
  #offered = false;
  #paused = false;
  #byPlayer = false;
  /** Whether the page was in sight when it last looked. Only leaving sight pauses a game. */
  #inSight = true;
  /** The id of the last queued change that the state above includes. */
  #applied = "";
  #root;
  #state;
  #board;
  #panel;
  #render;

  /**
   * @param {HTMLElement} root
   * @param {GameState} state
   * @param {Board} board
   * @param {Panel} panel
   * @param {() => void} render
   * @param {AbortSignal} signal
   */
  constructor(root, state, board, panel, render, signal) {
    this.#root = root;
    this.#state = state;
    this.#board = board;
    this.#panel = panel;
    this.#render = render;
    const look = () => this.#look(!document.hidden);
    document.addEventListener("visibilitychange", look, { signal });
    addEventListener("pageshow", look, { signal });
    addEventListener("pagehide", () => this.#look(false), { signal });
    // A page may open in the background. The game has its attempt by the time this runs.
    queueMicrotask(look);
  }

  get covering() {
    return this.#byPlayer;
  }

  /** @param {Attempt} attempt */
  setAttempt({ can_pause, paused, paused_by_player, closed }) {
    this.#offered = can_pause;
    if (this.#queued.length && !closed) return;
    [this.#paused, this.#byPlayer] = [paused, paused_by_player];
  }

  toggle() {
    this.#queue({ action: this.#byPlayer ? "resume" : "pause", automatic: false });
    this.#render();
  }

  /** Follows the queue, which other tabs add to, and draws the outcome. */
  update() {
    this.#applyQueued();
    // Another tab has gone out of sight, or an earlier page has, but this one is in use.
    if (this.#inSight && !document.hidden && this.#paused && !this.#byPlayer) {
      this.#queue({ action: "resume", automatic: true });
    }
    // A casual game is timed to its last move, however long the verdict takes.
    const finished = this.#offered && this.#state.store.get(FINISHED) === true;
    this.#panel.holdClock(this.#paused || finished);
    this.#draw();
  }

  get #queued() {
    return this.#state.log.pending.filter(({ clock }) => clock);
  }

  /** @param {boolean} inSight */
  #look(inSight) {
    if (inSight === this.#inSight) return;
    this.#inSight = inSight;
    if (!this.#offered || this.#byPlayer) return this.#render();
    this.#queue({ action: inSight ? "resume" : "pause", automatic: true });
    this.#render();
  }

  /** @param {ClockChange} change */
  #queue(change) {
    this.#state.log.addClockChange(change);
    this.#applyQueued();
    this.#state.sync.flush();
  }

  #applyQueued() {
    const queued = this.#queued;
    const fresh = queued.slice(queued.findIndex(({ id }) => id === this.#applied) + 1);
    for (const { id, clock } of fresh) {
      this.#applied = id;
      if (clock?.automatic && this.#byPlayer) continue;
      this.#paused = clock?.action === "pause";
      this.#byPlayer = this.#paused && !clock?.automatic;
    }
  }

  #draw() {
    const [root, covering] = [this.#root, this.#byPlayer];
    const cover = find(root, ".game-paused");
    const button = find(root, "[data-action=pause]");
    if (button.hidden === this.#offered) button.hidden = !this.#offered;
    if (cover.hidden !== covering) return;
    cover.hidden = !covering;
    button.ariaPressed = String(covering);
    for (const part of root.querySelectorAll(COVERED)) part.toggleAttribute("inert", covering);
    if (covering) find(cover, "button").focus({ preventScroll: true });
    else this.#board.focus();
  }
}
