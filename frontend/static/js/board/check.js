/**
 * What Check finds: first the rules that are already broken, and only then what is left to do.
 *
 * @import { Genre } from "./genre.js"
 * @import { Grid, Marks } from "./notation.js"
 */

import { BLANK, cellName, markAt } from "./notation.js";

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
 * @returns {{text: string, title?: string, tone?: "clash"}}
 */
export function describeCheck(genre, grid, marks) {
  const clashes = [...genre.clashes(grid, marks)];
  if (clashes.length) {
    const broken = [...new Set(clashes.map(({ rule }) => genre.rules[rule]))].join(" ");
    const text = `${broken} Look at ${cellName(clashes[0].cells[0])}.`;
    return { title: "A rule is broken.", text, tone: "clash" };
  }
  const [fault] = genre.check(grid, marks);
  if (!fault) return { text: "Every rule is met." };
  const place = cellName(unfinishedCells(genre, grid, marks)[0]);
  const left = `The ringed cells still need work, starting at ${place}.`;
  return { title: "Not finished.", text: `No rule is broken so far. ${left}` };
}
