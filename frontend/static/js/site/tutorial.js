/**
 * The guided board. Each stage lights some cells, and ends when they hold their marks.
 *
 * @import { Cell, Change, Grid, Hint, Slide } from "../board/notation.js"
 *
 * @typedef {object} Stage As in puzzles/engine/tutorial.py.
 * @property {string} title
 * @property {string} text
 * @property {string} help
 * @property {Record<string, string>} slips
 * @property {Change[]} marks
 * @property {Cell[]} because
 * @property {Slide["drawing"]} drawing
 *
 * @typedef {Record<"touch" | "mouse" | "cycle", string>} Instruction
 */

import { loadGenre } from "../board/genre.js";
import { clearHint, drawSlide } from "../board/hint-overlay.js";
import { isLetterPlace, keyLabel, readLayout } from "../board/keyboard.js";
import { applyChanges, BLANK, blankMarks, cellKey, markAt, openCells } from "../board/notation.js";
import { describeChanges, markName } from "../board/speech.js";
import { find, readJson, setText } from "../lib/dom.js";
import { gettext, joinSentences } from "../lib/i18n.js";
import { ExerciseBoard, part, pointerStyle, setTask } from "./exercise.js";
import { recordTutorial } from "./tutorial-offer.js";

/** @type {{genre: string, grid: Grid, stages: Stage[], instructions: Record<string, Instruction>}} */
const { grid, stages, instructions, genre: genreName } = readJson("tutorial");
const [genre, layout] = await Promise.all([loadGenre(genreName), readLayout()]);
const blank = blankMarks(grid, genre.clueMark);
const exercise = new ExerciseBoard(genre, grid, blank, { play, deviceChanged: instruct });
let number = 0;

/** The marks that the stage still lacks. */
function lacking() {
  return stages[number].marks.filter(([row, col, mark]) => exercise.marks[row][col] !== mark);
}

/**
 * Only the stage's own cells take marks, so no slip can spoil a later stage.
 * @param {Change[]} changes
 */
function play(changes) {
  if (!changes.length) return;
  const wanted = new Map(lacking().map((change) => [cellKey(change), change[2]]));
  const taken = changes.filter((change) => wanted.has(cellKey(change)));
  const wrong = taken.find((change) => ![BLANK, wanted.get(cellKey(change))].includes(change[2]));
  let help = taken.length ? "" : helpElsewhere(changes[0]);
  if (wrong) help = helpFor(wrong, wanted.get(cellKey(wrong)) ?? BLANK);
  exercise.show(applyChanges(exercise.marks, taken));
  setText(part("help"), help);
  if (lacking().length) return light();
  number++;
  if (number < stages.length) begin();
  else finish();
}

/**
 * @param {Change} change
 * @param {string} right
 */
function helpFor(change, right) {
  const { slips, help } = stages[number];
  if (exercise.marksAhead(change).includes(right)) {
    return exercise.device === "keyboard"
      ? gettext("Keep going: press it again for the next mark.")
      : gettext("Keep going: tap the cell again for the next mark.");
  }
  const name = markName(genre, right);
  return (
    slips[change[2]] ?? (help || gettext("Not quite. The mark for it is: %(name)s.", { name }))
  );
}

/** @param {Change} change */
function helpElsewhere([row, col]) {
  return markAt(exercise.marks, [row, col]) === BLANK
    ? gettext("Leave that cell for now. Your move is in a blue frame.")
    : gettext("That cell is already right. Your move is in a blue frame.");
}

function begin() {
  const { title, text, marks } = stages[number];
  setTask(title, text, marks.map((change) => describeChanges(genre, [change])).join(" "));
  showSteps();
  light();
}

/** Frames the cells as a hint's last slide would, but shows only the stage's own ghosts. */
function light() {
  const { because, drawing } = stages[number];
  const shown = new Map(drawing.ghosts.map(({ cell, mark }) => [cellKey(cell), mark]));
  const [[row, col, mark], ...also] = lacking().map(
    ([row, col]) => /** @type {Change} */ ([row, col, shown.get(cellKey([row, col])) ?? BLANK]),
  );
  /** @type {Slide} */
  const slide = { text: "", caption: "", cell: [row, col], mark, because, drawing };
  const frames = /** @type {Hint} */ ({ cell: [row, col], mark, also, walkthrough: [slide] });
  drawSlide(exercise.board.drawing, exercise.marks, frames, slide);
  instruct();
}

/** Says how to make the stage's marks, with what the player last used. */
function instruct() {
  if (number === stages.length) return;
  const { device } = exercise;
  const marks = stages[number].marks.map(([, , mark]) => mark).sort();
  const sentences = marks.map((mark) => {
    if (device === "keyboard") return keyFor(mark);
    return (pointerStyle === "cycle" && instructions[mark]?.cycle) || instructions[mark]?.[device];
  });
  if (device === "keyboard") sentences.unshift(gettext("Move with the arrow keys."));
  setText(part("instruction"), joinSentences([...new Set(sentences)]));
}

/** @param {string} mark */
function keyFor(mark) {
  const [cell] = openCells(grid);
  const places = Object.keys(genre.keys).filter(isLetterPlace);
  const names = genre.keyControls?.flatMap(([keys]) => keys) ?? Object.keys(genre.keys);
  const key = names
    .filter((name) => genre.keys[name]?.(grid, blank, cell)[0]?.[2] === mark)
    .map((name) => keyLabel(name, places, layout))
    .find(Boolean);
  return key && gettext("Press %(key)s for: %(name)s.", { key, name: markName(genre, mark) });
}

function showSteps() {
  document.querySelectorAll(".exercise-steps i").forEach((step, index) => {
    step.classList.toggle("right", index < number);
    step.classList.toggle("current", index === number);
  });
}

function finish() {
  clearHint(exercise.board.drawing);
  exercise.board.lock(true);
  showSteps();
  setTask(gettext("Solved"), gettext("You have used every rule, and are ready for a real board."));
  find(document, ".exercise-task").classList.add("right");
  part("aids").hidden = part("skip").hidden = true;
  part("ending").hidden = false;
  save();
}

async function save() {
  if (!(await recordTutorial(genreName, true))) addEventListener("online", save, { once: true });
}

begin();
