/**
 * Turns two fingers, or a wheel with Ctrl, into steps of panning and zooming. A trackpad's pinch
 * arrives as that wheel. It reads touch events, which go on where pointer events are cancelled.
 *
 * @import { Pair } from "./view.js"
 *
 * @typedef {object} PinchListener
 * @property {(at: Pair, by: Pair, scale: number) => void} step In the window's pixels.
 * @property {() => void} end
 */

/** Two fingers only pan until their distance has changed by this share. */
const SPREAD_SLOP = 0.12;
const WHEEL_REST_MS = 150;
/** A mouse wheel's notch is far larger than a trackpad's step, and counts as this much. */
const NOTCH = 25;

/** A board can fill a magnified page, so there a pinch stays the browser's, as the way back out. */
const isMagnified = () => (visualViewport?.scale ?? 1) > 1.01;
const flagMagnified = () => document.body.classList.toggle("magnified", isMagnified());
visualViewport?.addEventListener("resize", flagMagnified);
flagMagnified();

/**
 * @param {HTMLElement} element
 * @param {PinchListener} listener
 */
export function watchPinch(element, listener) {
  /** @type {ReturnType<typeof gripOf> | null} Null until a second finger lands. */
  let grip = null;
  let zooming = false;
  /** The browser has taken the first finger for a scroll, and pans by itself. */
  let scrolling = false;
  let wheelTimer = 0;

  /** @param {TouchEvent} event */
  function onTouch(event) {
    const touches = [...event.touches];
    if (!grip && (touches.length < 2 || isMagnified())) return;
    if (event.cancelable) event.preventDefault();
    if (!touches.some(({ target }) => element.contains(/** @type {Node} */ (target)))) {
      [grip, zooming] = [null, false];
      return listener.end();
    }
    const before = grip;
    const now = gripOf(touches.slice(0, 2));
    grip = now;
    // A finger has landed or lifted. One that is left goes on panning.
    if (before?.fingers !== now.fingers) return;
    const scale = now.spread / before.spread;
    zooming ||= Math.abs(scale - 1) > SPREAD_SLOP;
    if (!zooming) now.spread = before.spread;
    const by = now.middle.map((place, axis) => place - before.middle[axis]);
    listener.step(now.middle, scrolling ? [0, 0] : by, zooming ? scale : 1);
  }

  /** @param {WheelEvent} event */
  function onWheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const turn = Math.max(-NOTCH, Math.min(event.deltaY, NOTCH));
    listener.step([event.clientY, event.clientX], [0, 0], Math.exp(-turn / 100));
    clearTimeout(wheelTimer);
    wheelTimer = setTimeout(listener.end, WHEEL_REST_MS);
  }

  const active = { passive: false };
  element.addEventListener("pointerdown", (event) => (scrolling &&= !event.isPrimary), true);
  element.addEventListener("pointercancel", () => (scrolling = true));
  element.addEventListener("touchstart", onTouch, active);
  element.addEventListener("touchmove", onTouch, active);
  element.addEventListener("touchend", onTouch, active);
  element.addEventListener("touchcancel", onTouch, active);
  element.addEventListener("wheel", onWheel, active);
}

/** @param {Touch[]} touches One or two. */
function gripOf([one, other = one]) {
  return {
    fingers: `${one.identifier} ${other.identifier}`,
    middle: [(one.clientY + other.clientY) / 2, (one.clientX + other.clientX) / 2],
    spread: Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1,
  };
}
