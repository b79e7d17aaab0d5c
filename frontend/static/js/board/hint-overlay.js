/**
 * Draws a nudge, or one slide of a hint, over a board. Blue is the cell in question and the marks
 * that are new or imagined, amber is the reason, and what fails is red, dashed and crossed.
 *
 * @import { Drawing } from "./drawing.js"
 * @import { Genre } from "./genre-interface.js"
 * @import { Cell, Change, Hint, Marks, Slide } from "./notation.js"
 *
 * @typedef {Slide["drawing"]["areas"][number]} Figure An area or an arrow.
 * @typedef {{top: number, left: number, bottom: number, right: number}} Box In cells.
 */

import { svg } from "../lib/dom.js";
import { cellGroup, drawShapes, markShapes, square, UNIT } from "./drawing.js";
import { BLANK, DOT, isOpen, markAt, sameCell } from "./notation.js";

const FAILS = "fails";
/** In cells. It leaves a dot or a number in sight beside the cross. */
const STOP_SHORT = 0.45;

/**
 * Every mark that a hint gives: its own, and then the others of the same reason.
 * @param {Hint} hint
 * @returns {Change[]}
 */
export function marksOf({ cell, mark, also }) {
  return [[...cell, mark], ...also];
}

/**
 * @param {Drawing} drawing
 * @param {Marks} marks What the board shows. A last slide's marks are ghosts unless they are here.
 * @param {Hint} hint
 * @param {Slide} slide
 */
export function drawSlide(drawing, marks, hint, slide) {
  const { genre, grid } = drawing;
  const { areas, arrows, ghosts } = slide.drawing;
  const given = slide.mark ? marksOf(hint) : [];
  const givenCells = given.map(([row, col]) => /** @type {Cell} */ ([row, col]));
  const targets = given.length ? givenCells : slide.cell ? [slide.cell] : [];
  const causes = slide.because.filter((cell) => !includes(targets, cell));
  const isBlank = (/** @type {Cell} */ cell) => markAt(marks, cell) === BLANK;
  const struck = ghosts.filter(
    ({ cell, role }) => role === FAILS && (isBlank(cell) || includes(givenCells, cell)),
  );
  const supposed = ghosts.filter(
    ({ cell, role }) => role !== FAILS && isBlank(cell) && !includes(givenCells, cell),
  );
  // A wash would pass for a mark beside half a cell of ink, and would blur an area's shape.
  const isInked = (/** @type {Cell} */ cell) => markAt(marks, cell) in genre.marks;
  const isRed = areas.some(({ role }) => role === FAILS);
  const washed = causes.filter(
    (cell) => !isOpen(grid, cell) || (isBlank(cell) ? !areas.length : !isInked(cell) && !isRed),
  );
  const isBare = !areas.length && !arrows.length && !slide.drawing.cases.length;
  const ringed = causes.filter((cell) => !isOpen(grid, cell) || (isBare && isInked(cell)));
  // Several struck marks at full size would bury the area that they lie in.
  const scale = struck.length > 1 && areas.length ? 0.55 : 1;
  const crossed = struck.length || arrows.some(({ role }) => role === FAILS) ? [] : areas;
  /** @param {boolean} dots A dot goes over the lines, which would hide it. */
  const conclusions = (dots) =>
    given
      .filter(([, , mark]) => (mark === DOT) === dots)
      .map(([row, col, mark]) =>
        ghostMark(genre, [row, col], mark, isBlank([row, col]) ? "shown" : "placed"),
      );
  drawing.element.classList.add("hinting");
  drawing.overlay("wash", [
    ...washed.map((cell) => square(cell, "cause", 0)),
    ...areas.map(({ points, role }) => svg("path", { class: `fill ${role}`, d: through(points) })),
  ]);
  drawing.overlay("notes", [
    shade(drawing, boxAround(extentOf(hint), 1)),
    ...supposed.map(({ cell, mark, role }) => ghostMark(genre, cell, mark, role)),
    ...conclusions(false),
    ...ringed.map((cell) => square(cell, "cause-ring", 5)),
    ...areas.map(area),
    ...targets.flatMap((cell, index) => [
      square(cell, index ? "halo also" : "halo", 3),
      square(cell, index ? "also" : "target", 3),
    ]),
    ...arrows.map(arrow),
    ...struck.map(({ cell, mark }) => struckMark(genre, cell, mark, scale)),
    ...causes.filter((cell) => markAt(marks, cell) === DOT).map(keyDot),
    ...conclusions(true),
    ...crossed.filter(({ role }) => role === FAILS).map(({ points }) => cross(hubOf(points))),
  ]);
  const shown = extentOf({ ...hint, also: given, walkthrough: [slide] });
  drawing.zoom?.reveal(cornerCells(onBoard(drawing, boxAround(shown))));
}

/**
 * The points that any of a hint's slides touch, so that one part of the board stays lit for all.
 * @param {Hint} hint
 */
function extentOf({ cell, also, walkthrough }) {
  const cells = walkthrough.flatMap((slide) => [
    slide.cell ?? cell,
    ...slide.because,
    ...slide.drawing.ghosts.map((ghost) => ghost.cell),
  ]);
  const figures = walkthrough.flatMap(({ drawing }) => [...drawing.areas, ...drawing.arrows]);
  return [
    ...[...cells, ...also.map(([row, col]) => [row, col])].flatMap(cornersOf),
    ...figures.flatMap(({ points }) => points),
  ];
}

/**
 * @param {Cell[]} cells
 * @param {Cell} cell
 */
function includes(cells, cell) {
  return cells.some((each) => sameCell(each, cell));
}

/**
 * Lights some cells, all alike.
 * @param {Drawing} drawing
 * @param {Cell[]} cells
 */
export function drawRegion(drawing, cells) {
  const box = boxAround(cells.flatMap(cornersOf));
  const { top, left, bottom, right } = box;
  drawing.element.classList.add("hinting");
  drawing.overlay(
    "wash",
    cells.map((cell) => square(cell, "cause", 0)),
  );
  const frame = svg("path", { class: "region", d: outline(top, left, bottom, right) });
  drawing.overlay("notes", [shade(drawing, box), frame]);
  drawing.zoom?.reveal(cells);
}

/**
 * @param {Box} box
 * @returns {Cell[]}
 */
function cornerCells({ top, left, bottom, right }) {
  return [
    [top, left],
    [bottom - 1, right - 1],
  ];
}

/** @param {Drawing} drawing */
export function clearHint(drawing) {
  drawing.element.classList.remove("hinting");
  drawing.overlay("wash", []);
  drawing.overlay("notes", []);
}

/**
 * The slide that stands for a whole hint in a still picture: the last that draws its reason.
 * @param {Hint} hint
 */
export function keySlide({ walkthrough, cell }) {
  const drawn = walkthrough.findLast(({ drawing }) => drawing.areas.length + drawing.arrows.length);
  const slide = drawn ?? walkthrough[walkthrough.length - 1];
  return { ...slide, cell: slide.cell ?? cell };
}

/** @param {readonly number[]} cell */
export function cornersOf([row, col]) {
  return [
    [row, col],
    [row + 1, col + 1],
  ];
}

/**
 * @param {(readonly number[])[]} points
 * @returns {Box}
 */
export function boxAround(points, margin = 0) {
  const [downs, acrosses] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return {
    top: Math.floor(Math.min(...downs)) - margin,
    left: Math.floor(Math.min(...acrosses)) - margin,
    bottom: Math.ceil(Math.max(...downs)) + margin,
    right: Math.ceil(Math.max(...acrosses)) + margin,
  };
}

/**
 * The part of a box that lies on the board.
 * @param {Drawing} drawing
 * @param {Box} box
 * @returns {Box}
 */
export function onBoard({ grid }, { top, left, bottom, right }) {
  return {
    top: Math.max(top, 0),
    left: Math.max(left, 0),
    bottom: Math.min(bottom, grid.length),
    right: Math.min(right, grid[0].length),
  };
}

/**
 * Fades the board outside a box.
 * @param {Drawing} drawing
 * @param {Box} box
 */
function shade(drawing, box) {
  const { top, left, bottom, right } = onBoard(drawing, box);
  const whole = outline(0, 0, drawing.grid.length, drawing.grid[0].length);
  return svg("path", { class: "elsewhere", d: whole + outline(top, left, bottom, right) });
}

/** @param {number[]} sides Top, left, bottom and right. */
function outline(...sides) {
  const [top, left, bottom, right] = sides.map((side) => side * UNIT);
  return `M${left} ${top}H${right}V${bottom}H${left}z`;
}

/** @param {(readonly number[])[]} points */
export function through(points) {
  return `M${points.map(([down, across]) => `${across * UNIT} ${down * UNIT}`).join("L")}`;
}

/**
 * @param {Genre} genre
 * @param {Cell} cell
 * @param {string} mark
 * @param {string} role
 */
function ghostMark(genre, cell, mark, role) {
  return svg("g", { class: `imagined ${role}` }, ...drawShapes(markShapes(genre, mark), cell));
}

/**
 * A ghost with a cross on it. The cross stands beside a dot, which it would hide.
 * @param {Genre} genre
 * @param {Cell} cell
 * @param {string} mark
 * @param {number} scale
 */
function struckMark(genre, cell, mark, scale) {
  const [x, y] = mark === DOT ? [74, 26] : (genre.marks[mark]?.spot ?? [50, 50]);
  const transform = `translate(50 50) scale(${scale}) translate(-50 -50)`;
  const parts = [ghostMark(genre, [0, 0], mark, FAILS), cross([y / UNIT, x / UNIT])];
  return cellGroup(cell, "struck", svg("g", { transform }, ...parts));
}

/**
 * A dot that is part of the reason, over the lines that cross its cell.
 * @param {Cell} cell
 */
function keyDot([row, col]) {
  return svg("circle", { class: "key-dot", cx: (col + 0.5) * UNIT, cy: (row + 0.5) * UNIT, r: 14 });
}

/** @param {Figure} figure */
function area({ points, role }) {
  const d = `${through(points)}z`;
  return svg("g", { class: `area ${role}` }, svg("path", { class: "halo", d }), svg("path", { d }));
}

/**
 * Where an area's cross goes: on a corner of cells near its middle, so that it covers no clue.
 * @param {Figure["points"]} points
 */
function hubOf(points) {
  const middle = [0, 1].map(
    (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length,
  );
  if (points.length <= 4) return middle.map(Math.round);
  const distance = (/** @type {readonly number[]} */ [down, across]) =>
    Math.hypot(down - middle[0], across - middle[1]);
  return points.reduce((best, point) => (distance(point) < distance(best) ? point : best));
}

/** @param {Figure} figure One that fails has no head, and ends in a cross short of its obstacle. */
function arrow({ points, role }) {
  const [[fromDown, fromAcross], [down, across]] = points.slice(-2);
  const angle = Math.atan2(down - fromDown, across - fromAcross);
  const short = role === FAILS ? STOP_SHORT : 0;
  const tip = [down - short * Math.sin(angle), across - short * Math.cos(angle)];
  const transform = `translate(${across * UNIT} ${down * UNIT}) rotate(${(angle * 180) / Math.PI})`;
  const shaft = { d: through([...points.slice(0, -1), tip]) };
  const parts = short ? [shaft] : [shaft, { d: "M-22-17L0 0l-22 17", transform }];
  const strokes = ["halo", "line"].flatMap((name) =>
    parts.map((part) => svg("path", { class: name, ...part })),
  );
  return svg("g", { class: `arrow ${role}` }, ...strokes, short ? cross(tip) : "");
}

/** @param {readonly number[]} point */
function cross([down, across]) {
  const [x, y] = [across * UNIT, down * UNIT];
  const lines = svg("path", { d: `M${x - 8} ${y - 8}l16 16m0-16l-16 16` });
  return svg("g", { class: "cross" }, svg("circle", { cx: x, cy: y, r: 19 }), lines);
}
