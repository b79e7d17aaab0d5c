import assert from "node:assert/strict";
import test from "node:test";
import { gettext, joinSentences, ngettext } from "../../frontend/static/js/lib/i18n.js";

test("a player's name stays text, even if it looks like a parameter", () => {
  assert.equal(gettext("%(name)s: 5%%", { name: "%(name)s $& %%" }), "%(name)s $& %%: 5%");
});

test("without a catalogue, only a count of one is singular", () => {
  const marks = [0, 1, 2].map((count) => ngettext("%(count)s mark", "%(count)s marks", count));
  assert.deepEqual(marks, ["0 marks", "1 mark", "2 marks"]);
});

test("sentences are joined by a space, except after a full-width stop", () => {
  assert.equal(joinSentences(["One.", "", undefined, "Two."]), "One. Two.");
  assert.equal(joinSentences(["一つ。", "6×6 初級。"]), "一つ。6×6 初級。");
});
