import assert from "node:assert/strict";
import test from "node:test";
import { slidesOf } from "../../frontend/static/js/game/hint-slides.js";
import shakashaka from "../../frontend/static/js/genres/shakashaka.js";

function step(technique, text) {
  return { technique, text, cell: [0, 0], mark: null, ruled_out: "1" };
}

const HINT = {
  technique: "probe",
  cell: [0, 0],
  steps: [step("blocked-side", "before"), step("probe", "so"), step("blocked-empty", "after")],
  chains: [
    { cell: [1, 2], mark: "3", steps: [step("pair-close", "then")], clash: [[0, 0]], text: "ends" },
  ],
};

test("a chain is told after the steps that it needs, and before its conclusion", () => {
  assert.deepEqual(
    slidesOf(shakashaka, HINT).map(({ text }) => text),
    [
      "before",
      "Suppose that row 2, column 3 is a bottom-left triangle.",
      "then",
      "ends",
      "so",
      "after",
    ],
  );
});

test("a slide pictures nothing that has not been told yet", () => {
  const pictured = slidesOf(shakashaka, HINT).map(({ hint, chain }) =>
    chain ? [chain.steps.length, chain.clash.length] : hint.steps.length,
  );
  assert.deepEqual(pictured, [1, [0, 0], [1, 0], [1, 1], 2, 3]);
});
