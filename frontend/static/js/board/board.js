/**
 * @import { CheckedLook, Position } from "./check.js"
 * @import { Genre } from "./genre-interface.js"
 * @import { Point } from "./gesture.js"
 * @import { Cell, Change, Grid } from "./notation.js"
 * @import { Stroke } from "./pointer.js"
 *
 * @typedef {object} BoardListener
 * @property {(changes: Change[]) => void} play A gesture or a key asks for these changes.
 * @property {(cell: Cell) => void} [point] The player's attention has moved to another cell.
 * @property {(changes: Change[]) => void} [preview] Takes over showing a gesture that has not ended.
 */

import { html, readJson, setText, svg } from "../lib/dom.js";
import { commaList, gettext } from "../lib/i18n.js";
import { boardChecker } from "./check.js";
import { AriaGrid, movedCursor, restingPlaces } from "./cursor.js";
import { Drawing, ghost, square, UNIT } from "./drawing.js";
import { cellAt, centreOf } from "./gesture.js";
import { keyNames } from "./keyboard.js";
import { ModeSwitch } from "./mode-switch.js";
import { allCells, BLANK, blankMarks, cellKey, changesBetween, sameCell } from "./notation.js";
import { Pointer } from "./pointer.js";
import { describeCell, describeChanges, describeClashes } from "./speech.js";
import { zoomable } from "./zoom-loader.js";

const MODE_KEY = "m";

/**
 * A board that can be played. It shows what it is told to, and reports what the player asks.
 * A large one zooms, if `loadZoom` was awaited first.
 */
export class Board {
  /** @type {{pointer_style?: "position" | "cycle", clash_markers?: boolean}} */
  #preferences = readJson("preferences") ?? {};
  #voice = html("p", { class: "visually-hidden", "aria-live": "polite" });
  #locked = false;
  /** @type {Change[]} */
  #draft = [];
  /** @type {Cell | null} */
  #pointedAt = null;
  /** @type {CheckedLook | null} */
  #spoken = null;
  /** @type {Map<number, string>} */
  #remarks = new Map();
  /** @type {Position} */
  #position;
  #listener;
  #check;
  #places;
  #cells;
  #pointer;

  /**
   * @param {Genre} genre
   * @param {Grid} grid
   * @param {BoardListener} listener
   * @param {AbortSignal} signal Ends its listening.
   */
  constructor(genre, grid, listener, signal) {
    this.genre = genre;
    this.grid = grid;
    this.drawing = new Drawing(genre, grid);
    this.modes = new ModeSwitch(genre);
    this.#listener = listener;
    this.#position = { marks: blankMarks(grid, genre.clueMark) };
    this.#check = boardChecker(genre, grid, Boolean(this.#preferences.clash_markers));
    this.#places = restingPlaces(genre, grid);
    this.#cells = new AriaGrid(grid, this.#places[0], (cell) =>
      this.#commit(tapAt(centreOf(cell))),
    );
    this.#pointer = this.#watchPointer(signal);
    this.drawing.element.append(this.#cells.element, this.#voice);
    this.element = zoomable(this.drawing, () => this.#pointer.cancel());
  }

  /**
   * @param {Position} position
   * @returns {CheckedLook}
   */
  show(position) {
    this.#position = position;
    const look = this.#draw();
    if (!this.#draft.length) this.#speak(look);
    this.drawing.zoom?.showClashes(look.violations);
    return look;
  }

  /**
   * Shows other clues on a board of the same size, for a setter. Nothing is announced.
   * @param {Grid} grid
   * @param {Position} position
   * @param {Map<number, string>} remarks What a screen reader adds about cells, by `cellKey`.
   */
  showClues(grid, position, remarks) {
    const before = this.#remarks;
    this.grid = grid;
    this.drawing.setGrid(grid);
    this.#check = boardChecker(this.genre, grid, false);
    this.#position = position;
    this.#remarks = remarks;
    const look = this.#draw();
    for (const cell of allCells(grid)) {
      if (before.get(cellKey(cell)) !== remarks.get(cellKey(cell))) this.#describe(cell, look);
    }
  }

  get cursor() {
    return this.#cells.cursor;
  }

  /** @param {boolean} solved */
  lock(solved) {
    this.#locked = true;
    this.#pointer.cancel();
    this.drawing.overlay("preview", []);
    this.#cells.element.setAttribute("aria-readonly", "true");
    if (!solved) return;
    this.drawing.celebrate();
    this.drawing.zoom?.showWhole();
  }

  /** Takes the focus, and shows the cursor if the focus was on view where it came from. */
  focus() {
    if (this.element.contains(document.activeElement)) return;
    this.#cells.focus(this.#cells.cursor, !document.activeElement?.matches(":focus-visible"));
  }

  /** @param {string} name As `keyNames` gives it. */
  hasKey(name) {
    return name === MODE_KEY ? Boolean(this.modes.mark) : Object.hasOwn(this.genre.keys, name);
  }

  /**
   * Acts on a key, if it is one of the board's.
   * @param {KeyboardEvent} event
   */
  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = keyNames(event).find((name) => this.hasKey(name));
    if (!key && this.drawing.zoom?.press(event, this.#cells.cursor)) return;
    const cursor = movedCursor(this.#places, this.#cells.cursor, event.key);
    if (cursor) this.#rest(cursor, false);
    else if (this.#locked || !key) return;
    else if (key === MODE_KEY)
      setText(this.#voice, gettext("%(mode)s mode", { mode: this.modes.next() }));
    else {
      this.#rest(this.#cells.cursor, false);
      this.#listener.play(
        this.genre.keys[key](this.grid, this.#position.marks, this.#cells.cursor),
      );
    }
    event.preventDefault();
  }

  /** @param {AbortSignal} signal */
  #watchPointer(signal) {
    return new Pointer(
      this.#cells.element,
      this.grid,
      {
        hover: (point) => this.#hover(point),
        draft: (stroke) => this.#showDraft(this.#read(stroke)),
        commit: (stroke) => this.#commit(stroke),
        cancel: () => this.#showDraft([]),
      },
      signal,
    );
  }

  /** @param {Stroke} stroke */
  #read(stroke) {
    if (this.#locked) return [];
    const style = this.#preferences.pointer_style ?? "position";
    const gesture = { ...stroke, mode: this.modes.mark, style };
    return this.genre.gesture(this.grid, this.#position.marks, gesture);
  }

  /** @param {Point | null} point */
  #hover(point) {
    const changes = point && this.genre.previews ? this.#read(tapAt(point)) : [];
    const placed = changes.filter(([, , mark]) => mark !== BLANK);
    const ghosts = placed.map(([row, col, mark]) => ghost(this.genre, [row, col], mark));
    this.drawing.overlay("preview", ghosts);
    if (point) this.#point(cellAt(point));
  }

  /** @param {Change[]} changes */
  #showDraft(changes) {
    if (this.#listener.preview) return this.#listener.preview(changes);
    this.drawing.overlay("preview", []);
    if (String(changes) === String(this.#draft)) return;
    this.#draft = changes;
    this.#draw();
  }

  /** @param {Stroke} stroke */
  #commit(stroke) {
    const changes = this.#read(stroke);
    const cell = cellAt(stroke.path[0]);
    const before = this.#position;
    this.#draft = [];
    this.#listener.preview?.([]);
    this.#rest(this.#places.find((place) => sameCell(place, cell)) ?? this.#cells.cursor, true);
    if (changes.length) this.#listener.play(changes);
    if (this.#position === before) this.#draw();
  }

  /**
   * @param {Cell} cell
   * @param {boolean} byPointer
   */
  #rest(cell, byPointer) {
    if (!byPointer) this.drawing.zoom?.follow([cell]);
    this.#cells.focus(cell, byPointer);
    this.#point(cell);
  }

  /** @param {Cell} cell */
  #point(cell) {
    const onBoard = this.grid[cell[0]]?.[cell[1]] !== undefined;
    if (!onBoard || (this.#pointedAt && sameCell(cell, this.#pointedAt))) return;
    this.#pointedAt = cell;
    this.#listener.point?.(cell);
  }

  #draw() {
    const look = this.#check(this.#position, this.#draft);
    for (const cell of this.drawing.show(look)) this.#describe(cell, look);
    const rings = look.undone.map((cell) => square(cell, "unfinished", 5));
    this.drawing.overlay("points", [...look.points.map(pointMarker), ...rings]);
    return look;
  }

  /**
   * @param {Cell} cell
   * @param {CheckedLook} look
   */
  #describe(cell, look) {
    const words = describeCell(this.genre, this.grid, cell, look);
    this.#cells.describe(cell, commaList([words, this.#remarks.get(cellKey(cell))]));
  }

  /** @param {CheckedLook} look */
  #speak(look) {
    const before = this.#spoken ?? look;
    this.#spoken = look;
    const changes = describeChanges(this.genre, changesBetween(before.marks, look.marks));
    const clashes = describeClashes(this.genre, before.violations, look.violations);
    if (changes || clashes) setText(this.#voice, `${changes} ${clashes}`.trim());
  }
}

/**
 * @param {Point} point
 * @returns {Stroke}
 */
function tapAt(point) {
  return { path: [point], secondary: false, held: false };
}

/** @param {Cell} point */
function pointMarker([row, col]) {
  return svg("circle", { cx: col * UNIT, cy: row * UNIT, r: 12 });
}
