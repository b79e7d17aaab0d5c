/** @import { ClueInput } from "../../studio/clue-board.js" */

import { gettext } from "../../lib/i18n.js";

const UNKNOWN = "?";
const RING_LENGTH = 8;

/**
 * A number joins those just typed if the ring has room for its run and a gap.
 * @param {string} key
 * @param {string | null} soFar
 */
function typed(key, soFar) {
  const numbers = [...(soFar?.split(",") ?? []), key].sort();
  const cells = numbers.reduce((sum, each) => sum + (each === UNKNOWN ? 1 : Number(each)) + 1, 0);
  return cells <= RING_LENGTH && !numbers.includes("0") ? numbers.join(",") : key;
}

/** @type {ClueInput} */
export default {
  starter: UNKNOWN,
  keys: [..."012345678", UNKNOWN],
  typed,
  help: gettext("Tap a cell, then choose its numbers one after another."),
};
