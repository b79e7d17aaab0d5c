/** @import { Genre, Shape } from "../board/genre.js" */

import { BLANK } from "../board/notation.js";
import { gesture, keys } from "./tapa/input.js";
import { check, clashes, metClues, rules, SHADED } from "./tapa/rules.js";

/** For a clue of one to four numbers: their size, and the centre of each. */
const CLUE_LAYOUTS = [
  { size: 66, xs: [50], ys: [50] },
  { size: 54, xs: [30, 70], ys: [33, 67] },
  { size: 47, xs: [26, 74, 50], ys: [29, 29, 72] },
  { size: 45, xs: [50, 20, 80, 50], ys: [24, 50, 50, 76] },
];

/**
 * @param {string} token
 * @returns {Shape[]}
 */
function drawClue(token) {
  const numbers = token.split(",");
  const { size, xs, ys } = CLUE_LAYOUTS[numbers.length - 1];
  /** @type {Shape[]} */
  const figures = numbers.map((text, at) => ({ role: "figure", text, x: xs[at], y: ys[at], size }));
  return [{ role: "alarm", path: "m20 3h60l17 17v60l-17 17h-60l-17-17v-60z" }, ...figures];
}

/** @type {Genre} */
export default {
  clueMark: BLANK,
  marks: {
    [SHADED]: {
      name: "shaded",
      phrase: "shaded",
      shapes: [
        { role: "tile", path: "h100v100h-100z" },
        { role: "alarm", path: "m50 27v27m0 18v1" },
      ],
    },
  },
  drawClue,
  describeClue: (token) => `clue ${token.replaceAll(",", " ").replaceAll("?", "unknown")}`,
  rules,
  clashes,
  check,
  metClues,
  gesture,
  keys,
  modes: [],
  previews: false,
  cursorVisitsClues: true,
  resetLabel: "Clear",
  pointerControls: () => [
    ["Tap", "Step through shaded, dot and blank"],
    ["Drag", "Make the same change along the way"],
    ["Right-click or long press", "Dot a cell that stays unshaded. Do it again to clear."],
    ["Right-drag", "Dot cells along the way"],
    ["Tap a finished clue", "Dot the rest of its ring"],
  ],
  keyControls: [
    [["s"], "Shade"],
    [["d", "."], "Dot"],
    [["delete", "backspace"], "Blank"],
    [[" ", "enter"], "Step, as a tap does"],
  ],
};
