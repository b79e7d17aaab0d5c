/**
 * A whole game, on the markup of `game/game.html`. These events bubble from its root:
 *
 * - `game:cursor`, with `{cell}`, when the player points at another cell.
 * - `game:change`, with `{marks}`, when the marks change for any reason.
 * - `game:over`, with `{attempt}`, once the server has closed the board, solved or not.
 *
 * @import { Genre } from "../board/genre.js"
 * @import { Cell, Marks } from "../board/notation.js"
 * @import { Attempt } from "./attempt.js"
 * @import { NumberedMove } from "./log.js"
 *
 * @typedef {object} GameOptions
 * @property {boolean} [confirmReset] Ask before clearing the board.
 * @property {boolean} [authors] Give each mark the class `seat-N` of the seat that made it, which
 *   tints it with the variable `--seat`. Undo then spares the marks of other seats.
 */

import { Board } from "../board/board.js";
import { loadGenre } from "../board/genre.js";
import { applyChanges, blankMarks } from "../board/notation.js";
import { square } from "../board/notes.js";
import { explain } from "../lib/api.js";
import { setText } from "../lib/dom.js";
import { formatDuration } from "../lib/time.js";
import { serverFor } from "./attempt.js";
import { HintShow } from "./hint-show.js";
import { MoveLog } from "./log.js";
import { Panel } from "./panel.js";
import { Play } from "./play.js";
import { Referee } from "./referee.js";
import { watchPage } from "./session.js";
import { bindActions } from "./shortcuts.js";
import { openStore } from "./store.js";
import { Sync } from "./sync.js";

/**
 * @param {HTMLElement} root The element of class `game`. After `destroy` it can be used again.
 * @param {Attempt} attempt
 * @param {GameOptions} [options]
 */
export async function mountGame(root, attempt, options = {}) {
  return new Game(root, await loadGenre(attempt.genre), attempt, options);
}

export class Game {
  #life = new AbortController();
  #over = false;
  #checking = false;
  #asking = false;
  #shown = "";
  /** @type {Marks | null} The marks, while they look complete. */
  #finished = null;
  #root;
  #options;
  #server;
  #store;
  #log;
  #play;
  #panel;
  #hints;
  #referee;

  /**
   * @param {HTMLElement} root
   * @param {Genre} genre
   * @param {Attempt} attempt
   * @param {GameOptions} options
   */
  constructor(root, genre, attempt, options) {
    const { signal } = this.#life;
    const render = () => this.#render();
    this.attempt = attempt;
    this.#root = root;
    this.#options = options;
    this.#server = serverFor(attempt.id);
    this.#store = openStore(attempt.id);
    this.#log = new MoveLog(attempt, this.#store, options.authors);
    this.#play = new Play(this.#log, this.#store);
    this.#panel = new Panel(root, signal);
    this.sync = new Sync(this.#log, this.#server, { change: render, closed: () => this.refresh() });
    this.board = new Board(
      genre,
      attempt.grid,
      {
        play: (changes) => this.#act(() => this.#play.mark(changes)),
        point: (cell) => this.#announce("cursor", { cell }),
      },
      signal,
    );
    this.#hints = new HintShow(this.board.drawing, render);
    this.#referee = new Referee(this.#server, this.sync, {
      finished: () => (signal.aborted ? null : this.#finished),
      learn: (judged) => this.#learn(judged),
      say: (text) => this.#panel.say(text),
    });
    watchPage(
      { log: this.#log, sync: this.sync, store: this.#store, server: this.#server },
      render,
      signal,
    );
    bindActions(root, this.board, this.#actions(), signal);
    this.#furnish();
    this.#learn(attempt);
  }

  get marks() {
    return this.#log.marks;
  }

  /** The seat that last set each cell, by `cellKey`, under the option `authors`. */
  get authors() {
    return this.#log.authors;
  }

  /**
   * Applies moves that the server has pushed. After a gap it fetches the rest by itself.
   * @param {NumberedMove[]} moves
   */
  receive(moves) {
    this.#log.receive(moves);
    this.#render();
  }

  /**
   * Outlines the cells at which other players are pointing.
   * @param {{seat: number, cell: Cell}[]} visitors
   */
  showVisitors(visitors) {
    const outlines = visitors.map(({ seat, cell }) => square(cell, `visitor seat-${seat}`, 5));
    this.board.drawing.overlay("visitors", outlines);
  }

  /** Reads the attempt again, to learn that it has closed or that its hints have changed. */
  async refresh() {
    if (!this.#over) await this.#server.read().then((attempt) => this.#learn(attempt), explain);
  }

  destroy() {
    this.#life.abort();
    this.#hints.dismiss();
    this.board.element.remove();
  }

  #furnish() {
    const { element, modes, genre, grid } = this.board;
    this.#panel.part("board").replaceChildren(element);
    this.#panel.part("modes").replaceChildren(modes.element);
    this.#panel.button("hint").hidden = this.attempt.hints_left === 0 && !this.attempt.hints_used;
    this.#panel.say("");
    setText(this.#panel.part("reset-label"), genre.resetLabel);
    this.#root.style.setProperty("--rows", String(grid.length));
    this.#root.style.setProperty("--cols", String(grid[0].length));
    this.#root.hidden = false;
  }

  #actions() {
    const play = this.#play;
    /** @param {() => void} change */
    const turning = (change) => () => {
      this.#act(change);
      // The button that had the focus has just been hidden.
      this.board.focus();
    };
    return {
      undo: () => this.#act(() => play.undo()),
      redo: () => this.#act(() => play.redo()),
      reset: () => this.#reset(),
      check: () => this.#check(),
      hint: () => this.#hint(),
      replay: () => this.#hints.replay(),
      trial: turning(() => play.beginTrial()),
      keep: turning(() => play.keepTrial()),
      discard: turning(() => play.discardTrial()),
    };
  }

  /**
   * Whatever the player does next takes away the last hint or check.
   * @param {() => void} [change]
   */
  #act(change) {
    if (this.#over) return;
    this.#hints.dismiss();
    this.#checking = false;
    this.#panel.say("");
    change?.();
    this.#render();
  }

  async #reset() {
    const asks = this.#options.confirmReset && !this.#play.onTrial;
    if (asks && !(await this.#panel.confirmReset())) return;
    this.#act(() => this.#play.replace(blankMarks(this.board.grid, this.board.genre.clueMark)));
  }

  #check() {
    const { genre, grid } = this.board;
    const broken = new Set(genre.check(grid, this.#play.marks).map(({ rule }) => rule));
    this.#act(() => {
      this.#checking = true;
      const text = [...broken].map((rule) => genre.rules[rule]).join(" ");
      if (text) this.#panel.say(text, { title: "Not there yet.", tone: "clash" });
      else this.#panel.say("Every rule is met.");
    });
  }

  async #hint() {
    this.#asking = true;
    this.#act();
    try {
      await this.sync.flush();
      if (this.#log.pending.length) throw this.sync.failure;
      const before = this.#log.marks;
      const hint = await this.#server.hint();
      if (this.#over || this.#life.signal.aborted) return;
      this.attempt = { ...this.attempt, hints_left: hint.hints_left };
      this.#log.confirm(hint);
      this.#play.remember(before, [[...hint.cell, hint.mark]], hint.move_id);
      this.#hints.begin(hint, before);
      this.#panel.say(hint.text, { title: `${hint.title}.`, tone: "hint" });
    } catch (error) {
      this.#panel.say(explain(error));
    } finally {
      this.#asking = false;
      this.#render();
    }
  }

  /** @param {Attempt} attempt */
  #learn(attempt) {
    if (this.#over || this.#life.signal.aborted) return;
    this.attempt = attempt;
    this.#log.confirm(attempt);
    this.#panel.setClock(attempt);
    if (attempt.closed) this.#close();
    this.#render();
    // Waiting lets whoever mounts a finished game listen first.
    if (attempt.closed) setTimeout(() => this.#announce("over", { attempt }));
  }

  #close() {
    const { solved, elapsed_ms } = this.attempt;
    [this.#over, this.#checking] = [true, false];
    this.#hints.dismiss();
    this.#log.settle(this.#log.pending);
    this.#store.clear();
    this.board.lock(solved);
    this.sync.watched = false;
    if (solved)
      this.#panel.say(`in ${formatDuration(elapsed_ms)}`, { title: "Solved", tone: "solved" });
    else this.#panel.say("This game is over.");
  }

  #render() {
    if (this.#life.signal.aborted) return;
    const { position, onTrial, abilities } = this.#play;
    const marks = applyChanges(position.marks, this.#hints.veil);
    const { violations } = this.board.show({ ...position, marks, checking: this.#checking });
    const hint = !onTrial && !this.#asking && this.attempt.hints_left !== 0;
    this.#root.dataset.state = this.#over ? "over" : onTrial ? "trial" : "playing";
    this.#panel.enable({ ...abilities, hint });
    this.#panel.showHintsLeft(this.attempt.hints_left);
    this.#panel.showSaving(this.#log.pending.length > 0, this.sync.failure);
    this.#panel.button("replay").hidden = !this.#hints.replayable;
    const mayFinish = !this.#over && !onTrial && !violations.length;
    this.#finished =
      mayFinish && !this.board.genre.check(this.board.grid, marks).length ? marks : null;
    this.#referee.consider();
    this.sync.schedule();
    if (String(this.marks) !== this.#shown) this.#announce("change", { marks: this.marks });
    this.#shown = String(this.marks);
  }

  /**
   * @param {string} name
   * @param {object} detail
   */
  #announce(name, detail) {
    if (this.#life.signal.aborted) return;
    this.#root.dispatchEvent(new CustomEvent(`game:${name}`, { bubbles: true, detail }));
  }
}
