/**
 * Names keys on any layout. A key chosen for its place is named by `KeyboardEvent.code`, such as
 * `KeyQ`. Any other is named by what it types, in lower case, such as `h` or `backspace`.
 *
 * @typedef {Pick<KeyboardEvent, "key" | "code" | "shiftKey">} Press
 * @typedef {{get(code: string): string | undefined}} Layout What the key at each place types.
 */

import { pgettext } from "../lib/i18n.js";

const LETTER_PLACE = /^Key([A-Z])$/;

/** What a layout for another script types. An input method, such as Korean's, gives "Process". */
const OTHER_SCRIPT = /^Process$|[^\p{ASCII}\p{Script=Latin}\p{P}\p{S}\p{Z}]/u;

/** @type {Record<string, string>} */
const LABELS = {
  " ": pgettext("key", "Space"),
  arrows: pgettext("key", "Arrow keys"),
  backspace: pgettext("key", "Backspace"),
  ctrl: pgettext("key", "Ctrl"),
  delete: pgettext("key", "Delete"),
  enter: pgettext("key", "Enter"),
  shift: pgettext("key", "Shift"),
};

/**
 * What a key types. Other scripts have no H or T, so there it is the Latin letter of its place,
 * which such keyboards print beside their own.
 * @param {Press} press
 */
export function typedKey({ key, code }) {
  if (!OTHER_SCRIPT.test(key)) return key.toLowerCase();
  if (code === "Period") return ".";
  return (LETTER_PLACE.exec(code)?.[1] ?? key).toLowerCase();
}

/**
 * The names that a press may go by, best first. A layout can put a lettered shortcut in a place
 * that has a job too. The place wins, and Shift reaches the letter.
 * @param {Press} press
 */
export function keyNames(press) {
  const typed = typedKey(press);
  // Keys on a screen, or sent by voice, have no place.
  const place = press.code || `Key${typed.toUpperCase()}`;
  return press.shiftKey ? [typed, place] : [place, typed];
}

/**
 * The player's layout. Only Chromium tells it, and only over HTTPS or on localhost.
 * @returns {Promise<Layout | undefined>}
 */
export async function readLayout() {
  const { keyboard } = /** @type {{keyboard?: {getLayoutMap(): Promise<Layout>}}} */ (navigator);
  return keyboard?.getLayoutMap().catch(() => undefined);
}

/** @param {string} name */
export function isLetterPlace(name) {
  return LETTER_PLACE.test(name);
}

/**
 * What the player should press for a key, or null if their layout has no way to.
 * @param {string} name
 * @param {string[]} places The letter places that have a job.
 * @param {Layout} [layout] QWERTY if unknown.
 */
export function keyLabel(name, places, layout) {
  /** @param {string} place */
  const typedAt = (place) => layout?.get(place) ?? place.replace(LETTER_PLACE, "$1");
  if (isLetterPlace(name)) return capitalised(typedAt(name));
  const label = name
    .split("+")
    .map((key) => LABELS[key] ?? capitalised(key))
    .join("+");
  if (!places.some((place) => typedAt(place) === name)) return label;
  return label === name ? null : `${LABELS.shift}+${label}`;
}

/** @param {string} word */
function capitalised(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
