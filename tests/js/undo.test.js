import assert from "node:assert/strict";
import test from "node:test";
import { openStore } from "../../frontend/static/js/game/storage.js";
import { BLANK_BOARD, FakeServer, FakeStorage, openTab } from "./fakes.js";

test("a gesture of many cells is one move and one step of undo", (t) => {
  const { play, log } = openTab(t, new FakeServer());
  play.mark([0, 1, 2].map((col) => [0, col, "#"]));
  assert.equal(log.pending.length, 1);
  play.undo();
  assert.deepEqual(play.marks, BLANK_BOARD);
  play.redo();
  assert.deepEqual(play.marks, ["###", "...", "..."]);
});

test("a gesture that changes nothing leaves no move and no history", (t) => {
  const { play, log } = openTab(t, new FakeServer());
  play.mark([[0, 0, "."]]);
  assert.deepEqual([log.pending, play.abilities], [[], { undo: false, redo: false }]);
});

test("a new move ends the chance to redo", (t) => {
  const { play } = openTab(t, new FakeServer());
  play.mark([[0, 0, "#"]]);
  play.undo();
  play.mark([[1, 1, "o"]]);
  assert.equal(play.abilities.redo, false);
});

test("undo and redo name the move that they act on", (t) => {
  const { play, log } = openTab(t, new FakeServer());
  play.mark([[0, 0, "#"]]);
  play.undo();
  play.redo();
  const [{ id }] = log.pending;
  assert.match(id, /^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/);
  assert.deepEqual(
    log.pending.map(({ undoes }) => undoes),
    [undefined, id, id],
  );
});

test("undo spares a cell that another seat has set since, even to the same mark", async (t) => {
  const server = new FakeServer();
  const { play, sync } = openTab(t, server, undefined, 1);
  play.mark([0, 1, 2].map((col) => [0, col, "#"]));
  await sync.flush();
  server.store(
    [
      {
        id: "theirs",
        cells: [
          [0, 0, "o"],
          [0, 1, "#"],
        ],
      },
    ],
    2,
  );
  await sync.catchUp();
  play.undo();
  assert.deepEqual(play.marks, ["o#.", "...", "..."]);
});

test("undo passes over a move of which nothing is left", async (t) => {
  const server = new FakeServer();
  const { play, sync } = openTab(t, server);
  play.mark([[0, 0, "#"]]);
  play.mark([[1, 1, "#"]]);
  await sync.flush();
  server.store([{ id: "other device", cells: [[1, 1, "o"]] }]);
  await sync.catchUp();
  play.undo();
  assert.deepEqual(play.marks, ["...", ".o.", "..."]);
});

test("a trial has its own undo and sends nothing until it is kept as one move", (t) => {
  const { play, log } = openTab(t, new FakeServer());
  play.mark([[2, 2, "o"]]);
  play.beginTrial();
  assert.equal(play.abilities.undo, false);
  for (const col of [0, 1, 2]) play.mark([[0, col, "#"]]);
  play.undo();
  assert.equal(log.pending.length, 1);
  play.keepTrial();
  assert.deepEqual([log.pending.length, log.marks], [2, ["##.", "...", "..o"]]);
  play.undo();
  assert.deepEqual(play.marks, ["...", "...", "..o"]);
});

test("a discarded trial gives back the marks that it covered", (t) => {
  const { play } = openTab(t, new FakeServer());
  play.mark([[0, 0, "o"]]);
  play.beginTrial();
  play.mark([[0, 0, "#"]]);
  play.discardTrial();
  assert.deepEqual(play.marks, ["o..", "...", "..."]);
});

test("play goes on in memory when storage is full or blocked", (t) => {
  for (const storage of [Object.assign(new FakeStorage(), { full: true }), null]) {
    const { play, store } = openTab(t, new FakeServer(), storage);
    play.mark([[0, 0, "#"]]);
    play.mark([[0, 1, "#"]]);
    play.undo();
    assert.deepEqual([play.marks[0], store.durable], ["#..", false]);
  }
});

test("damaged storage is ignored", (t) => {
  const storage = new FakeStorage();
  const prefix = "shaka:game:attempt:";
  storage.setItem(`${prefix}move:a`, "{not json");
  storage.setItem(`${prefix}move:b`, JSON.stringify({ id: "b", made: 1, cells: [[9, 9, "#"]] }));
  storage.setItem(`${prefix}history`, JSON.stringify({ done: [null, { after: 3 }], undone: 7 }));
  const { play, log } = openTab(t, new FakeServer(), storage);
  play.undo();
  assert.deepEqual([play.marks, log.pending], [BLANK_BOARD, []]);
});

test("opening a game clears only the games that were left for ninety days", (t) => {
  const [storage, day] = [new FakeStorage(), 24 * 60 * 60 * 1000];
  t.mock.timers.enable({ apis: ["Date"] });
  const old = openStore("old", storage);
  t.mock.timers.tick(2 * day);
  const recent = openStore("recent", storage);
  t.mock.timers.tick(89 * day);
  openStore("new", storage);
  assert.deepEqual([old.names(), recent.names()], [[], ["opened"]]);
});

test("a reset that another seat undoes leaves each mark its author and its undo", async (t) => {
  const server = new FakeServer();
  const [ann, bob] = [1, 2].map((seat) => openTab(t, server, new FakeStorage(), seat));
  ann.play.mark([[0, 0, "#"]]);
  await ann.sync.flush();
  await bob.sync.catchUp();
  bob.play.replace(BLANK_BOARD);
  bob.play.undo();
  assert.deepEqual([...bob.log.authors.values()], [1]);
  await bob.sync.flush();
  await ann.sync.catchUp();
  assert.deepEqual([...ann.log.authors.values()], [1]);
  ann.play.undo();
  assert.deepEqual(ann.play.marks, BLANK_BOARD);
  bob.play.redo();
  assert.deepEqual(bob.play.marks, BLANK_BOARD);
});
