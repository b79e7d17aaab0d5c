/** @import { Board } from "../board/board.js" */

import { keyNames, typedKey } from "../board/keyboard.js";

/** @type {Record<string, string>} */
const SHORTCUTS = {
  "ctrl+z": "undo",
  "ctrl+shift+z": "redo",
  "ctrl+y": "redo",
  n: "nudge",
  h: "hint",
  t: "trial",
  p: "pause",
};

/**
 * Sends clicks and keys to a game's actions. Keys count while the focus is in the game or
 * nowhere, so play needs no click first.
 * @param {HTMLElement} root
 * @param {Pick<Board, "element" | "hasKey" | "press">} board
 * @param {Record<string, () => void>} actions By the `data-action` of their buttons.
 * @param {AbortSignal} signal
 */
export function bindActions(root, board, actions, signal) {
  /** @param {Element | null} button */
  function run(button) {
    if (!(button instanceof HTMLElement) || button.ariaDisabled === "true") return;
    if (!button.closest("[hidden], [inert]")) actions[button.dataset.action ?? ""]?.();
  }

  /** @param {MouseEvent} event */
  function onClick({ target }) {
    if (target instanceof Element) run(target.closest("[data-action]"));
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (!isForGame(event, root)) return;
    const name = chords(event).find((each) => each in SHORTCUTS || board.hasKey(each));
    // A genre that has a use for N or P keeps it.
    const action =
      (name === "n" || name === "p") && board.hasKey(name) ? "" : SHORTCUTS[name ?? ""];
    if (!action) return board.element.closest("[inert]") ? undefined : board.press(event);
    event.preventDefault();
    const held = event.repeat && ["hint", "nudge", "pause"].includes(action);
    if (!held) run(root.querySelector(`[data-action="${action}"]`));
  }

  /**
   * A click on a tool leaves the focus where it is, so that Space still goes to the board.
   * @param {MouseEvent} event
   */
  function keepFocus(event) {
    if (event.target instanceof Element && event.target.closest(".game-tools")) {
      event.preventDefault();
    }
  }

  root.addEventListener("mousedown", keepFocus, { signal });
  root.addEventListener("click", onClick, { signal });
  document.addEventListener("keydown", onKey, { signal });
}

/**
 * @param {KeyboardEvent} event
 * @param {HTMLElement} root
 */
function isForGame({ target, key, altKey }, root) {
  if (!(target instanceof Element) || altKey || !key) return false;
  if (target.closest("[role=grid]")) return root.contains(target);
  if (root.dataset.state === "over" || target.closest("input, textarea, select, dialog"))
    return false;
  const activates = (key === " " || key === "Enter") && target.closest("button, a, summary");
  return !activates && (target === document.body || root.contains(target));
}

/** @param {KeyboardEvent} event */
function chords(event) {
  if (!event.ctrlKey && !event.metaKey) return keyNames(event);
  return [`ctrl+${event.shiftKey ? "shift+" : ""}${typedKey(event)}`];
}
