/**
 * Who made each mark on a shared board. `puzzles/play/authors.py` follows the same rule.
 *
 * @import { Change } from "../board/notation.js"
 *
 * @typedef {object} Credit
 * @property {string} mark
 * @property {number} author
 * @property {number} setter The seat that last changed the cell.
 * @property {Record<string, number>} takenOff Authors, by the seat and the mark that it replaced.
 *
 * @typedef {Map<number, Credit>} Credits By `cellKey`.
 */

import { cellKey } from "../board/notation.js";

/**
 * A mark that someone takes off and puts back keeps its author.
 * @param {Credits} credits
 * @param {Change[]} changes
 * @param {number} seat
 */
export function credit(credits, changes, seat) {
  for (const change of changes) {
    const [old, mark] = [credits.get(cellKey(change)), change[2]];
    const takenOff = old ? { ...old.takenOff, [seat + old.mark]: old.author } : {};
    const author = old?.takenOff[seat + mark] ?? seat;
    credits.set(cellKey(change), { mark, author, setter: seat, takenOff });
  }
  return credits;
}
