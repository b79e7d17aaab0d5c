/** @import { ClueInput } from "../../studio/clue-board.js" */

import { gettext } from "../../lib/i18n.js";
import { BLACK } from "./rules.js";

/** @type {ClueInput} */
export default {
  starter: BLACK,
  keys: [BLACK, "0", "1", "2", "3", "4"],
  typed: (key) => key,
  help: gettext("Tap a cell to make it black, then choose a number if it should have one."),
};
