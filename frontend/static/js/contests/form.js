/**
 * The organiser's form.
 *
 * @typedef {{label: string, usual?: boolean, puzzle: object}} Choice
 * @typedef {{name: string, choices: Choice[]}} Source
 */

import { newId } from "../lib/api.js";
import { find, html, readJson, setText } from "../lib/dom.js";
import { hold } from "../lib/forms.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { postWhenStocked } from "../lib/start.js";

const MINUTE_MS = 60_000;

/** @type {{fresh: Source[], collections: Source[]}} */
const { fresh, collections } = readJson("sources");
/** The source after the last of these is a share link. */
const sources = [...fresh, ...collections];
const form = find(document, ".contest-form", HTMLFormElement);
const list = find(form, "#choices");
const [title, opens, closes, minutes, hide] = ["title", "opens", "closes", "minutes", "hide"].map(
  (id) => find(form, `#${id}`, HTMLInputElement),
);
/** Sending the form again after a lost reply finds the contest that it made. */
let id = newId();
let closeFollows = true;
/** The limit as it was typed, which comes back when a short window grows again. */
let wantedMinutes = minutes.valueAsNumber;

/** @param {Element} row */
function partsOf(row) {
  return {
    source: find(row, "[data-part=source]", HTMLSelectElement),
    puzzle: find(row, "[data-part=puzzle]", HTMLSelectElement),
    link: find(row, "[data-part=link]", HTMLInputElement),
    points: find(row, "[data-part=points]", HTMLInputElement),
  };
}

/** A new row starts as a fresh puzzle like the last, or as the next one of its collection. */
function addRow() {
  const last = list.lastElementChild && partsOf(list.lastElementChild);
  const template = find(document, "#choice", HTMLTemplateElement);
  const row = find(document.importNode(template.content, true), "fieldset");
  const { source, puzzle } = partsOf(row);
  source.append(
    ...fresh.map(({ name }) => html("option", {}, gettext("Fresh %(genre)s", { genre: name }))),
    ...collections.map(({ name }) => html("option", {}, gettext("Collection: %(name)s", { name }))),
    html("option", {}, gettext("A share link")),
  );
  source.selectedIndex = last?.source.selectedIndex ?? 0;
  showSource(row);
  if (last) {
    const step = Number(source.selectedIndex >= fresh.length);
    puzzle.selectedIndex = Math.min(last.puzzle.selectedIndex + step, puzzle.length - 1);
  }
  source.addEventListener("change", () => showSource(row));
  find(row, "button").addEventListener("click", () => {
    row.remove();
    update();
    find(form, "#add").focus();
  });
  list.append(row);
  update();
  return source;
}

/** @param {Element} row */
function showSource(row) {
  const { source, puzzle, link } = partsOf(row);
  const choices = sources[source.selectedIndex]?.choices;
  puzzle.replaceChildren(
    ...(choices ?? []).map(({ label, usual }) => html("option", { selected: usual }, label)),
  );
  link.disabled = Boolean(choices);
  link.parentElement?.toggleAttribute("hidden", link.disabled);
  puzzle.parentElement?.toggleAttribute("hidden", !link.disabled);
}

/** @param {Element} row */
function puzzleOf(row) {
  const { source, puzzle, link, points } = partsOf(row);
  const code = link.value.match(/\/p\/([\w-]+)/)?.[1] ?? link.value.trim();
  const chosen = sources[source.selectedIndex]?.choices[puzzle.selectedIndex].puzzle ?? { code };
  return { ...chosen, points: points.valueAsNumber };
}

function update() {
  const rows = [...list.children];
  for (const [index, row] of rows.entries()) {
    setText(find(row, "b"), String(index + 1));
    setText(find(row, "legend"), gettext("Puzzle %(number)s", { number: index + 1 }));
    find(row, "button").hidden = rows.length === 1;
    const { link } = partsOf(row);
    const isLink = /\/p\/[\w-]|^\s*[\w-]*\s*$/.test(link.value);
    link.setCustomValidity(
      isLink ? "" : gettext("Paste a puzzle’s link from this site, with /p/ in it."),
    );
  }
  find(form, "#add").hidden = rows.length >= Number(form.dataset.most);
  find(form, "#warning").hidden = rows.every(
    (row) => partsOf(row).source.selectedIndex < fresh.length,
  );
  const from = Date.parse(opens.value);
  if (closeFollows && from && minutes.value)
    closes.value = asLocal(from + minutes.valueAsNumber * MINUTE_MS);
  setText(find(form, "#timing"), describeTiming((Date.parse(closes.value) - from) / MINUTE_MS));
}

/** Nobody has longer than the window, so the field does not say that they have. */
function fitLimit() {
  const window = (Date.parse(closes.value) - Date.parse(opens.value)) / MINUTE_MS;
  if (window > 0 && wantedMinutes) minutes.valueAsNumber = Math.min(wantedMinutes, window);
}

/** @param {number} window In minutes. */
function describeTiming(window) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!(window > 0)) return gettext("A contest must close after it opens.");
  if (minutes.valueAsNumber >= window) {
    return ngettext(
      "Everyone starts together after a countdown, and has %(count)s minute. For players to start when they like, close it later. Times are in your zone, %(zone)s.",
      "Everyone starts together after a countdown, and has %(count)s minutes. For players to start when they like, close it later. Times are in your zone, %(zone)s.",
      window,
      { zone },
    );
  }
  return gettext(
    "Each player starts when they like, while the contest is open. Times are in your zone, %(zone)s.",
    { zone },
  );
}

/** @param {number} ms A moment, as a `datetime-local` field takes it. */
function asLocal(ms) {
  const shifted = new Date(ms - new Date(ms).getTimezoneOffset() * MINUTE_MS);
  return shifted.toJSON()?.slice(0, 16) ?? "";
}

form.addEventListener("input", ({ target }) => {
  if (target === closes) closeFollows = false;
  if (target === minutes) wantedMinutes = minutes.valueAsNumber;
  else if (!closeFollows) fitLimit();
  id = newId();
  update();
});

minutes.addEventListener("change", fitLimit);

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = find(form, "#create");
  const body = {
    id,
    title: title.value,
    opens_at: new Date(opens.value).toJSON(),
    closes_at: new Date(closes.value).toJSON(),
    minutes: minutes.valueAsNumber,
    hide_standings: hide.checked,
    puzzles: [...list.children].map(puzzleOf),
  };
  const contest = await postWhenStocked(form.dataset.path ?? "", body, button);
  if (!contest) return;
  hold(button);
  location.replace(`/contests/${contest.id}/`);
});

find(form, "#add").addEventListener("click", () => addRow().focus());

const STEP_MS = 5 * MINUTE_MS;
opens.value ||= asLocal(Math.ceil(Date.now() / STEP_MS + 1) * STEP_MS);
for (let count = 0; count < 3; count++) addRow();

// A setter's page names a puzzle to begin with.
const wanted = new URLSearchParams(location.search).get("puzzle");
if (wanted) {
  const { source, link } = partsOf(list.children[0]);
  source.selectedIndex = sources.length;
  link.value = `${location.origin}/p/${wanted}/`;
  showSource(list.children[0]);
  update();
}
