/**
 * A solve that can be opened at any position. Position N is the board after N moves.
 *
 * @import { Marks } from "../board/notation.js"
 * @import { NumberedMove } from "../game/move-log.js"
 * @typedef {Components.Schemas.Stall} Stall
 * @typedef {{blank: Marks, moves: NumberedMove[], stalls: Stall[]}} Solve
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

/**
 * Moves places apart until neighbours are a gap from each other, and none is past 100.
 * @param {number[]} places Percentages, in any order, which the result keeps.
 * @param {number} gap
 */
export function spreadOut(places, gap) {
  const order = [...places.keys()].sort((one, other) => places[one] - places[other]);
  const spread = [...places];
  let least = 0;
  order.forEach((index, rank) => {
    const most = 100 - gap * (order.length - 1 - rank);
    spread[index] = Math.min(Math.max(places[index], least), most);
    least = spread[index] + gap;
  });
  return spread;
}
