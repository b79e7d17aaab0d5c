/**
 * A whole game, on the markup of `game/game.html`. These events bubble from its root:
 *
 * - `game:cursor`, with `{cell}`, when the player points at another cell.
 * - `game:change`, with `{marks}`, when the marks change for any reason.
 * - `game:over`, with `{attempt}`, once the server has closed the board, solved or not.
 *
 * @import { BoardListener } from "../board/board.js"
 * @import { Genre } from "../board/genre-interface.js"
 * @import { Marks } from "../board/notation.js"
 * @import { Attempt } from "./attempt.js"
 * @import { NumberedMove } from "./move-log.js"
 * @import { Pause } from "./pause.js"
 *
 * @typedef {object} GameOptions
 * @property {typeof Pause} [Pause] A solo page passes this in, so that rooms need not load it.
 * @property {boolean} [confirmReset] Ask before clearing the board.
 * @property {boolean} [authors] Give each mark the class `seat-N` of the seat that made it, which
 *   tints it with the variable `--seat`. Undo then spares the marks of other seats.
 */

import { Board } from "../board/board.js";
import { describeCheck } from "../board/check.js";
import { loadGenre, looksComplete } from "../board/genre.js";
import { applyChanges, blankMarks, changesBetween } from "../board/notation.js";
import { loadZoom } from "../board/zoom-loader.js";
import { explain } from "../lib/api.js";
import { gettext } from "../lib/i18n.js";
import { Hints } from "./hints.js";
import { Panel } from "./panel.js";
import { bindActions } from "./shortcuts.js";
import { Submitter } from "./submit.js";
import { openState, watchPage } from "./sync.js";

/**
 * @param {HTMLElement} root The element of class `game`. After `destroy` it can be used again.
 * @param {Attempt} attempt
 * @param {GameOptions} [options]
 */
export async function mountGame(root, attempt, options = {}) {
  const [genre] = await Promise.all([loadGenre(attempt.genre), loadZoom(attempt.grid)]);
  return new Game(root, genre, attempt, options);
}

export class Game {
  #life = new AbortController();
  #over = false;
  #checking = false;
  #announced = "";
  /** @type {Marks | null} */
  #exhibit = null;
  #root;
  #options;
  #state;
  #panel;
  #hints;
  #pause;
  #submitter;

  /**
   * @param {HTMLElement} root
   * @param {Genre} genre
   * @param {Attempt} attempt
   * @param {GameOptions} options
   */
  constructor(root, genre, attempt, options) {
    const { signal } = this.#life;
    const render = () => this.#render();
    const refresh = () => this.refresh();
    const clocked = (/** @type {Attempt} */ latest) => this.#setAttempt(latest);
    const syncListener = { change: render, closed: refresh, outdated: refresh, clocked };
    /** @type {BoardListener} */
    const boardListener = {
      play: (changes) => {
        if (!this.#pause?.covering) this.#act(() => this.#state.play.mark(changes));
      },
      point: (cell) => this.#announce("cursor", { cell }),
    };
    this.attempt = attempt;
    this.#root = root;
    this.#options = options;
    this.#state = openState(attempt, Boolean(options.authors), syncListener);
    this.sync = this.#state.sync;
    this.board = new Board(genre, attempt.grid, boardListener, signal);
    this.#panel = new Panel(root, this.board, signal);
    this.#hints = new Hints(this.#state, this.board, this.#panel, render);
    this.#submitter = new Submitter(this.#state, this.board, this.#panel, (judged) =>
      this.#setAttempt(judged),
    );
    root.querySelector("puzzle-controls")?.toggleAttribute("zoom", !!this.board.drawing.zoom);
    // It listens first, so that a page that is leaving has its pause to send.
    this.#pause =
      options.Pause &&
      new options.Pause(root, this.#state, this.board, this.#panel, render, signal);
    watchPage(this.#state, render, signal);
    bindActions(root, this.board, this.#actions(), signal);
    this.#setAttempt(attempt);
  }

  /** The marks that count, which leaves out those on trial. */
  get marks() {
    return this.#state.log.marks;
  }

  get elapsed() {
    return this.#panel.elapsed ?? this.attempt.elapsed_ms;
  }

  /** The seat that made each mark, by `cellKey`, under the option `authors`. */
  get authors() {
    return this.#state.log.authors;
  }

  /**
   * Applies moves that the server has pushed. After a gap it fetches the rest by itself.
   * @param {NumberedMove[]} moves
   */
  receive(moves) {
    this.#state.log.receive(moves);
    this.#render();
  }

  /** Reads the attempt again, to learn that it has closed or that its hints have changed. */
  async refresh() {
    if (this.#over) return;
    // A failure needs no answer here, since the next exchange of moves asks again.
    await this.#state.server.read().then((attempt) => this.#setAttempt(attempt), explain);
  }

  /** @param {Marks} marks To show on a closed board, in place of its own. */
  exhibit(marks) {
    this.#exhibit = marks;
    this.#render();
  }

  destroy() {
    this.#life.abort();
    this.#hints.end();
    this.#submitter.consider(null);
    this.board.element.remove();
  }

  #actions() {
    const { play } = this.#state;
    /** @param {() => void} change It hides the button that asked for it. */
    const turning = (change) => () => {
      this.board.focus();
      this.#act(change);
    };
    /** @param {() => void} change It may be to cells that are out of sight. */
    const followed = (change) => () => {
      const before = play.marks;
      this.#act(change);
      this.board.drawing.zoom?.follow(changesBetween(before, play.marks));
    };
    return {
      undo: followed(() => play.undo()),
      redo: followed(() => play.redo()),
      reset: () => this.#reset(),
      check: () => this.#act(() => this.#check()),
      nudge: () => this.#act(() => this.#unlessComplete(() => this.#hints.nudge())),
      hint: () => this.#act(() => this.#unlessComplete(() => this.#hints.ask())),
      recall: turning(() => this.#hints.recall()),
      pause: () => this.#pause?.toggle(),
      resume: () => this.#pause?.toggle(),
      "give-up": () => this.#giveUp(),
      trial: turning(() => play.beginTrial()),
      keep: turning(() => play.keepTrial()),
      discard: turning(() => play.discardTrial()),
    };
  }

  /**
   * Whatever the player does next takes away the last hint or check.
   * @param {() => void} change
   */
  #act(change) {
    if (this.#over) return;
    this.#hints.dismiss();
    this.#checking = false;
    this.#panel.say("");
    change();
    if (!this.#checking) this.#remarkOnTrial();
    this.#render();
  }

  /** A trial never submits itself, so without this a board finished in one would sit silent. */
  #remarkOnTrial() {
    const { genre, grid } = this.board;
    const { play } = this.#state;
    if (play.onTrial && looksComplete(genre, grid, play.marks)) {
      this.#panel.say(gettext("Keep these marks to finish."), {
        title: gettext("That works."),
        tone: "trial",
      });
    }
  }

  async #reset() {
    const { play } = this.#state;
    const asks = this.#options.confirmReset && !play.onTrial;
    if (asks && !(await this.#panel.confirm("reset"))) return;
    this.#act(() => play.replace(blankMarks(this.board.grid, this.board.genre.clueMark)));
  }

  /**
   * The last hint may have finished the board, with its mark still veiled.
   * @param {() => void} ask
   */
  #unlessComplete(ask) {
    const { genre, grid } = this.board;
    if (!looksComplete(genre, grid, this.marks)) ask();
  }

  async #giveUp() {
    if (!(await this.#panel.confirm("give-up"))) return;
    this.#act(() => this.#state.play.discardTrial());
    try {
      await this.#hints.saveMoves();
      this.#setAttempt(await this.#state.server.giveUp());
    } catch (error) {
      this.#panel.say(explain(error));
      // The game may have closed although the reply was lost.
      this.refresh();
    }
  }

  #check() {
    const { genre, grid } = this.board;
    const { text, cells = [], ...manner } = describeCheck(genre, grid, this.#state.play.marks);
    this.#checking = true;
    this.#panel.say(text, manner);
    this.board.drawing.zoom?.reveal(cells);
  }

  /** @param {Attempt} attempt */
  #setAttempt(attempt) {
    if (this.#over || this.#life.signal.aborted) return;
    this.attempt = attempt;
    this.#state.log.confirm(attempt);
    this.#hints.setAttempt(attempt);
    this.#pause?.setAttempt(attempt);
    this.#panel.showAttempt(attempt);
    if (attempt.closed) this.#close();
    this.#render();
  }

  #close() {
    const { log, store } = this.#state;
    [this.#over, this.#checking] = [true, false];
    this.#hints.end(this.attempt.solved);
    log.dequeue(log.pending);
    store.clear();
    if (this.#root.contains(document.activeElement)) this.board.focus();
    this.board.lock(this.attempt.solved);
    // `game:over` waits a turn, so that whoever mounts a finished game can listen first.
    setTimeout(() => this.#announce("over", { attempt: this.attempt }));
  }

  #render() {
    if (this.#life.signal.aborted) return;
    this.#pause?.update();
    const { log, play, sync } = this.#state;
    const { position, onTrial, abilities } = play;
    const { asking, available, left, used, showing, veil } = this.#hints;
    const marks = this.#exhibit ?? applyChanges(position.marks, veil);
    this.board.show({ ...position, marks, checking: this.#checking });
    this.#panel.showState(this.#over ? "over" : onTrial ? "trial" : "playing");
    const hint = available && !onTrial;
    this.#panel.enable({
      ...abilities,
      hint,
      nudge: !asking && !onTrial,
      recall: !asking,
      trial: !asking,
    });
    this.#panel.showHints(left, used > 0 && !showing && !this.#over);
    const { genre, grid } = this.board;
    const finished = !this.#over && looksComplete(genre, grid, log.marks);
    this.#panel.showSaving(log.pending.length > 0, sync.failure, finished);
    this.#submitter.flag(finished);
    this.#submitter.consider(finished && !onTrial && !veil.length ? marks : null);
    if (this.#over && !log.behind) sync.stop();
    else sync.schedule();
    this.#announceChange();
  }

  #announceChange() {
    const { marks } = this;
    if (String(marks) === this.#announced) return;
    this.#announced = String(marks);
    this.#announce("change", { marks });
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
