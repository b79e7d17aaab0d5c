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
 * @property {boolean} [checking] Whether to judge the board as finished.
 *
 * @typedef {Scene & {violations: Violation[], points: Cell[]}} JudgedScene
 */

import { applyChanges, cellKey, changesBetween } from "./notation.js";

/**
 * @param {Genre} genre
 * @param {Grid} grid
 * @param {Position} position
 * @param {Change[]} draft The changes of a gesture that has not ended.
 * @param {boolean} clashMarkers The player's setting.
 * @returns {JudgedScene}
 */
export function composeScene(genre, grid, position, draft, clashMarkers) {
  const marks = applyChanges(position.marks, draft);
  const checking = Boolean(position.checking) && !draft.length;
  const found = checking ? genre.check(grid, marks) : genre.clashes(grid, marks);
  const violations = found.filter(({ point }) => !point || checking || clashMarkers);
  return {
    marks,
    violations,
    clashing: keysOf(violations.flatMap(({ cells, point }) => (point ? [] : cells))),
    met: keysOf(genre.metClues(grid, marks)),
    trial: keysOf(changesBetween(position.settled ?? marks, marks)),
    authors: position.authors,
    points: violations.flatMap(({ point }) => (point ? [point] : [])),
  };
}

/** @param {(Cell | Change)[]} cells */
export function keysOf(cells) {
  return new Set(cells.map(cellKey));
}
