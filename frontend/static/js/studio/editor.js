/**
 * The studio's editor. It holds the draft and its undo history, and joins the board, the analysis,
 * the proposals and saving. `studio/editor.html` describes the event that it dispatches.
 *
 * @import { Content, Draft } from "./autosave.js"
 * @import { Edge, Layout } from "./layout.js"
 */

import { loadGenre } from "../board/genre.js";
import { loadZoom } from "../board/zoom-loader.js";
import { bindActions } from "../game/shortcuts.js";
import { explain } from "../lib/api.js";
import { confirmWith, find, readJson, setText } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { Analysis } from "./analysis.js";
import { ClueBoard } from "./clue-board.js";
import { Findings } from "./findings.js";
import { blankGrid, clueCount, fits, MAX_SIDE, mirrored, resized, turned } from "./layout.js";
import { offerNewDraft } from "./new-draft.js";
import { Proposals } from "./proposals.js";
import "./publish.js";
import { keepSaved } from "./saving.js";

const MOST_UNDONE = 500;
/** @type {Edge[]} */
const EDGES = ["top", "bottom", "left", "right"];

/** @type {Draft} */
const draft = readJson("draft");
const [genre, { default: input }] = await Promise.all([
  loadGenre(draft.genre),
  import(`../genres/${draft.genre}/clues.js`),
  // Any board may grow into one that zooms.
  loadZoom(blankGrid(MAX_SIDE, MAX_SIDE)),
]);

const root = find(document, ".studio");
const title = find(root, "#studio-title", HTMLInputElement);
const symmetry = find(root, "#studio-symmetry", HTMLSelectElement);
const part = (/** @type {string} */ name) => find(root, `[data-part="${name}"]`);
const button = (/** @type {string} */ name) => find(root, `[data-action="${name}"]`);

/** @type {Layout} */
let layout = { grid: draft.grid, symmetry: draft.symmetry };
/** @type {Layout[]} */
const past = [];
/** @type {Layout[]} */
const future = [];
/** What lies under the board: "keypad", "shape", "finish" or "thin". */
let panel = "keypad";
let announced = "";

const isProposing = () => panel === "finish" || panel === "thin";
const board = new ClueBoard(genre, input, layout, (grid) => edit({ ...layout, grid }));
const findings = new Findings(root, input.help, draw);
const analysis = new Analysis(draft.genre, (progress) => findings.show(progress));
const proposals = new Proposals(part("proposal"), draft.genre, {
  changed: draw,
  apply: (grid) => reshape({ ...layout, grid }),
});
const autosave = keepSaved(root, draft, { changed: () => announce(), replace: adopt });

/** @param {Layout} next */
function edit(next) {
  if (!remember(next)) return;
  show(next);
  save();
}

/**
 * An edit after which the last analysis is no guide.
 * @param {Layout | null} next
 */
function reshape(next) {
  if (!next) return;
  findings.forget();
  edit(next);
  board.say(part("summary").textContent ?? "");
}

/** @param {Content} content Another tab's. Undo brings this one's back. */
function adopt({ title: text, ...next }) {
  title.value = text;
  findings.forget();
  if (remember(next)) show(next);
  board.say(gettext("The draft was brought up to date."));
}

/** @param {Layout} next */
function remember(next) {
  if (JSON.stringify(next) === JSON.stringify(layout)) return false;
  if (past.push(layout) > MOST_UNDONE) past.shift();
  future.length = 0;
  return true;
}

/**
 * @param {Layout[]} from
 * @param {Layout[]} to
 */
function travel(from, to) {
  const next = from.pop();
  if (!next) return;
  to.push(layout);
  findings.forget();
  show(next);
  save();
  board.say(part("summary").textContent ?? "");
}

function save() {
  autosave.change({ ...layout, title: title.value });
}

/** @param {Layout} next */
function show(next) {
  layout = next;
  if (isProposing()) showPanel("keypad");
  const { grid } = layout;
  const size = `${grid.length}×${grid[0].length}`;
  const summary = ngettext(
    "%(size)s, %(count)s clue",
    "%(size)s, %(count)s clues",
    clueCount(grid),
    { size },
  );
  setText(part("summary"), summary);
  button("undo").ariaDisabled = String(!past.length);
  button("redo").ariaDisabled = String(!future.length);
  for (const edge of EDGES) {
    button(`grow-${edge}`).ariaDisabled = String(!resized(layout, edge, 1));
    button(`shrink-${edge}`).ariaDisabled = String(!resized(layout, edge, -1));
  }
  for (const option of symmetry.options) option.disabled = !fits(option.value, grid);
  symmetry.value = layout.symmetry;
  analyse();
}

function analyse() {
  // A new request would end the one for the proposal.
  if (isProposing()) return;
  analysis.stop();
  if (clueCount(layout.grid)) analysis.start(layout.grid, findings.upTo);
  else findings.show(null);
}

function draw() {
  board.show(layout, isProposing() ? { proposed: proposals.changes } : findings.overlay);
  announce();
}

/** Waits for an edit to finish, so that no listener hears of half of one. */
function announce() {
  queueMicrotask(() => {
    const { id, version, state } = autosave;
    const saved = state === "saved";
    const detail = { id, version, title: title.value, saved, unique: findings.isUnique };
    if (JSON.stringify(detail) === announced) return;
    announced = JSON.stringify(detail);
    part("delete").hidden = !version;
    document.dispatchEvent(new CustomEvent("studio:draft", { detail }));
  });
}

/** @param {string} name */
function showPanel(name) {
  const hadFocus = part("dock").contains(document.activeElement);
  const opener = panel;
  proposals.stop();
  panel = name;
  root.dataset.panel = isProposing() ? "proposal" : name;
  for (const each of ["shape", "finish", "thin"]) button(each).ariaExpanded = String(each === name);
  if (hadFocus && opener !== "keypad") button(opener).focus({ preventScroll: true });
}

/** @param {string} name Choosing the open panel closes it. */
function toggle(name) {
  const wasProposing = isProposing();
  showPanel(name === panel ? "keypad" : name);
  if (isProposing()) {
    analysis.stop();
    proposals.open(panel, layout);
  } else if (wasProposing && !findings.isWhole) analyse();
  draw();
  part("dock").scrollIntoView({ block: "nearest" });
}

async function deleteDraft() {
  if (!(await confirmWith(find(document, "#studio-delete", HTMLDialogElement)))) return;
  try {
    await autosave.delete();
    location.assign(`/studio/?genre=${draft.genre}`);
  } catch (error) {
    setText(part("trouble"), explain(error));
  }
}

/** @type {Record<string, () => void>} */
const actions = {
  ...findings.actions,
  ...proposals.actions,
  undo: () => travel(past, future),
  redo: () => travel(future, past),
  shape: () => toggle("shape"),
  finish: () => toggle("finish"),
  thin: () => toggle("thin"),
  close: () => toggle("keypad"),
  turn: () => reshape(turned(layout)),
  mirror: () => reshape(mirrored(layout)),
  clear: () => reshape({ ...layout, grid: blankGrid(layout.grid.length, layout.grid[0].length) }),
  retry: analyse,
  new: offerNewDraft,
  delete: deleteDraft,
};
for (const edge of EDGES) {
  actions[`grow-${edge}`] = () => reshape(resized(layout, edge, 1));
  actions[`shrink-${edge}`] = () => reshape(resized(layout, edge, -1));
}
bindActions(root, board, actions, new AbortController().signal);
title.addEventListener("input", save);
addEventListener("online", () => findings.isWhole || analyse());
symmetry.addEventListener("change", () => edit({ ...layout, symmetry: symmetry.value }));
find(root, "#studio-deductions").addEventListener("change", analyse);
root.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && panel !== "keypad") toggle("keypad");
});

part("board").append(board.element);
part("keypad").append(...board.keypad);
const { title: firstTitle, ...firstLayout } = autosave.content;
title.value = firstTitle;
root.hidden = false;
show(firstLayout);
