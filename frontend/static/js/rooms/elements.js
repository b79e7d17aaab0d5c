/** The elements of the room page, which carry their names in `data-room`. Some appear twice. */

import { confirmWith, find, html, setText } from "../lib/dom.js";

const TOAST_MS = 3500;
const MOST_TOASTS = 3;

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/** @param {string} name */
export function part(name) {
  return find(document, `[data-room="${name}"]`);
}

/**
 * @param {string} name
 * @returns {HTMLElement[]}
 */
export function parts(name) {
  return Array.from(document.querySelectorAll(`[data-room="${name}"]`));
}

/**
 * A genre's group of sizes among the host's choices, which also carries its title.
 * @param {string} genre
 */
export function sizesOf(genre) {
  return find(part("choices"), `[data-genre="${genre}"]`);
}

/**
 * A display name for a sentence, between Unicode's isolates, which no name can hold.
 * @param {{display_name: string}} player
 */
export function named({ display_name }) {
  return { name: `\u2068${display_name}\u2069` };
}

/** @param {string} text Each name in it becomes a `<bdi>`. */
export function withNames(text) {
  return text.split(/[\u2068\u2069]/).map((each, n) => (n % 2 ? html("bdi", {}, each) : each));
}

/** @param {Record<string, string>} texts By the name of the part. */
export function write(texts) {
  for (const [name, text] of Object.entries(texts)) {
    for (const element of parts(name)) redraw(element, text, () => withNames(text));
  }
}

/** @param {Record<string, unknown>} wanted Whether to show each part. */
export function reveal(wanted) {
  for (const [name, shown] of Object.entries(wanted)) {
    for (const element of parts(name)) element.hidden = !shown;
  }
}

/** @param {Record<string, () => void>} actions By the name of the button. */
export function onClick(actions) {
  for (const [name, action] of Object.entries(actions)) {
    for (const button of parts(name)) button.addEventListener("click", () => action());
  }
}

/**
 * Rebuilds an element only when its facts differ, so that focus is not lost to a heartbeat.
 * @param {Element} element
 * @param {unknown} facts
 * @param {() => (Node | string)[]} build
 */
export function redraw(element, facts, build) {
  const signature = JSON.stringify(facts);
  if (drawnFrom.get(element) === signature) return;
  drawnFrom.set(element, signature);
  element.replaceChildren(...build());
}

/**
 * Shows a line for a moment, and reads it to screen readers.
 * @param {...(Node | string)} content
 */
export function toast(...content) {
  const news = part("news");
  const nodes = content.map((each) =>
    typeof each === "string" ? html("span", {}, ...withNames(each)) : each,
  );
  const line = news.appendChild(html("p", {}, ...nodes));
  if (news.childElementCount > MOST_TOASTS) news.firstElementChild?.remove();
  setTimeout(() => line.remove(), TOAST_MS);
}

/**
 * Asks before a step that cannot be taken back.
 * @param {string} question
 * @param {string} consequence
 * @param {string} verb
 */
export function ask(question, consequence, verb) {
  const dialog = find(document, '[data-room="question"]', HTMLDialogElement);
  find(dialog, "h2").replaceChildren(...withNames(question));
  setText(find(dialog, "p"), consequence);
  setText(find(dialog, '[value="yes"]'), verb);
  return confirmWith(dialog);
}
