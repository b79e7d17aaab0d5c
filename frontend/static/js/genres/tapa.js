/** @import { Genre, Shape } from "../board/genre-interface.js" */

import { BLANK } from "../board/notation.js";
import { gettext, pgettext } from "../lib/i18n.js";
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
      name: pgettext("cell", "shaded"),
      shapes: [
        { role: "tile", path: "h100v100h-100z" },
        { role: "alarm", path: "m50 27v27m0 18v1" },
      ],
    },
  },
  drawClue,
  describeClue: (token) =>
    gettext("clue %(numbers)s", {
      numbers: token.replaceAll(",", " ").replaceAll("?", pgettext("number in a clue", "unknown")),
    }),
  rules,
  clashes,
  check,
  metClues,
  gesture,
  keys,
  modes: [],
  previews: false,
  cursorVisitsClues: true,
  resetLabel: pgettext("board", "Clear"),
  pointerControls: () => [
    [gettext("Tap"), gettext("Step through shaded, dot and blank")],
    [gettext("Drag"), gettext("Make the same change along the way")],
    [
      gettext("Right-click or long press"),
      gettext("Dot a cell that stays unshaded. Do it again to clear."),
    ],
    [gettext("Right-drag"), gettext("Dot cells along the way")],
    [gettext("Tap a finished clue"), gettext("Dot the rest of its ring")],
  ],
  keyControls: [
    [["s"], pgettext("mark", "Shade")],
    [["d", "."], pgettext("mark", "Dot")],
    [["delete", "backspace"], pgettext("mark", "Blank")],
    [[" ", "enter"], gettext("Step, as a tap does")],
  ],
};
