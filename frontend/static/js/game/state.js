/**
 * @import { Attempt } from "./attempt.js"
 * @import { SyncListener } from "./sync.js"
 *
 * @typedef {ReturnType<typeof openState>} State
 */

import { serverFor } from "./attempt.js";
import { MoveLog } from "./log.js";
import { Play } from "./play.js";
import { openStore } from "./store.js";
import { Sync } from "./sync.js";

/**
 * The parts of a game that know nothing of the page.
 * @param {Attempt} attempt
 * @param {boolean} withAuthors
 * @param {SyncListener} listener
 */
export function openState(attempt, withAuthors, listener) {
  const server = serverFor(attempt.id);
  const store = openStore(attempt.id);
  const log = new MoveLog(attempt, store, withAuthors);
  return { server, store, log, play: new Play(log, store), sync: new Sync(log, server, listener) };
}
