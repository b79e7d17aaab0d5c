/**
 * @import { Genre, Shape } from "../board/genre-interface.js"
 * @import { Cell, Grid } from "../board/notation.js"
 */

import { DOT, OPEN } from "../board/notation.js";
import { commaList, gettext, pgettext } from "../lib/i18n.js";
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
    [gettext("Tap a corner"), gettext("Put a triangle there. Tap it again to clear.")],
    [
      gettext("Right-click or long press"),
      gettext("Dot a cell that stays white. Do it again to clear."),
    ],
  ],
  cycle: [
    [gettext("Tap"), gettext("Step through ◤ ◥ ◣ ◢ and blank")],
    [gettext("Right-click"), gettext("Step back through them")],
    [gettext("Long press"), gettext("Dot a cell that stays white. Do it again to clear.")],
  ],
};

/** @type {((clue: string) => string)[]} In the order of `SIDES`. */
const CLUE_BESIDE = [
  (clue) => gettext("%(clue)s above", { clue }),
  (clue) => gettext("%(clue)s to the left", { clue }),
  (clue) => gettext("%(clue)s to the right", { clue }),
  (clue) => gettext("%(clue)s below", { clue }),
];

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
  return token === BLACK
    ? pgettext("cell", "black")
    : gettext("black %(number)s", { number: token });
}

/**
 * @param {Grid} grid
 * @param {Cell} cell
 */
function describeSurroundings(grid, [row, col]) {
  const clues = SIDES.map(({ down, right }, side) => {
    const token = grid[row + down]?.[col + right] ?? OPEN;
    return token !== OPEN && CLUE_BESIDE[side](describeClue(token));
  });
  return commaList(clues);
}

/** @type {Genre} */
export default {
  clueMark: BLACK,
  marks: {
    [NW]: {
      name: gettext("top-left triangle"),
      shapes: [{ role: "ink", path: "h100l-100 100z" }],
      spot: [27, 27],
    },
    [NE]: {
      name: gettext("top-right triangle"),
      shapes: [{ role: "ink", path: "h100v100z" }],
      spot: [73, 27],
    },
    [SW]: {
      name: gettext("bottom-left triangle"),
      shapes: [{ role: "ink", path: "v100h100z" }],
      spot: [27, 73],
    },
    [SE]: {
      name: gettext("bottom-right triangle"),
      shapes: [{ role: "ink", path: "m100 0v100h-100z" }],
      spot: [73, 73],
    },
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
    { label: gettext("Triangle"), mark: NW },
    { label: pgettext("mark", "Dot"), mark: DOT },
  ],
  previews: true,
  cursorVisitsClues: false,
  resetLabel: pgettext("board", "Reset"),
  pointerControls: (style) => [
    ...TAP_CONTROLS[style],
    [gettext("Short drag"), gettext("Put a triangle in the corner you drag toward")],
    [gettext("Drag along a slanted edge"), gettext("Repeat that triangle")],
  ],
  keyControls: [
    [["KeyQ", "1"], gettext("◤ Top-left triangle")],
    [["KeyE", "2"], gettext("◥ Top-right triangle")],
    [["KeyZ", "3"], gettext("◣ Bottom-left triangle")],
    [["KeyC", "4"], gettext("◢ Bottom-right triangle")],
    [[" ", "."], pgettext("mark", "Dot")],
    [["0", "delete", "backspace"], pgettext("mark", "Blank")],
    [["m"], gettext("Switch between Triangle and Dot")],
  ],
};
