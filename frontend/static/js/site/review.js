/** The review page: a scrubber over the solve, with its stalls explained on the board. */

import "../lib/start.js";
import { find, prefersStillness, readJson, svg } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/i18n.js";
import { formatDuration } from "../lib/time.js";
import { positionOf, Replay, spreadOut } from "./replay.js";

const PAUSE = pgettext("replay", "Pause");
const MOVE_MS = 220;
const STALL_MS = 2000;
const FLAG_GAP_PERCENT = 11;

const replay = new Replay(readJson("replay"));
const picture = find(document, ".replay puzzle-picture");
const scrubber = find(document, "#scrubber", HTMLInputElement);
const playButton = find(document, "#play");
const clock = find(document, "#replay-clock");
const stallButtons = [...document.querySelectorAll(".stall h3 button")];

/** @type {ReturnType<typeof setTimeout> | undefined} */
let nextMove;

/** @param {number} position */
function show(position) {
  const stall = replay.stallAt(position);
  const time = formatDuration(replay.times[position]);
  const move = { move: position, moves: replay.length, time };
  scrubber.valueAsNumber = position;
  scrubber.ariaValueText = stall
    ? gettext("Move %(move)s of %(moves)s, at %(time)s, stalled for %(pause)s", {
        ...move,
        pause: formatDuration(stall.duration_ms),
      })
    : gettext("Move %(move)s of %(moves)s, at %(time)s", move);
  clock.textContent = time;
  picture.dataset.marks = JSON.stringify(stall?.marks ?? replay.boards[position]);
  picture.dataset.hint = JSON.stringify(stall?.hint ?? null);
  picture.toggleAttribute("solved", position === replay.length);
  stallButtons.forEach((button, index) => {
    button.ariaPressed = String(replay.stalls[index] === stall);
  });
}

/** @param {number} position */
function playFrom(position) {
  if (position === replay.length) return stopAt(position);
  show(position);
  playButton.ariaLabel = PAUSE;
  playButton.classList.add("playing");
  const wait = replay.stallAt(position) ? STALL_MS : MOVE_MS;
  nextMove = setTimeout(() => playFrom(position + 1), wait);
}

/** @param {number} position */
function stopAt(position) {
  clearTimeout(nextMove);
  playButton.ariaLabel = pgettext("replay", "Play");
  playButton.classList.remove("playing");
  show(position);
}

/** @param {number} index */
function openStall(index) {
  stopAt(positionOf(replay.stalls[index]));
  const behavior = prefersStillness() ? "instant" : "smooth";
  find(document, ".replay").scrollIntoView({ block: "nearest", behavior });
}

/**
 * A flag leans, if it must, to stay clear of the others.
 * @param {number} index
 * @param {string} foot
 * @param {string} head
 */
function flag(index, foot, head) {
  const element = svg(
    "g",
    { class: "stalled" },
    svg("line", { x1: head, x2: foot, y1: 0, y2: "100%" }),
    svg("circle", { cx: head, cy: -10, r: 10 }),
    svg("text", { x: head, y: -6 }, String(index + 1)),
  );
  element.addEventListener("click", () => openStall(index));
  return element;
}

/** Draws a bar over each position, as tall as the pause there, and a flag on each stall. */
function drawPauses() {
  const pauses = replay.times.slice(1).map((_, position) => replay.pauseAt(position));
  const longest = Math.max(1, ...pauses);
  const placeOf = (/** @type {number} */ position) => (100 * position) / replay.length;
  const heads = spreadOut(replay.stalls.map(positionOf).map(placeOf), FLAG_GAP_PERCENT);
  const bars = pauses.map((pause, position) => {
    const x = `${placeOf(position)}%`;
    const top = `${100 - 100 * Math.sqrt(pause / longest)}%`;
    const stall = replay.stallAt(position);
    if (!stall) return svg("line", { x1: x, x2: x, y1: top, y2: "100%" });
    const index = replay.stalls.indexOf(stall);
    return flag(index, x, `${heads[index]}%`);
  });
  find(document, "#pauses", SVGElement).append(...bars);
}

scrubber.addEventListener("input", () => stopAt(scrubber.valueAsNumber));
playButton.addEventListener("click", () => {
  const position = scrubber.valueAsNumber;
  if (playButton.ariaLabel === PAUSE) stopAt(position);
  else playFrom(position % replay.length);
});
stallButtons.forEach((button, index) => {
  button.addEventListener("click", () => openStall(index));
});

drawPauses();
show(replay.length);
