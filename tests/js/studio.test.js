import assert from "node:assert/strict";
import test from "node:test";
import tapa from "../../frontend/static/js/genres/tapa/clues.js";
import { Analysis } from "../../frontend/static/js/studio/analysis.js";
import { Autosave } from "../../frontend/static/js/studio/autosave.js";
import * as layouts from "../../frontend/static/js/studio/layout.js";

globalThis.document = { cookie: "csrftoken=x" };

const gridOf = (text) => text.split("/").map((row) => [...row]);
const textOf = (grid) => grid.map((row) => row.join("")).join("/");
const layoutOf = (text, symmetry = "none") => ({ grid: gridOf(text), symmetry });
const titled = (title) => ({ ...layoutOf("../.."), title });
const nextTurn = () => new Promise((resolve) => setImmediate(resolve));

/** Mocks the clock and `fetch`, and returns a function that lets time pass. */
function serve(t, answer) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  t.mock.method(globalThis, "fetch", async (_url, { body }) => {
    const [status, json] = await answer(body && JSON.parse(body));
    return { ok: status === 200, status, headers: new Map(), json: async () => json };
  });
  return async (ms) => {
    for (let passed = 0; passed <= ms; passed += 100) {
      await nextTurn();
      t.mock.timers.tick(100);
    }
  };
}

/** A server with one draft, which can lose its replies, and a way to open tabs on it. */
function draftServer(t) {
  const server = { draft: { ...titled("first"), version: 1 }, losesReplies: false };
  server.pass = serve(t, (sent) => {
    if (sent && sent.title !== server.draft.title) {
      if (sent.version !== server.draft.version) return [409, { code: "draft_changed" }];
      server.draft = { ...sent, version: sent.version + 1 };
    }
    if (server.losesReplies) throw new TypeError("offline");
    return [200, server.draft];
  });
  server.openTab = () => new Autosave(server.draft, { changed() {}, replace() {} });
  return server;
}

test("a lost reply and a further edit make no conflict", async (t) => {
  const server = draftServer(t);
  const tab = server.openTab();
  server.losesReplies = true;
  tab.change(titled("second"));
  await server.pass(700);
  tab.change(titled("third"));
  assert.deepEqual([tab.state, tab.canLeave], ["offline", false]);
  server.losesReplies = false;
  await server.pass(3000);
  assert.deepEqual([tab.state, server.draft.title, tab.version], ["saved", "third", 3]);
});

test("a reload takes up what was not saved, even after a lost reply", async (t) => {
  const server = draftServer(t);
  const tab = server.openTab();
  server.losesReplies = true;
  tab.change(titled("second"));
  await tab.save();
  tab.change(titled("third"));
  server.losesReplies = false;
  const reloaded = server.openTab();
  reloaded.restore(tab.backup);
  await reloaded.save();
  assert.deepEqual([reloaded.state, server.draft.title], ["saved", "third"]);
});

for (const kept of ["mine", "theirs"]) {
  test(`a stale tab saves nothing until the setter keeps ${kept}`, async (t) => {
    const server = draftServer(t);
    const [other, stale] = [server.openTab(), server.openTab()];
    other.change(titled("theirs"));
    stale.change(titled("mine"));
    await server.pass(2000);
    await stale.refresh();
    assert.deepEqual([stale.state, server.draft.title], ["changed", "theirs"]);
    await stale.keep(kept);
    await other.refresh();
    const titles = [server.draft, stale.content, other.content].map(({ title }) => title);
    assert.deepEqual([stale.state, ...titles], ["saved", kept, kept, kept]);
  });
}

test("only the latest grid is reported, quickly and then whole", async (t) => {
  const heard = [];
  let supersede = true;
  const pass = serve(t, async ({ grid, quick }) => {
    if (grid === "old") await new Promise((resolve) => setTimeout(resolve, 3000));
    else if (!quick && supersede) {
      supersede = false;
      return [409, { code: "superseded" }];
    }
    return [200, { solutions: 1, detail: `${grid} ${quick ? "quick" : "whole"}` }];
  });
  const analysis = new Analysis("tapa", ({ report }) => report && heard.push(report.detail));
  analysis.start("old", "hard");
  await pass(300);
  analysis.start("new", "hard");
  await pass(4000);
  assert.deepEqual(heard, ["new quick", "new whole"]);
});

test("Tapa numbers join while the ring has room for them", () => {
  const clueOf = (keys) => [...keys].reduce((soFar, key) => tapa.typed(key, soFar), null);
  const typed = ["31", "?2", "1111", "11111", "34", "10", "01", "8", "221"].map(clueOf);
  assert.deepEqual(typed, ["1,3", "2,?", "1,1,1,1", "1", "4", "0", "1", "8", "1,2,2"]);
});

test("a symmetry gives open images a starter, keeps their clues, and removes them too", () => {
  const after = (text, symmetry, change) => {
    const layout = layoutOf(text, symmetry);
    return textOf(layouts.withClues(layout.grid, layouts.withImages(layout, [change], "#")));
  };
  assert.equal(after("..../..../..../....", "quarter-turn", [0, 1, "2"]), ".2../...#/#.../..#.");
  assert.equal(after(".../..1", "half-turn", [0, 0, "2"]), "2../..1");
  assert.equal(after("2../..1", "half-turn", [0, 0, "."]), ".../...");
  assert.equal(after(".../...", "left-right", [0, 1, "2"]), ".2./...");
  assert.equal(after(".../...", "top-bottom", [0, 2, "2"]), "..2/..#");
  assert.equal(after("../..", "diagonal", [0, 1, "2"]), ".2/#.");
});

test("resizing and turning move the clues, and drop a lock that no longer fits", () => {
  const square = layoutOf("1./.2", "diagonal");
  assert.deepEqual(layouts.resized(square, "top", 1), layoutOf("../1./.2"));
  assert.deepEqual(layouts.resized(layoutOf("1.3/.2."), "left", -1), layoutOf(".3/2."));
  assert.equal(layouts.resized(square, "right", -1), null);
  const turned = layouts.turned(layoutOf("1.3/.2.", "left-right"));
  assert.deepEqual(turned, layoutOf(".1/2./.3", "top-bottom"));
  assert.deepEqual(layouts.mirrored(square), layoutOf(".1/2."));
});
