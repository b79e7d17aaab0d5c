/**
 * Sends the moves that games have left queued in this browser. Every page loads it, so they reach
 * the player's other devices even if those games are never opened here again.
 */

import { ApiError } from "../lib/api.js";
import { serverFor } from "./attempt.js";
import { attemptsHolding, MOVE } from "./store.js";

async function sendAll() {
  for (const id of attemptsHolding(MOVE)) {
    try {
      await send(id);
    } catch (error) {
      // The moves stay queued, for a later page or for their own player's next sign-in.
      if (!(error instanceof ApiError)) throw error;
    }
  }
}

/** @param {string} id */
async function send(id) {
  const attempt = await serverFor(id).read();
  // Few pages find anything to send, so the others are spared these modules.
  const { openState } = await import("./state.js");
  const { sync } = openState(attempt, false, { change() {}, closed() {} });
  await sync.flush();
  sync.stop();
}

addEventListener("online", sendAll);
sendAll();
