/**
 * @import { Drawing } from "../board/drawing.js"
 * @import { Marks } from "../board/notation.js"
 * @import { Attempt, TakenHint } from "./attempt.js"
 * @import { HintSlides } from "./hint-slides.js"
 * @import { Panel } from "./panel.js"
 * @import { GameState } from "./sync.js"
 */

import { applyChanges, BLANK, markAt } from "../board/notation.js";
import { explain, newId } from "../lib/api.js";
import { gettext } from "../lib/i18n.js";
import { wait } from "../lib/time.js";
import { isTransient } from "./attempt.js";

/** The stored id of a hint that was asked for and has not been shown. */
const AWAITED = "hint";
/** Hint stays off this long after a press, so that a double tap spends one. */
const REST_MS = 600;
const RETRY_MS = [500, 1500];
const RETRYING = gettext("The hint has not arrived. Asking for it again…");
const LOST = gettext("The hint did not arrive. Press Hint to ask again. It will count only once.");

/** Asks the server for hints, one at a time, and has them shown. */
export class Hints {
  /** @type {number | null} Null when there is no limit. */
  left = null;
  used = 0;
  asking = false;
  /** @type {HintSlides | null} Null until the first hint. */
  slides = null;
  #resting = false;
  #ended = false;
  #state;
  #drawing;
  #panel;
  #render;

  /**
   * @param {GameState} state
   * @param {Drawing} drawing
   * @param {Panel} panel
   * @param {() => void} render
   */
  constructor(state, drawing, panel, render) {
    this.#drawing = drawing;
    this.#state = state;
    this.#panel = panel;
    this.#render = render;
  }

  get available() {
    return !this.asking && !this.#resting && this.left !== 0;
  }

  /** @param {Attempt} attempt */
  setAttempt({ hints_left, hints_used }) {
    [this.left, this.used] = [hints_left, hints_used];
    this.#recover();
  }

  async ask() {
    this.#resting = true;
    const rest = wait(REST_MS);
    await this.#request(() => this.#take());
    this.#recover();
    await rest;
    this.#resting = false;
    this.#render();
  }

  /** Shows the board's last hint again, whoever took it. It spends nothing. */
  recall() {
    return this.#request(async () => {
      const { log, play, server } = this.#state;
      const hint = await server.lastHint();
      if (hint.move_id === this.#awaited) return this.#present(hint, log.marks);
      await this.#loadSlides();
      if (this.#ended) return;
      this.slides?.begin(hint, withoutMark(play.marks, hint), []);
      this.#tell();
    });
  }

  /** @param {number} by How many steps of the hint's reasoning to go on, or back. */
  turn(by) {
    this.slides?.turn(by);
    this.#tell();
  }

  /** Takes away the hint on view, and any that is on its way. */
  end() {
    this.#ended = true;
    this.slides?.dismiss();
  }

  /** @returns {string | null} */
  get #awaited() {
    return this.#state.store.get(AWAITED);
  }

  /** @param {() => Promise<void>} work */
  async #request(work) {
    this.asking = true;
    this.#render();
    try {
      await work();
    } catch (error) {
      if (!this.#ended) this.#panel.say(explain(error));
    } finally {
      this.asking = false;
      this.#render();
    }
  }

  async #take() {
    const { log, server, store, sync } = this.#state;
    // Queued moves go first, since the server reasons from its own copy of the board.
    await sync.flush();
    if (log.pending.length && sync.failure) throw sync.failure;
    const [id, before] = [this.#awaited ?? newId(), log.marks];
    store.set(AWAITED, id);
    for (let tries = 0; !this.#ended; tries++) {
      try {
        return await this.#present(await server.hint(id), before);
      } catch (error) {
        if (!isTransient(error)) throw error;
        if (tries === RETRY_MS.length) return this.#panel.say(LOST);
        this.#panel.say(RETRYING);
        await wait(RETRY_MS[tries]);
      }
    }
  }

  /** Explains a hint that the server placed although its reply never came. */
  async #recover() {
    if (!this.#awaited || !this.used || this.asking) return;
    const { log, server } = this.#state;
    const hint = await server.lastHint().catch(() => null);
    if (hint?.move_id === this.#awaited && !this.asking) await this.#present(hint, log.marks);
  }

  /**
   * @param {TakenHint} hint
   * @param {Marks} marks The board when it was asked for.
   */
  async #present(hint, marks) {
    await this.#loadSlides();
    if (this.#ended || !this.slides || this.slides.hint?.move_id === hint.move_id) return;
    const { log, play, store } = this.#state;
    const before = withoutMark(marks, hint);
    store.remove(AWAITED);
    [this.left, this.used] = [hint.hints_left, hint.hints_used];
    log.confirm(hint);
    if (!play.onTrial) play.remember(before, [[...hint.cell, hint.mark]], hint.move_id);
    this.slides.begin(hint, before);
    this.#tell();
  }

  /** Most games take no hint, so the code that draws one is fetched when the first has come. */
  async #loadSlides() {
    const module = await import("./hint-slides.js").catch(() => null);
    if (module) this.slides ??= new module.HintSlides(this.#drawing, this.#render);
    else this.#panel.say(gettext("The hint could not be drawn. Reload the page to read it."));
  }

  #tell() {
    const { hint, reading } = this.slides ?? {};
    if (!hint) return;
    const name = /\w$/.test(hint.title) ? `${hint.title}.` : hint.title;
    const [title, text] = reading?.step
      ? [
          gettext("Step %(step)s of %(steps)s", { step: reading.step, steps: reading.of }),
          reading.text,
        ]
      : [name, hint.text];
    this.#panel.say(text, { title, tone: "hint" });
    this.#panel.revealMessage();
  }
}

/**
 * @param {Marks} marks They may already hold the hint's mark.
 * @param {TakenHint} hint
 */
function withoutMark(marks, { cell, mark }) {
  return markAt(marks, cell) === mark ? applyChanges(marks, [[...cell, BLANK]]) : marks;
}
