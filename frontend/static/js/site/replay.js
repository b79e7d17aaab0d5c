/**
 * A solve that can be opened at any position. Position N is the board after N moves.
 *
 * @import { Change, Hint, Marks } from "../board/notation.js"
 * @typedef {{seq: number, duration_ms: number, marks: Marks, hint: Hint}} Stall
 * @typedef {{blank: Marks, moves: {cells: Change[], at_ms: number}[], stalls: Stall[]}} Solve
 */

import { applyChanges } from "../board/notation.js";

export class Replay {
  /** @param {Solve} solve */
  constructor({ blank, moves, stalls }) {
    this.length = moves.length;
    this.stalls = stalls;
    this.times = [0, ...moves.map((move) => move.at_ms)];
    this.boards = [blank];
    for (const [position, { cells }] of moves.entries()) {
      this.boards.push(applyChanges(this.boards[position], cells));
    }
  }

  /**
   * How long the player looked at a position before they moved.
   * @param {number} position
   */
  pauseAt(position) {
    return this.times[position + 1] - this.times[position];
  }

  /** @param {number} position */
  stallAt(position) {
    return this.stalls.find((stall) => positionOf(stall) === position);
  }
}

/** @param {Stall} stall */
export function positionOf(stall) {
  return stall.seq - 1;
}
