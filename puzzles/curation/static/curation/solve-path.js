/**
 * Steps through the hints that solve a puzzle. The slider's last stop is the solution, and its
 * first the blank board. Steps are fetched when they are first wanted.
 *
 * @import { Hint, Marks } from "../js/board/notation.js"
 */

import { applyChanges, OPEN } from "../js/board/notation.js";
import { find, html } from "../js/lib/dom.js";

const root = find(document, "#solve-path");
const picture = find(root, "puzzle-picture");
const slider = find(root, "input", HTMLInputElement);
const caption = find(root, ".step");

/** @type {Marks} */
const blank = JSON.parse(root.dataset.blank ?? "");
/** @type {Marks} */
const solution = JSON.parse(picture.dataset.marks ?? "");
/** @type {string[][]} */
const grid = JSON.parse(picture.dataset.grid ?? "");
/** Each step settles one open cell. */
const total = grid.flat().filter((token) => token === OPEN).length;
const stops = total + 2;

/** @type {Hint[]} */
const steps = [];
/** @type {Promise<void> | null} */
let fetching = null;

/** @param {number} count */
function marksAfter(count) {
  return applyChanges(
    blank,
    steps.slice(0, count).map(({ cell, mark }) => [...cell, mark]),
  );
}

async function fetchMore() {
  const query = new URLSearchParams({ marks: marksAfter(steps.length).join("/") });
  if (steps.length) query.set("last", steps[steps.length - 1].cell.join());
  const response = await fetch(`${root.dataset.url}?${query}`);
  const more = (await response.json()).steps;
  if (!more?.length) throw new Error("The server sent no steps");
  steps.push(...more);
}

/**
 * @param {Marks} marks
 * @param {Hint | null} hint
 * @param {string} heading
 * @param {string[]} sentences
 */
function draw(marks, hint, heading, sentences) {
  Object.assign(picture.dataset, { marks: JSON.stringify(marks), hint: JSON.stringify(hint) });
  caption.replaceChildren(html("b", {}, heading), ...sentences.map((text) => html("p", {}, text)));
}

async function show() {
  const stop = slider.valueAsNumber;
  if (stop > total) return draw(solution, null, "The solution", ["Step on to follow the hints."]);
  if (stop === 0) return draw(blank, null, "The blank board", []);
  const step = steps[stop - 1];
  if (step) {
    const heading = `Step ${stop} of ${total}: ${step.title}`;
    const sentences = step.walkthrough.map(({ text }) => text);
    return draw(marksAfter(stop - 1), step, heading, sentences);
  }
  try {
    fetching ??= fetchMore().finally(() => {
      fetching = null;
    });
    await fetching;
  } catch {
    return caption.replaceChildren("The steps could not be fetched. Move the slider to try again.");
  }
  return show();
}

for (const button of root.querySelectorAll("button")) {
  button.addEventListener("click", () => {
    slider.valueAsNumber = (slider.valueAsNumber + Number(button.dataset.step) + stops) % stops;
    show();
  });
}
slider.addEventListener("input", show);
slider.max = String(stops - 1);
slider.value = slider.max;
show();
