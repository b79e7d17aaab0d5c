/**
 * Works out what a board shows for given marks.
 *
 * @import { Scene } from "./drawing.js"
 * @import { Genre } from "./genre.js"
 * @import { Cell, Change, Grid, Marks, Violation } from "./notation.js"
 *
 * @typedef {object} Position What the owner of a board tells it to show.
 * @property {Marks} marks
 * @property {Marks} [settled] In a trial, the marks without those being tried.
 * @property {Map<number, number>} [authors]
 * @property {boolean} [checking] Whether to show every clash, or else what is unfinished.
 *
 * @typedef {Scene & {violations: Violation[], points: Cell[], undone: Cell[]}} JudgedScene
 */

import { unfinishedCells } from "./check.js";
import { applyChanges, cellKey, changesBetween } from "./notation.js";

/**
 * Makes the function that composes one board's scenes. It remembers its last judgement, since a
 * move is shown when it is drafted, again when it is made, and again when it is saved.
 * @param {Genre} genre
 * @param {Grid} grid
 * @param {boolean} clashMarkers The player's setting.
 * @returns {(position: Position, draft: Change[]) => JudgedScene} `draft` holds the changes of a
 *   gesture that has not ended.
 */
export function sceneComposer(genre, grid, clashMarkers) {
  /** @type {{question: string, judgement: ReturnType<typeof judge>} | undefined} */
  let last;

  /**
   * @param {Marks} marks
   * @param {boolean} checking
   */
  function judge(marks, checking) {
    const found = [...genre.clashes(grid, marks)];
    const violations = found.filter(({ point }) => !point || checking || clashMarkers);
    const undone = checking && !found.length ? unfinishedCells(genre, grid, marks) : [];
    return {
      violations,
      undone,
      unfinished: keysOf(undone),
      clashing: keysOf(violations.flatMap(({ cells, point }) => (point ? [] : cells))),
      points: violations.flatMap(({ point }) => (point ? [point] : [])),
      met: keysOf(genre.metClues(grid, marks)),
    };
  }

  return (position, draft) => {
    const marks = applyChanges(position.marks, draft);
    const checking = Boolean(position.checking) && !draft.length;
    const question = `${checking} ${marks}`;
    if (last?.question !== question) last = { question, judgement: judge(marks, checking) };
    const trial = keysOf(changesBetween(position.settled ?? marks, marks));
    return { ...last.judgement, marks, trial, authors: position.authors };
  };
}

/** @param {(Cell | Change)[]} cells */
function keysOf(cells) {
  return new Set(cells.map(cellKey));
}
