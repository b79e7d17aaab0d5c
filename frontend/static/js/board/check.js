/**
 * Checks a board against its genre's rules: the clashes that it shows, and what Check says.
 *
 * @import { BoardLook } from "./drawing.js"
 * @import { Genre } from "./genre-interface.js"
 * @import { Cell, Change, Grid, Marks, Violation } from "./notation.js"
 *
 * @typedef {object} Position What the owner of a board tells it to show.
 * @property {Marks} marks
 * @property {Marks} [beforeTrial] In a trial, the marks without those being tried.
 * @property {Map<number, number>} [authors]
 * @property {boolean} [checking] Whether to show every clash, or else what is unfinished.
 *
 * @typedef {BoardLook & {violations: Violation[], points: Cell[], undone: Cell[]}} CheckedLook
 */

import { gettext, joinSentences } from "../lib/i18n.js";
import { applyChanges, BLANK, cellKey, cellNumbers, changesBetween, markAt } from "./notation.js";

/**
 * Makes the function that checks one board. It remembers its last judgement, since a
 * move is shown when it is drafted, again when it is made, and again when it is saved.
 * @param {Genre} genre
 * @param {Grid} grid
 * @param {boolean} clashMarkers The player's setting.
 * @returns {(position: Position, draft: Change[]) => CheckedLook} `draft` holds the changes of a
 *   gesture that has not ended.
 */
export function boardChecker(genre, grid, clashMarkers) {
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
    const trial = keysOf(changesBetween(position.beforeTrial ?? marks, marks));
    return { ...last.judgement, marks, trial, authors: position.authors };
  };
}

/** @param {(Cell | Change)[]} cells */
function keysOf(cells) {
  return new Set(cells.map(cellKey));
}

/**
 * The cells that keep a board with no clash from being solved. They are those of one rule, since
 * all the rules together would cover a half-done board.
 * @param {Genre} genre
 * @param {Grid} grid
 * @param {Marks} marks
 */
export function unfinishedCells(genre, grid, marks) {
  const faults = [...genre.check(grid, marks)];
  return faults
    .filter(({ rule }) => rule === faults[0].rule)
    .flatMap(({ cells }) => {
      const blanks = cells.filter((cell) => markAt(marks, cell) === BLANK);
      return blanks.length ? blanks : cells;
    });
}

/**
 * @param {Genre} genre
 * @param {Grid} grid
 * @param {Marks} marks
 * @returns {{text: string, cells?: Cell[], title?: string, tone?: "clash"}}
 */
export function describeCheck(genre, grid, marks) {
  const clashes = [...genre.clashes(grid, marks)];
  if (clashes.length) {
    const broken = [...new Set(clashes.map(({ rule }) => genre.rules[rule]))];
    const [{ cells }] = clashes;
    const where = gettext("Look at row %(row)s, column %(column)s.", cellNumbers(cells[0]));
    return {
      title: gettext("A rule is broken."),
      text: joinSentences([...broken, where]),
      cells,
      tone: "clash",
    };
  }
  const [fault] = genre.check(grid, marks);
  if (!fault) return { text: gettext("Every rule is met.") };
  const [first] = unfinishedCells(genre, grid, marks);
  const text = gettext(
    "No rule is broken so far. The ringed cells still need work, starting at row %(row)s, column %(column)s.",
    cellNumbers(first),
  );
  return { title: gettext("Not finished."), text, cells: [first] };
}
