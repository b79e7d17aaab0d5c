/**
 * Sends the moves that games have left queued in this browser, and submits the boards that they
 * finish. Every page loads it, so both happen even if those games are never opened here again.
 */

import { explain } from "../lib/api.js";
import { isTransient, serverFor } from "./attempt.js";
import { attemptsHolding, FINISHED, MOVE } from "./storage.js";

const RETRY_MS = 15_000;

let timer = 0;
let edited = false;
let rounds = Promise.resolve();

/** Rounds take turns, or two would deliver the same game. */
function sendAll() {
  rounds = rounds.then(round, round);
}

async function round() {
  clearTimeout(timer);
  timer = 0;
  let solved = false;
  for (const id of new Set([...attemptsHolding(MOVE), ...attemptsHolding(FINISHED)])) {
    try {
      const attempt = await serverFor(id).read();
      // A game that is open on this page looks after itself.
      if (document.querySelector(`.game[data-attempt="${attempt.id}"]`)) continue;
      // Few pages find anything to send, so the others are spared these modules.
      if (await (await import("./outbox-delivery.js")).deliver(attempt)) solved = true;
    } catch (error) {
      // After a refusal the moves stay queued, for their own player's next sign-in.
      explain(error);
      if (isTransient(error)) timer ||= setTimeout(sendAll, RETRY_MS);
    }
  }
  if (solved) (await import("./outbox-delivery.js")).showSolve(edited);
}

for (const type of ["input", "submit"]) addEventListener(type, () => (edited = true));
addEventListener("online", sendAll);
sendAll();
if (navigator.serviceWorker?.controller) {
  import("../offline/keeper.js").then((keeper) => keeper.keepSuited(), explain);
}
