/** Pressing a key clicks the element whose `data-key` names it. */

import { typedKey } from "../js/board/keyboard.js";

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target instanceof Element && event.target.matches("[type=text], textarea")) return;
  const key = typedKey(event);
  const isArrow = key.startsWith("arrow");
  // A held key must not decide on puzzle after puzzle, and the slider has arrows of its own.
  if (isArrow ? event.target instanceof HTMLInputElement : event.repeat) return;
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!(control instanceof HTMLElement)) return;
  event.preventDefault();
  control.click();
});
