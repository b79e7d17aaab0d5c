/**
 * @import { Genre, MarkStyle, Shape } from "../board/genre.js"
 * @import { Cell, Grid } from "../board/notation.js"
 */

import { DOT, OPEN } from "../board/notation.js";
import { gesture, keys } from "./shakashaka/input.js";
import {
  BLACK,
  check,
  clashes,
  metClues,
  NE,
  NW,
  rules,
  SE,
  SIDES,
  SW,
} from "./shakashaka/rules.js";

/** @type {Record<string, [input: string, effect: string][]>} By pointer style. */
const TAP_CONTROLS = {
  position: [
    ["Tap a corner", "Put a triangle there. Tap it again to clear."],
    ["Right-click or long press", "Dot a cell that stays white. Do it again to clear."],
  ],
  cycle: [
    ["Tap", "Step through ◤ ◥ ◣ ◢ and blank"],
    ["Right-click", "Step back through them"],
    ["Long press", "Dot a cell that stays white. Do it again to clear."],
  ],
};

/**
 * @param {string} corner
 * @param {string} path
 * @param {[number, number]} spot
 * @returns {MarkStyle}
 */
function triangle(corner, path, spot) {
  const name = `${corner} triangle`;
  return { name, phrase: `a ${name}`, shapes: [{ role: "ink", path }], spot };
}

/**
 * @param {string} token
 * @returns {Shape[]}
 */
function drawClue(token) {
  /** @type {Shape} */
  const block = { role: "block", path: "h100v100h-100z" };
  if (token === BLACK) return [block];
  return [
    block,
    { role: "alarm", path: "m12 50a38 38 0 1 0 76 0a38 38 0 1 0-76 0" },
    { role: "reversed", text: token, x: 50, y: 50, size: 58 },
  ];
}

/** @param {string} token */
function describeClue(token) {
  return token === BLACK ? "black" : `black ${token}`;
}

/**
 * @param {Grid} grid
 * @param {Cell} cell
 */
function describeSurroundings(grid, [row, col]) {
  return SIDES.flatMap(({ name, down, right }) => {
    const token = grid[row + down]?.[col + right] ?? OPEN;
    return token === OPEN ? [] : [`${describeClue(token)} ${name}`];
  }).join(", ");
}

/** @type {Genre} */
export default {
  clueMark: BLACK,
  marks: {
    [NW]: triangle("top-left", "h100l-100 100z", [27, 27]),
    [NE]: triangle("top-right", "h100v100z", [73, 27]),
    [SW]: triangle("bottom-left", "v100h100z", [27, 73]),
    [SE]: triangle("bottom-right", "m100 0v100h-100z", [73, 73]),
  },
  drawClue,
  describeClue,
  describeSurroundings,
  rules,
  clashes,
  check,
  metClues,
  gesture,
  keys,
  modes: [
    { label: "Triangle", mark: NW },
    { label: "Dot", mark: DOT },
  ],
  previews: true,
  cursorVisitsClues: false,
  resetLabel: "Reset",
  pointerControls: (style) => [
    ...TAP_CONTROLS[style],
    ["Short drag", "Put a triangle in the corner you drag toward"],
    ["Drag along a slanted edge", "Repeat that triangle"],
  ],
  keyControls: [
    [["KeyQ", "1"], "◤ Top-left triangle"],
    [["KeyE", "2"], "◥ Top-right triangle"],
    [["KeyZ", "3"], "◣ Bottom-left triangle"],
    [["KeyC", "4"], "◢ Bottom-right triangle"],
    [[" ", "."], "Dot"],
    [["0", "delete", "backspace"], "Blank"],
    [["m"], "Switch between Triangle and Dot"],
  ],
};
