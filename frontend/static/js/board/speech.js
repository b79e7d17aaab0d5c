/**
 * The board in words, mostly for screen readers.
 *
 * @import { BoardLook } from "./drawing.js"
 * @import { Genre } from "./genre-interface.js"
 * @import { Cell, Change, Grid, Violation } from "./notation.js"
 */

import { commaList, gettext, ngettext, pgettext } from "../lib/i18n.js";
import { BLANK, cellKey, cellNumbers, DOT, isOpen, markAt } from "./notation.js";

const MOST_CLASHES_TOLD = 3;

/**
 * @param {Genre} genre
 * @param {string} mark
 */
export function markName(genre, mark) {
  if (mark === BLANK) return pgettext("cell", "blank");
  return mark === DOT ? pgettext("cell", "dot") : genre.marks[mark].name;
}

/**
 * @param {Genre} genre
 * @param {Grid} grid
 * @param {Cell} cell
 * @param {BoardLook} look
 */
export function describeCell(genre, grid, cell, { marks, clashing, met, unfinished, trial }) {
  const key = cellKey(cell);
  const open = isOpen(grid, cell);
  return commaList([
    open ? markName(genre, markAt(marks, cell)) : genre.describeClue(grid[cell[0]][cell[1]]),
    trial?.has(key) && pgettext("cell", "on trial"),
    clashing?.has(key) ? pgettext("cell", "clash") : met?.has(key) && pgettext("clue", "met"),
    unfinished?.has(key) && pgettext("cell", "not finished"),
    gettext("row %(row)s, column %(column)s", cellNumbers(cell)),
    open && genre.describeSurroundings?.(grid, cell),
  ]);
}

/**
 * @param {Genre} genre
 * @param {Change[]} changes
 */
export function describeChanges(genre, changes) {
  if (!changes.length) return "";
  if (changes.length > 1)
    return ngettext("%(count)s cell changed.", "%(count)s cells changed.", changes.length);
  const [[row, col, mark]] = changes;
  return gettext("%(mark)s at row %(row)s, column %(column)s.", {
    mark: markName(genre, mark),
    ...cellNumbers([row, col]),
  });
}

/**
 * Tells of the clashes that are new, or that the last has gone.
 * @param {Genre} genre
 * @param {Violation[]} before
 * @param {Violation[]} after
 */
export function describeClashes(genre, before, after) {
  if (before.length && !after.length) return gettext("No clash is left.");
  const known = new Set(before.map(identify));
  return after
    .filter((clash) => !known.has(identify(clash)))
    .slice(0, MOST_CLASHES_TOLD)
    .flatMap(({ rule, cells }) => [
      gettext("Clash at row %(row)s, column %(column)s.", cellNumbers(cells[0])),
      genre.rules[rule],
    ])
    .join(" ");
}

/** @param {Violation} violation */
function identify({ rule, cells }) {
  return `${rule} ${cells[0]}`;
}
