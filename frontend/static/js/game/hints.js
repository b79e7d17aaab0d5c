/**
 * @import { Drawing } from "../board/drawing.js"
 * @import { Panel } from "./panel.js"
 * @import { State } from "./state.js"
 */

import { explain } from "../lib/api.js";
import { HintShow } from "./hint-show.js";

/** Asks the server for hints, one at a time, and has them shown. */
export class Hints {
  /** @type {number | null} Null when there is no limit. */
  left = null;
  asking = false;
  #ended = false;
  #state;
  #panel;
  #render;

  /**
   * @param {State} state
   * @param {Drawing} drawing
   * @param {Panel} panel
   * @param {() => void} render
   */
  constructor(state, drawing, panel, render) {
    this.show = new HintShow(drawing, render);
    this.#state = state;
    this.#panel = panel;
    this.#render = render;
  }

  async ask() {
    this.asking = true;
    this.#render();
    try {
      await this.#take();
    } catch (error) {
      if (!this.#ended) this.#panel.say(explain(error));
    } finally {
      this.asking = false;
      this.#render();
    }
  }

  /** @param {number} by How many steps of the hint's reasoning to go on, or back. */
  turn(by) {
    this.show.turn(by);
    this.#tell();
  }

  /** Takes away the hint on view, and any that is on its way. */
  end() {
    this.#ended = true;
    this.show.dismiss();
  }

  async #take() {
    const { log, play, server, sync } = this.#state;
    // The server reasons from its own copy of the board.
    await sync.flush();
    if (log.pending.length && sync.failure) throw sync.failure;
    const before = log.marks;
    const hint = await server.hint();
    if (this.#ended) return;
    this.left = hint.hints_left;
    log.confirm(hint);
    play.remember(before, [[...hint.cell, hint.mark]], hint.move_id);
    this.show.begin(hint, before);
    this.#tell();
  }

  #tell() {
    const { hint, reading } = this.show;
    if (!hint) return;
    const name = /\w$/.test(hint.title) ? `${hint.title}.` : hint.title;
    const [title, text] = reading?.step
      ? [`Step ${reading.step} of ${reading.of}`, reading.text]
      : [name, hint.text];
    this.#panel.say(text, { title, tone: "hint" });
    this.#panel.revealMessage();
  }
}
