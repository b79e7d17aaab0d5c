import assert from "node:assert/strict";
import test from "node:test";
import { movedCursor, restingPlaces } from "../../frontend/static/js/board/cursor.js";
import { keyLabel, keyNames, typedKey } from "../../frontend/static/js/board/keyboard.js";
import { applyChanges } from "../../frontend/static/js/board/notation.js";
import shakashaka from "../../frontend/static/js/genres/shakashaka.js";
import tapa from "../../frontend/static/js/genres/tapa.js";

/** The marks after a gesture through points given as x, y, x, y and so on. */
function after(genre, marks, coordinates, { grid, ...manner } = {}) {
  const path = coordinates.flatMap((x, at) => (at % 2 ? [] : [{ x, y: coordinates[at + 1] }]));
  const gesture = { path, secondary: false, held: false, mode: "1", style: "position", ...manner };
  grid ??= marks.map((row) => [...row.replace(genre === tapa ? /./g : /[^#]/g, ".")]);
  return applyChanges(marks, genre.gesture(grid, marks, gesture));
}

test("a drag along either slope repeats a triangle on its diagonal, however it wobbles", () => {
  const up = after(shakashaka, ["...", "...", "1.."], [0.5, 2.5, 1.3, 2.2, 1.4, 0.9, 2.6, 0.6]);
  assert.deepEqual(up, ["..1", ".1.", "1.."]);
  assert.deepEqual(after(shakashaka, ["...", "...", "..3"], [2.5, 2.5, 0.4, 0.5]), [
    "3..",
    ".3.",
    "..3",
  ]);
});

test("a repeat runs over dots and stops at a black cell or the frame", () => {
  const marks = ["2...", ".o..", "..#.", "...."];
  assert.deepEqual(after(shakashaka, marks, [0.5, 0.5, 3.5, 3.5]), [
    "2...",
    ".2..",
    "..#.",
    "....",
  ]);
  assert.deepEqual(after(shakashaka, ["2.", ".."], [0.5, 0.5, 9, 9]), ["2.", ".2"]);
});

test("a drag across a triangle's edge turns it instead", () => {
  assert.deepEqual(after(shakashaka, ["1.", ".."], [0.5, 0.5, 1.5, 1.5]), ["4.", ".."]);
});

test("a drag in Dot mode dots blanks and spares triangles", () => {
  assert.deepEqual(after(shakashaka, [".1#."], [0.5, 0.5, 3.5, 0.5], { mode: "o" }), ["o1#o"]);
});

test("a quick drag misses no cell, and may leave the board", () => {
  assert.deepEqual(after(tapa, ["......"], [0.5, 0.5, 8, 0.5, 8, -4]), ["######"]);
});

test("a press outside the board does nothing", () => {
  for (const genre of [shakashaka, tapa]) assert.deepEqual(after(genre, [".."], [2, 1]), [".."]);
});

test("a lone ? is not met by an empty ring", () => {
  const grid = [
    ["?", ".", "."],
    [".", ".", "."],
  ];
  assert.deepEqual([...tapa.check(grid, ["...", "..."])], [{ rule: "clue", cells: [[0, 0]] }]);
  assert.deepEqual(after(tapa, ["...", "..."], [0.5, 0.5], { grid }), ["...", "..."]);
  assert.deepEqual(after(tapa, [".#.", "..."], [0.5, 0.5], { grid }), [".#.", "oo."]);
});

test("a tilted rectangle closes round dotted cells", () => {
  const marks = ["12.", "3o2", ".34"];
  const grid = marks.map(() => [..."..."]);
  assert.deepEqual([...shakashaka.clashes(grid, marks)], []);
});

test("the page keys reach a white cell that no arrow can", () => {
  const places = restingPlaces(shakashaka, [
    [".", "#"],
    ["#", "."],
  ]);
  assert.deepEqual(movedCursor(places, [0, 0], "ArrowRight"), [0, 0]);
  assert.deepEqual(movedCursor(places, [0, 0], "PageDown"), [1, 1]);
  assert.equal(movedCursor(places, [0, 0], "constructor"), null);
});

test("a long press dots any cell, and a second one clears the dot, in every genre and style", () => {
  for (const [genre, mark] of [
    [shakashaka, "1"],
    [tapa, "#"],
  ]) {
    for (const style of ["position", "cycle"]) {
      const held = (row) => after(genre, [row], [0.5, 0.5, 0.6, 0.5], { held: true, style })[0];
      assert.deepEqual(["..", `${mark}.`, "oo"].map(held), ["o.", "o.", ".o"]);
    }
  }
});

test("a slow drag in Tapa shades, and is no long press", () => {
  assert.deepEqual(after(tapa, ["..."], [0.5, 0.5, 2.5, 0.5], { held: true }), ["###"]);
});

/** The mark that a key sets, if any. */
function markFor(genre, key, code, shiftKey = false) {
  const name = keyNames({ key, code, shiftKey }).find((each) => each in genre.keys);
  return genre.keys[name]?.([["."]], ["."], [0, 0])[0][2];
}

const CORNERS = ["KeyQ", "KeyE", "KeyZ", "KeyC"];
const CORNER_LETTERS = {
  AZERTY: "aewc",
  QWERTZ: "qeyc",
  Dvorak: "'.;j",
  "Turkish F": "fğjv",
  Russian: "йуяс",
  Greek: ";εζψ",
  Hebrew: "/קזב",
};

for (const [layout, letters] of Object.entries(CORNER_LETTERS)) {
  test(`the corner keys keep their places on ${layout}`, () => {
    const marks = CORNERS.map((code, at) => markFor(shakashaka, letters[at], code));
    assert.equal(marks.join(""), "1234");
  });
}

test("a corner's letter does nothing away from the corner's place", () => {
  assert.equal(markFor(shakashaka, "z", "KeyW"), undefined);
});

test("digits work without Shift on AZERTY, on the number pad, and from a key with no place", () => {
  assert.equal(markFor(shakashaka, "é", "Digit2"), "2");
  assert.equal(markFor(shakashaka, "2", "Digit2", true), "2");
  assert.equal(markFor(shakashaka, "3", "Numpad3"), "3");
  assert.equal(markFor(shakashaka, "e", ""), "2");
});

test("a lettered key goes by its letter on Latin layouts, and by its place in other scripts", () => {
  const presses = [
    ["Dvorak", "h", "KeyJ", "h"],
    ["Dvorak", ";", "KeyZ", ";"],
    ["AZERTY", "m", "Semicolon", "m"],
    ["Turkish F", "ı", "KeyR", "ı"],
    ["Turkish F", "ö", "KeyX", "ö"],
    ["Russian", "р", "KeyH", "h"],
    ["Russian", "Ы", "KeyS", "s"],
    ["Russian", "ю", "Period", "."],
    ["Greek", "τ", "KeyT", "t"],
    ["Arabic", "ا", "KeyH", "h"],
    ["Thai", "\u0e49", "KeyH", "h"],
    ["Korean", "Process", "KeyD", "d"],
  ];
  for (const [layout, key, code, typed] of presses) {
    assert.equal(typedKey({ key, code }), typed, layout);
  }
});

test("Shift reaches a letter that lies in a corner's place, and its label says so", () => {
  const workman = new Map([["KeyC", "m"]]);
  assert.equal(keyNames({ key: "m", code: "KeyC", shiftKey: false })[0], "KeyC");
  assert.equal(keyNames({ key: "M", code: "KeyC", shiftKey: true })[0], "m");
  assert.equal(keyLabel("m", CORNERS, workman), "Shift+M");
  assert.equal(keyLabel(".", CORNERS, new Map([["KeyE", "."]])), null);
});
