/**
 * `<puzzle-controls genre>` lists a genre's controls, for the player's settings and keyboard. The
 * attribute `board-only` leaves out the keys of a game's tools, for a board that has none, and
 * `zoom` adds the controls of a large board.
 *
 * @import { KeyControl } from "./genre-interface.js"
 */

import { html, readJson } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/i18n.js";
import { loadGenre } from "./genre.js";
import { isLetterPlace, keyLabel, readLayout } from "./keyboard.js";

/** @type {KeyControl} */
const CURSOR_KEYS = [["arrows"], gettext("Move the cursor")];

/** @type {KeyControl[]} */
const TOOL_KEYS = [
  [["ctrl+z"], gettext("Undo")],
  [["ctrl+y"], gettext("Redo")],
  [["n"], pgettext("key action", "Nudge")],
  [["h"], pgettext("key action", "Hint")],
  [["t"], gettext("Begin a trial")],
  [["p"], gettext("Pause a casual game")],
];

/** @type {[input: string, effect: string][]} */
const ZOOM_GESTURES = [
  [gettext("Pinch, or Ctrl and the wheel"), gettext("Zoom a large board")],
  [gettext("Drag two fingers, or scroll"), gettext("Pan a large board")],
];

/** @type {KeyControl[]} */
const ZOOM_KEYS = [
  [["+", "-"], gettext("Zoom in or out")],
  [["shift+arrows"], pgettext("key action", "Pan")],
  [["f"], gettext("Show the whole board")],
];

const QWERTY_NOTE = gettext(
  "The corner keys are shown as on a QWERTY keyboard. On any other, press the keys in those places.",
);

class PuzzleControls extends HTMLElement {
  static observedAttributes = ["genre", "zoom"];

  async attributeChangedCallback() {
    const genre = await loadGenre(this.getAttribute("genre") ?? "");
    const places = Object.keys(genre.keys).filter(isLetterPlace);
    const layout = await readLayout();
    const style = readJson("preferences")?.pointer_style ?? "position";
    const tools = this.hasAttribute("board-only") ? [] : TOOL_KEYS;
    const listed = genre.pointerControls?.(style) ?? genre.controls ?? [];
    const zooms = this.hasAttribute("zoom");
    const gestures = [...listed, ...(zooms ? ZOOM_GESTURES : [])].map(([input, effect]) =>
      row([input], effect),
    );
    const keys = [
      CURSOR_KEYS,
      ...(genre.keyControls ?? []),
      ...tools,
      ...(zooms ? ZOOM_KEYS : []),
    ].map(([names, effect]) =>
      row(keycaps(names.map((name) => keyLabel(name, places, layout))), effect),
    );
    this.replaceChildren(html("dl", {}, ...gestures, ...keys));
    if (places.some((place) => !layout?.get(place))) {
      this.append(html("p", { class: "soft" }, QWERTY_NOTE));
    }
  }
}

/** @param {(string | null)[]} labels */
function keycaps(labels) {
  return labels
    .flatMap((label) =>
      label ? [pgettext("between two keys", " or "), html("kbd", {}, label)] : [],
    )
    .slice(1);
}

/**
 * @param {(Node | string)[]} input
 * @param {string} effect
 */
function row(input, effect) {
  return html("div", {}, html("dt", {}, ...input), html("dd", {}, effect));
}

customElements.define("puzzle-controls", PuzzleControls);
