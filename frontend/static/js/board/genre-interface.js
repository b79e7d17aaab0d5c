/**
 * The one interface between a genre and the rest of the front end. A genre is the default export
 * of `genres/NAME.js`. It is plain data and pure functions, and never touches the DOM.
 * This file holds only types, so no page loads it.
 *
 * @import { Gesture } from "./gesture.js"
 * @import { Cell, Change, Grid, Marks, Violation } from "./notation.js"
 *
 * @typedef {object} Genre
 *
 * @property {string} clueMark What a string of marks holds at a cell that is not open.
 * @property {Record<string, MarkStyle>} marks Each mark besides the blank and the dot.
 * @property {(token: string) => Shape[]} drawClue
 * @property {(token: string) => string} describeClue A clue in words, for screen readers.
 * @property {(grid: Grid, cell: Cell) => string} [describeSurroundings] What a screen reader
 *   should add about an open cell, where the cursor cannot visit the clues.
 *
 * @property {Record<string, string>} rules A sentence for each rule that a violation can name.
 * @property {Judge} clashes What a board in play already breaks. Tests hold it equal to Python's.
 * @property {Judge} check Judges a finished board, reading blanks as dots. Also equal to Python's.
 * @property {(grid: Grid, marks: Marks) => Cell[]} metClues The clues to fade.
 *
 * @property {(grid: Grid, marks: Marks, gesture: Gesture) => Change[]} gesture What a press or a
 *   drag does, were it to end now.
 * @property {Record<string, KeyAction>} keys By place or by letter, as `keyboard.js` names them.
 * @property {Mode[]} modes What a tap can be set to place. Empty if there is no choice.
 * @property {boolean} previews Whether to show under a hovering pointer what a click would place.
 * @property {boolean} cursorVisitsClues
 * @property {string} resetLabel
 * @property {(style: Gesture["style"]) => [input: string, effect: string][]} [pointerControls]
 *   The gestures, as told to a player who has this pointer style.
 * @property {KeyControl[]} [keyControls] The keys, as told to the player.
 * @property {[input: string, effect: string][]} [controls] One plain list, in place of those two.
 */

/**
 * @typedef {(grid: Grid, marks: Marks) => Iterable<Violation>} Judge It may be lazy.
 * @typedef {(grid: Grid, marks: Marks, cell: Cell) => Change[]} KeyAction
 * @typedef {[keys: string[], effect: string]} KeyControl Any one of the keys has the effect.
 * @typedef {{label: string, mark: string}} Mode
 *
 * @typedef {object} MarkStyle
 * @property {string} name In words, for screen readers.
 * @property {Shape[]} shapes
 * @property {[x: number, y: number]} [spot] The middle of its ink, for a cross or a signature.
 */

/**
 * A path or a text in a cell that is 100 units square. A path sets out from the top left corner,
 * and has only relative commands. The role picks the colours:
 * `block` is a given black cell, `ink` and `tile` are the player's (ink joins its neighbours
 * without a seam, tiles stay countable), `figure` is text on paper and `reversed` is text on a
 * block. An `alarm` is drawn only while its cell clashes, so that colour is never the only sign.
 *
 * @typedef {"block" | "ink" | "tile" | "dot" | "figure" | "reversed" | "alarm"} GenreRole
 * @typedef {GenreRole | "tint" | "stripes"} Role
 * @typedef {{role: Role, path: string}} PathShape
 * @typedef {{role: Role, text: string, x: number, y: number, size: number}} TextShape
 * @typedef {PathShape | TextShape} Shape
 */

export {};
