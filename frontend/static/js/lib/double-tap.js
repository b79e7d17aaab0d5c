/**
 * Makes a double tap one tap. The second is dropped if the first has put something else under the
 * finger, on this page or the next, or if it would turn a toggle back. Undo and its like repeat.
 */

const DOUBLE_TAP_MS = 500;
const SLOP_PX = { mouse: 4, finger: 32 };
const KEY = "shaka:tap";

/** @type {ReturnType<typeof tapOf> | null} */
let last = null;
let isSecond = false;

try {
  last = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  addEventListener("pagehide", () => sessionStorage.setItem(KEY, JSON.stringify(last)));
} catch {
  // Storage is blocked, so each page starts afresh.
}

/** @param {MouseEvent} event */
function tapOf({ target, clientX, clientY, timeStamp }) {
  const control = target instanceof Element ? target.closest("button, a, summary") : null;
  return {
    control,
    name: control?.ariaLabel ?? control?.textContent ?? "",
    x: clientX,
    y: clientY,
    at: performance.timeOrigin + timeStamp,
  };
}

/** @param {PointerEvent} event */
function follows(event) {
  if (!last?.control) return false;
  const { x, y, at } = tapOf(event);
  const slop = event.pointerType === "mouse" ? SLOP_PX.mouse : SLOP_PX.finger;
  return Math.abs(at - last.at) < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) <= slop;
}

/** @param {unknown} control One from the last page is no element. */
function isOnKeypad(control) {
  return control instanceof Element && control.matches("[data-part=keypad] > *");
}

/** @param {MouseEvent} event A part of the second tap. */
function isUnmeant(event) {
  const { control, name } = tapOf(event);
  if (control?.ariaPressed) return true;
  // A keypad's keys lie close together, and are meant to be tapped in quick succession.
  if (isOnKeypad(control) && isOnKeypad(last?.control)) return false;
  // A link of the same name, such as Earlier, pages on. Another Approve is for another thing.
  if (control !== last?.control) return !(control?.matches("a") && name === last?.name);
  // The button has only changed its label, and a mouse knows whether that was a double click.
  const byMouse = /** @type {PointerEvent} */ (event).pointerType === "mouse";
  return name !== last?.name && (!byMouse || event.detail > 1);
}

/** @param {MouseEvent} event */
function filter(event) {
  // A click by a key or a script has no count.
  if (event.type === "click" && !event.detail) return;
  if (event.type === "pointerdown") isSecond = follows(/** @type {PointerEvent} */ (event));
  if (isSecond && isUnmeant(event)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.type === "click") last = tapOf(event);
}

addEventListener("pointerdown", filter, true);
addEventListener("click", filter, true);
