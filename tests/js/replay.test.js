import assert from "node:assert/strict";
import test from "node:test";
import { spreadOut } from "../../frontend/static/js/site/replay.js";

test("the flags of a review move only as far as keeps them apart and on the track", () => {
  assert.deepEqual(spreadOut([80, 5, 40], 10), [80, 5, 40]);
  assert.deepEqual(spreadOut([2, 0, 1], 10), [20, 0, 10]);
  assert.deepEqual(spreadOut([99, 98, 97], 10), [100, 90, 80]);
});
