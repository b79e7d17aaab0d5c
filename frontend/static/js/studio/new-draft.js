/**
 * The dialog that starts another draft from a link, a file or a generated board. A blank one
 * needs only its form's address. A puzzle that is read can be played instead.
 *
 * @typedef {Components.Schemas.StartingBoard} StartingBoard
 */

import { api, explain, newId } from "../lib/api.js";
import { find, html, setText } from "../lib/dom.js";
import { gettext, joinSentences, ngettext } from "../lib/i18n.js";
import { postWhenStocked } from "../lib/start.js";
import { verdictOn } from "./own-puzzle.js";

/** In Base64 it still fits a request's body. */
const MOST_KB = 500;

const dialog = find(document, "#studio-new", HTMLDialogElement);
const form = find(dialog, "#studio-start", HTMLFormElement);
const refusal = find(dialog, "[role=alert]");
const found = find(dialog, "[data-part=found]");
const kinds = find(dialog, "#studio-kind", HTMLSelectElement);
const file = find(dialog, "#studio-file", HTMLInputElement);
const text = find(dialog, "#studio-text", HTMLTextAreaElement);
const justPlay = find(dialog, "#studio-play", HTMLInputElement);
const progress = find(dialog, "[role=status]");

/** @type {Map<string, string>} Each board's draft id, so that asking again makes no second draft. */
const ids = new Map();

/** @param {string} name */
const chosen = (name) => String(new FormData(form).get(name));

function showChoice() {
  for (const part of dialog.querySelectorAll("fieldset[data-source]")) {
    const isOff = part.getAttribute("data-source") !== chosen("source");
    part.toggleAttribute("hidden", isOff);
    part.toggleAttribute("disabled", isOff);
  }
  found.replaceChildren();
  setText(refusal, "");
}

function showKinds() {
  const offered = find(dialog, `template[data-genre="${chosen("genre")}"]`, HTMLTemplateElement);
  kinds.replaceChildren(offered.content.cloneNode(true));
}

/** @param {StartingBoard} board */
async function open(board) {
  const key = JSON.stringify(board);
  const id = ids.get(key) ?? newId();
  ids.set(key, id);
  if (justPlay.checked && chosen("source") === "read") return play(id, key);
  await api("PUT", `drafts/${id}/`, board);
  location.assign(`/studio/${id}/`);
}

/**
 * @param {string} id
 * @param {string} json The board, in the form that puzzles are read from.
 */
async function play(id, json) {
  const { code, detail } = await verdictOn("own-puzzles/", { id, text: json }, progress);
  if (code) return location.assign(`/p/${code}/`);
  ids.delete(json);
  setText(refusal, detail ?? "");
}

/** @param {File} chosenFile */
async function base64Of(chosenFile) {
  const bytes = new Uint8Array(await chosenFile.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

async function read() {
  const picked = file.files?.[0];
  if (picked && picked.size > MOST_KB * 1000) {
    return setText(refusal, gettext("A file can be up to %(size)s KB.", { size: MOST_KB }));
  }
  if (picked ? !picked.size : !text.value.trim()) {
    return setText(refusal, gettext("Paste a link or a grid, or choose a file that holds one."));
  }
  const source = picked ? { file: await base64Of(picked) } : { text: text.value };
  /** @type {Components.Schemas.StartingBoardList} */
  const answer = await api("POST", "drafts/read/", { ...source, genre: chosen("genre") });
  const { boards, left_out: leftOut } = answer;
  if (boards.length === 1 && !leftOut.length) return open(boards[0]);
  const question = ngettext(
    "%(count)s puzzle was read. Choose it to open it.",
    "%(count)s puzzles were read. Choose one to open.",
    boards.length,
  );
  found.replaceChildren(html("p", {}, question), ...boards.map(choiceOf));
  setText(refusal, joinSentences([...new Set([leftOut[0], leftOut.at(-1)])]));
  find(found, "button").focus();
}

/**
 * @param {StartingBoard} board
 * @param {number} index
 */
function choiceOf(board, index) {
  const size = `${board.grid.length}×${board.grid[0].length}`;
  const title = board.title || gettext("Puzzle %(number)s", { number: index + 1 });
  const label = [html("bdi", {}, title), html("span", { class: "soft" }, size)];
  const button = html("button", { class: "button small", type: "button" }, ...label);
  button.addEventListener("click", () => attempt(() => open(board)));
  return button;
}

async function generate() {
  const [size, difficulty] = kinds.value.split(" ");
  const wish = { genre: chosen("genre"), size, difficulty };
  const board = await postWhenStocked("drafts/generated/", wish, find(form, "[data-part=buttons]"));
  if (board && dialog.open) await open(board);
}

/** @param {() => Promise<void>} work */
async function attempt(work) {
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  setText(refusal, "");
  try {
    await work();
  } catch (error) {
    setText(refusal, explain(error));
  } finally {
    form.ariaBusy = null;
  }
}

form.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  if (target.name === "genre") showKinds();
  if (target.name === "source") showChoice();
  if (target === file) text.value = "";
});
text.addEventListener("input", () => (file.value = ""));
form.addEventListener("submit", (event) => {
  if (chosen("source") === "blank") return;
  event.preventDefault();
  attempt(chosen("source") === "read" ? read : generate);
});
find(dialog, "[data-part=cancel]").addEventListener("click", () => dialog.close());

export function offerNewDraft() {
  showKinds();
  showChoice();
  dialog.showModal();
}

if (justPlay.defaultChecked) {
  offerNewDraft();
  // Someone who came only to play has no use for the empty editor behind the dialog.
  dialog.addEventListener("close", () => location.assign("/"));
}
