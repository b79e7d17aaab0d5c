/**
 * A round of drills on one pattern. The server judges each mark, and the drill ends in its hint.
 *
 * @import { Change, Hint } from "../board/notation.js"
 * @typedef {{verdict: Components.Schemas.Judgement["verdict"], hint: Hint | null}} Judgement
 */

import { loadGenre } from "../board/genre.js";
import { drawRegion } from "../board/hint-overlay.js";
import { applyChanges, BLANK, changesBetween, DOT, markAt } from "../board/notation.js";
import { Walkthrough } from "../board/walkthrough.js";
import { ApiError, api, explain, newId } from "../lib/api.js";
import { find, html, setText } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { ExerciseBoard, part, setTask } from "./exercise.js";

/** A tap that may be a step towards another mark is judged once the pointer has rested so long. */
const REST_MS = 1200;
const BUTTONS = ["check", "show", "retry", "next"];

const page = find(document, ".exercise");
const { genre: genreName = "", pattern } = page.dataset;
const round = Number(page.dataset.round);
const summary = part("stage-text").textContent ?? "";
const genre = await loadGenre(genreName);

/** @type {Judgement["verdict"][]} */
let verdicts = [];
/** @type {Drill | null} */
let current = null;
let busy = false;
let retry = () => {};

/** One showing of a drill. */
class Drill {
  #id = newId();
  #timer = 0;
  /** Marks that were sent stay as they are until their verdict comes. */
  #frozen = false;
  #data;
  /** The board that has been judged. Any other mark on it is still to be. */
  #judged;

  /** @param {Components.Schemas.Drill} data */
  constructor(data) {
    this.#data = data;
    this.#judged = data.marks;
    this.exercise = new ExerciseBoard(genre, data.grid, data.marks, {
      play: (changes) => this.#play(changes),
    });
    drawRegion(this.exercise.board.drawing, data.nudge.because);
  }

  check() {
    this.submit(changesBetween(this.#judged, this.exercise.marks));
  }

  /** @param {Change[]} cells None asks to be shown the answer. */
  async submit(cells) {
    clearTimeout(this.#timer);
    this.#frozen = true;
    const body = { id: this.#id, cells };
    /** @type {Judgement | null} */
    const judgement = await post(`drills/${this.#data.id}/answer/`, body, () => this.submit(cells));
    if (!judgement) return;
    if (judgement.hint) return this.#end(judgement.verdict, judgement.hint, cells);
    this.#frozen = false;
    this.#judged = this.exercise.marks;
    offer("show");
    const help = gettext("That mark is correct, for another reason. Now find this pattern’s mark.");
    setText(part("help"), help);
  }

  /** @param {Change[]} changes */
  #play(changes) {
    const open = changes.filter(([row, col]) => markAt(this.#judged, [row, col]) === BLANK);
    if (this.#frozen || !changes.length) return;
    if (!open.length) {
      return setText(part("help"), gettext("That cell is already right. Mark a blank one."));
    }
    clearTimeout(this.#timer);
    const mayGoOn = this.exercise.marksAhead(open[0]).length > 0;
    this.exercise.show(applyChanges(this.exercise.marks, open));
    setText(part("help"), "");
    if (!changesBetween(this.#judged, this.exercise.marks).length) return offer("show");
    if (!mayGoOn && open[0][2] !== BLANK) return this.check();
    offer("check", "show");
    if (this.exercise.device !== "keyboard") this.#timer = setTimeout(() => this.check(), REST_MS);
    else setText(part("help"), gettext("Step on to another mark, or press Check."));
  }

  /**
   * @param {Judgement["verdict"]} verdict
   * @param {Hint} hint
   * @param {Change[]} cells
   */
  #end(verdict, hint, cells) {
    const { board } = this.exercise;
    const isRight = verdict === "right";
    const viewer = new Walkthrough(board.drawing, { show: (marks) => this.exercise.show(marks) });
    verdicts.push(verdict);
    board.lock(false);
    this.exercise.remove();
    part("explanation").replaceChildren(viewer.element);
    viewer.open(hint, this.#data.marks, { step: isRight ? hint.walkthrough.length - 1 : 0 });
    const missed = cells.length ? gettext("Not quite. Here is how.") : gettext("Here is how.");
    showRound(isRight ? gettext("Right!") : missed, "", isRight);
    if (verdicts.length < round) offer("next");
    else endRound();
    if (!viewer.concluded) viewer.focus();
    else find(page, verdicts.length < round ? "#next" : "#ending a").focus();
  }
}

/**
 * Makes one request at a time. Try again repeats a failed one, or leaves a drill that has gone.
 * @param {string} path
 * @param {object} body
 * @param {() => void} again
 */
async function post(path, body, again) {
  if (busy) return null;
  busy = true;
  try {
    const answer = await api("POST", path, body);
    setText(part("help"), "");
    return answer;
  } catch (error) {
    setText(part("help"), explain(error));
    const isGone = error instanceof ApiError && [404, 410].includes(error.status);
    const isHeld = error instanceof ApiError && error.code === "puzzle_held";
    retry = isGone || isHeld ? next : again;
    offer("retry");
    return null;
  } finally {
    busy = false;
  }
}

async function next() {
  /** @type {Components.Schemas.Drill | null} */
  const data = await post("drills/", { genre: genreName, pattern }, next);
  if (!data) return;
  const hadFocus = page.contains(document.activeElement);
  current?.exercise.remove();
  current = new Drill(data);
  if (hadFocus) current.exercise.board.focus();
  part("explanation").replaceChildren();
  part("ending").hidden = true;
  offer("show");
  const place = { number: verdicts.length + 1, total: round };
  // Where dots have a tool of their own, a tap with the other tool would be a miss.
  const { modes } = current.exercise.board;
  const needsDotTool = data.wants_dot && genre.modes.some(({ mark }) => mark === DOT);
  while (needsDotTool && modes.mark !== DOT) modes.next();
  const title = needsDotTool
    ? gettext("Drill %(number)s of %(total)s: place a dot", place)
    : gettext("Drill %(number)s of %(total)s: find a mark", place);
  showRound(title, data.nudge.text, false);
  page.querySelector(".exercise-steps i:not([class])")?.classList.add("current");
}

/**
 * @param {string} title
 * @param {string} cells
 * @param {boolean} isRight
 */
function showRound(title, cells, isRight) {
  setTask(title, summary, cells);
  find(page, ".exercise-task").classList.toggle("right", isRight);
  const steps = Array.from({ length: round }, (_, at) => html("i", { class: verdicts[at] }));
  find(page, ".exercise-steps").replaceChildren(...steps);
}

function endRound() {
  const found = verdicts.filter((verdict) => verdict === "right").length;
  const score = ngettext(
    "You found %(found)s of %(count)s mark.",
    "You found %(found)s of %(count)s marks.",
    round,
    { found },
  );
  offer();
  setText(part("score"), score);
  setText(part("stage-cells"), score);
  part("ending").hidden = false;
}

/**
 * Shows just these buttons. The focus goes from one that is hidden to the board.
 * @param {string[]} names
 */
function offer(...names) {
  for (const name of BUTTONS) {
    const hidden = !names.includes(name);
    if (hidden && document.activeElement === part(name)) current?.exercise.board.focus();
    part(name).hidden = hidden;
  }
}

part("check").addEventListener("click", () => current?.check());
part("show").addEventListener("click", () => current?.submit([]));
part("retry").addEventListener("click", () => retry());
part("next").addEventListener("click", next);
part("again").addEventListener("click", () => {
  verdicts = [];
  next();
});

next();
