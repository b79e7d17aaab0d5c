/**
 * Keeps a game in step with its other tabs and with the life of its page.
 *
 * @import { State } from "./state.js"
 */

/**
 * @param {State} state
 * @param {() => void} render
 * @param {AbortSignal} signal
 */
export function watchPage({ log, sync, store, server }, render, signal) {
  /** @param {StorageEvent} event */
  function onStorage({ key, newValue }) {
    if (!key?.startsWith(store.prefix)) return;
    log.adoptStored();
    // The other tab's moves are now on the server, perhaps before this one saw them.
    if (newValue === null) sync.expectNews();
    render();
  }

  function onVisibility() {
    sync.watched = !document.hidden;
    if (sync.watched) sync.catchUp();
    else sync.flush();
  }

  function onLeaving() {
    if (log.pending.length) server.sendParting(sync.batch);
  }

  /** @param {BeforeUnloadEvent} event */
  function warnOfLoss(event) {
    if (log.pending.length && sync.failure && !store.durable) event.preventDefault();
  }

  addEventListener("storage", onStorage, { signal });
  addEventListener("online", () => sync.catchUp(), { signal });
  addEventListener("pagehide", onLeaving, { signal });
  addEventListener("beforeunload", warnOfLoss, { signal });
  document.addEventListener("visibilitychange", onVisibility, { signal });
  signal.addEventListener("abort", () => {
    onLeaving();
    sync.stop();
  });
}
