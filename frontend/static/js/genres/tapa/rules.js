/**
 * Tapa's rules, as `puzzles.genres.tapa.rules` has them.
 *
 * @import { Cell, Grid, Marks, Violation } from "../../board/notation.js"
 */

import { allCells, BLANK, DOT, isOpen, markAt, OPEN } from "../../board/notation.js";
import { gettext } from "../../lib/i18n.js";

export const SHADED = "#";

export const rules = {
  clue: gettext("The shaded runs around a clue must match its numbers."),
  pool: gettext("No 2×2 block may be wholly shaded."),
  split: gettext("The shaded cells must join up into one wall."),
};

const RING_ROWS = [-1, -1, -1, 0, 1, 1, 1, 0];
const RING_COLS = [-1, 0, 1, 1, 1, 0, -1, -1];

/** @type {WeakMap<Grid, Cell[]>} */
const cluesByGrid = new WeakMap();

/** For each clue met so far, the rings that suit it, with a bit for each shaded cell. */
const arrangementsByClue = /** @type {Map<string, number[]>} */ (new Map());

/**
 * @param {Grid} grid
 * @param {Marks} marks
 * @returns {Iterable<Violation>}
 */
export function* clashes(grid, marks) {
  yield* brokenClues(grid, marks);
  const shaded = allCells(grid).filter((cell) => markAt(marks, cell) === SHADED);
  yield* pools(marks, shaded);
  yield* splits(grid, marks, shaded);
}

/**
 * @param {Grid} grid
 * @param {Marks} marks
 */
export function check(grid, marks) {
  return clashes(
    grid,
    marks.map((row) => row.replaceAll(BLANK, DOT)),
  );
}

/**
 * A 0 is met before play begins, so it fades only once its ring is dotted.
 * @param {Grid} grid
 * @param {Marks} marks
 */
export function metClues(grid, marks) {
  return clueCells(grid).filter(
    (cell) =>
      isMet(grid, marks, cell) &&
      (grid[cell[0]][cell[1]] !== "0" || !ringBits(grid, marks, cell, BLANK)),
  );
}

/**
 * Whether a clue's ring suits it as it stands.
 * @param {Grid} grid
 * @param {Marks} marks
 * @param {Cell} cell
 */
export function isMet(grid, marks, cell) {
  return arrangements(grid[cell[0]][cell[1]]).includes(ringBits(grid, marks, cell, SHADED));
}

/**
 * The eight cells round one, clockwise. Some may be off the board.
 * @param {Cell} cell
 * @returns {Cell[]}
 */
export function ringOf([row, col]) {
  return RING_ROWS.map((down, place) => [row + down, col + RING_COLS[place]]);
}

/** @param {Grid} grid */
function clueCells(grid) {
  const clues = cluesByGrid.get(grid) ?? allCells(grid).filter((cell) => !isOpen(grid, cell));
  cluesByGrid.set(grid, clues);
  return clues;
}

/**
 * @param {Grid} grid
 * @param {Marks} marks
 * @param {Cell} clue
 * @param {string} mark
 */
function ringBits(grid, marks, clue, mark) {
  let bits = 0;
  for (let place = 0; place < RING_ROWS.length; place++) {
    const row = clue[0] + RING_ROWS[place];
    const col = clue[1] + RING_COLS[place];
    if (grid[row]?.[col] === OPEN && marks[row][col] === mark) bits |= 1 << place;
  }
  return bits;
}

/** @param {string} clue */
function arrangements(clue) {
  let found = arrangementsByClue.get(clue);
  if (!found) {
    found = [...Array(256).keys()].filter((ring) => suits(clue, runsOf(ring)));
    arrangementsByClue.set(clue, found);
  }
  return found;
}

/** @param {number} ring */
function runsOf(ring) {
  const cells = ring.toString(2).padStart(8, "0");
  // Read from a gap, so that a run which passes the ring's start counts once.
  const gap = Math.max(cells.indexOf("0"), 0);
  const runs = (cells.slice(gap) + cells.slice(0, gap)).match(/1+/g) ?? [];
  return runs.map((run) => String(run.length));
}

/**
 * Each number takes a run of its length, and each `?` one of those left over.
 * @param {string} clue
 * @param {string[]} runs
 */
function suits(clue, runs) {
  const parts = clue === "0" ? [] : clue.split(",");
  /** @type {(list: string[], length: string) => number} */
  const count = (list, length) => list.filter((item) => item === length).length;
  return (
    parts.length === runs.length &&
    parts.every((part) => part === "?" || count(parts, part) <= count(runs, part))
  );
}

/**
 * @param {Grid} grid
 * @param {Marks} marks
 */
function brokenClues(grid, marks) {
  const broken = clueCells(grid).filter((cell) => {
    const shaded = ringBits(grid, marks, cell, SHADED);
    const blank = ringBits(grid, marks, cell, BLANK);
    return !arrangements(grid[cell[0]][cell[1]]).some((ring) => (ring & ~blank) === shaded);
  });
  return broken.map((cell) => ({ rule: "clue", cells: [cell] }));
}

/**
 * @param {Marks} marks
 * @param {Cell[]} shaded
 */
function pools(marks, shaded) {
  const isShaded = (/** @type {Cell} */ [row, col]) => marks[row]?.[col] === SHADED;
  return shaded
    .filter(([row, col]) => marks[row + 1]?.[col + 1] === SHADED)
    .map(blockFrom)
    .filter((block) => block.every(isShaded))
    .map((cells) => ({ rule: "pool", cells }));
}

/**
 * @param {Cell} corner
 * @returns {Cell[]}
 */
function blockFrom([row, col]) {
  return [0, 1, 2, 3].map((place) => [row + (place >> 1), col + (place & 1)]);
}

/**
 * Names each part of the wall that cannot join the largest, or the first of the largest.
 * @param {Grid} grid
 * @param {Marks} marks
 * @param {Cell[]} shaded
 */
function splits(grid, marks, shaded) {
  const regionAt = new Uint16Array(grid.length * grid[0].length);
  /** @type {Cell[][]} */
  const parts = [];
  for (const cell of shaded) {
    const place = cell[0] * grid[0].length + cell[1];
    if (!regionAt[place]) claimRegion(grid, marks, place, regionAt, parts.push([]));
    parts[regionAt[place] - 1].push(cell);
  }
  const most = Math.max(...parts.map((part) => part.length));
  const largest = parts.find((part) => part.length === most);
  return parts.filter((part) => part !== largest).map((cells) => ({ rule: "split", cells }));
}

/**
 * Gives a number to every cell that the wall could reach from `start`. Cells go by their place in
 * reading order, since a large board is flooded at every move.
 * @param {Grid} grid
 * @param {Marks} marks
 * @param {number} start
 * @param {Uint16Array} regionAt
 * @param {number} region From 1.
 */
function claimRegion(grid, marks, start, regionAt, region) {
  const cols = grid[0].length;
  const frontier = [start];
  /** @type {(row: number, col: number) => void} */
  const reach = (row, col) => {
    if (row < 0 || col < 0 || row >= grid.length || col >= cols) return;
    const place = row * cols + col;
    if (regionAt[place] || grid[row][col] !== OPEN || marks[row][col] === DOT) return;
    regionAt[place] = region;
    frontier.push(place);
  };
  regionAt[start] = region;
  for (const place of frontier) {
    const [row, col] = [Math.floor(place / cols), place % cols];
    reach(row - 1, col);
    reach(row, col - 1);
    reach(row, col + 1);
    reach(row + 1, col);
  }
}
