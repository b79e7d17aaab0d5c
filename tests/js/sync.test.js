import assert from "node:assert/strict";
import test from "node:test";
import { ApiError } from "../../frontend/static/js/lib/api.js";
import { FakeServer, FakeStorage, openTab } from "./fakes.js";

function failing(status, code = "error", when = "before", retryAfter = null) {
  return (moment) => {
    if (moment === when) throw new ApiError(status, { code }, retryAfter);
  };
}

const nextTurn = () => new Promise(setImmediate);

test("quick moves go out together, at most two hundred to a request", async (t) => {
  const server = new FakeServer();
  const { log, sync } = openTab(t, server);
  for (let count = 0; count < 250; count++) log.add([[0, 0, count % 2 ? "#" : "o"]]);
  await sync.flush();
  assert.deepEqual([server.requests, server.moves.length, server.marks[0]], [2, 250, "#.."]);
});

/** A tab on a mocked clock, and a function that lets time pass. */
function timedTab(t, server, storage, seat) {
  t.mock.timers.enable({ apis: ["setTimeout", "Date"], now: 1000 });
  t.mock.method(performance, "now", () => Date.now());
  async function pass(ms) {
    for (let left = ms; left > 0; left -= 100) {
      t.mock.timers.tick(100);
      await nextTurn();
    }
  }
  return { ...openTab(t, server, storage, seat), pass };
}

test("solo moves wait five seconds, keep their ages, and leave the tab silent", async (t) => {
  const [server, ages] = [new FakeServer(), []];
  const { log, sync, pass } = timedTab(t, server);
  server.fault = (moment, moves) => moment === "after" && ages.push(moves.map((m) => m.age_ms));
  for (const col of [0, 1, 2]) {
    log.add([[0, col, "#"]]);
    sync.schedule();
    await pass(1500);
  }
  assert.equal(server.requests, 0);
  await pass(61_000);
  assert.deepEqual([server.requests, ages], [1, [[5000, 3500, 2000]]]);
});

test("a solo batch that was sent early costs no later request", async (t) => {
  const server = new FakeServer();
  const { log, sync, pass } = timedTab(t, server);
  log.add([[0, 0, "#"]]);
  sync.schedule();
  await sync.flush();
  await pass(60_000);
  assert.equal(server.requests, 1);
});

test("a solo move made during a save waits for the next batch", async (t) => {
  const server = new FakeServer();
  const { log, sync, pass } = timedTab(t, server);
  server.fault = () => log.pending.length === 1 && !server.moves.length && log.add([[0, 1, "#"]]);
  log.add([[0, 0, "#"]]);
  sync.schedule();
  await pass(9000);
  assert.equal(server.marks[0], "#..");
  await pass(1000);
  assert.equal(server.marks[0], "##.");
});

test("a solo move that the browser cannot store is sent without waiting", async (t) => {
  const server = new FakeServer();
  const { log, sync, pass } = timedTab(t, server, Object.assign(new FakeStorage(), { full: true }));
  log.add([[0, 0, "#"]]);
  sync.schedule();
  await pass(200);
  assert.equal(server.marks[0], "#..");
});

test("a live game with no socket sends at once and polls", async (t) => {
  const server = new FakeServer();
  const { log, sync, pass } = timedTab(t, server, undefined, 1);
  log.add([[0, 0, "#"]]);
  sync.schedule();
  await pass(200);
  server.store([{ id: "theirs", cells: [[0, 1, "o"]] }], 2);
  await pass(5000);
  assert.equal(log.marks[0], "#o.");
});

for (const status of [0, 403, 404, 429, 500, 503]) {
  test(`moves outlast a failure with status ${status} and a reload`, async (t) => {
    const [server, storage] = [new FakeServer(), new FakeStorage()];
    const first = openTab(t, server, storage);
    server.fault = failing(status);
    first.play.mark([[0, 0, "#"]]);
    await first.sync.flush();
    assert.equal(first.sync.failure.status, status);

    const reloaded = openTab(t, server, storage);
    assert.equal(reloaded.play.marks[0], "#..");
    server.fault = () => {};
    await reloaded.sync.flush();
    assert.deepEqual([server.marks[0], reloaded.store.names()], ["#..", ["history", "saved"]]);
  });
}

test("a move whose answer was lost is applied once", async (t) => {
  const server = new FakeServer();
  const { play, sync } = openTab(t, server);
  server.fault = failing(0, "offline", "after");
  play.mark([[0, 0, "#"]]);
  await sync.flush();
  server.fault = () => {};
  server.store([{ id: "later", cells: [[0, 0, "o"]] }]);
  await sync.flush();
  assert.deepEqual([server.moves.length, play.marks[0]], [2, "o.."]);
});

test("a retry waits for as long as the server asks, whatever is played meanwhile", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const server = new FakeServer();
  const { play, sync } = openTab(t, server);
  server.fault = failing(429, "throttled", "before", 30);
  play.mark([[0, 0, "#"]]);
  await sync.flush();
  server.fault = () => {};
  play.mark([[0, 1, "#"]]);
  sync.schedule();
  sync.expectMoves();
  t.mock.timers.tick(29_000);
  await nextTurn();
  assert.equal(server.requests, 1);
  t.mock.timers.tick(1000);
  await nextTurn();
  assert.deepEqual([server.marks[0], sync.failure], ["##.", null]);
});

test("a move that the server rejects is dropped alone", async (t) => {
  const server = new FakeServer();
  const { play, sync } = openTab(t, server);
  server.fault = (_, moves) => {
    if (moves.some(({ cells }) => cells[0][2] === "x")) throw new ApiError(400, {});
  };
  for (const [col, mark] of [..."#xo"].entries()) play.mark([[0, col, mark]]);
  await sync.flush();
  assert.deepEqual([server.marks[0], play.marks[0]], ["#.o", "#.o"]);
});

test("a closed board ends the queue and says so", async (t) => {
  const server = new FakeServer();
  const tab = openTab(t, server);
  server.fault = failing(409, "board_closed");
  tab.play.mark([[0, 0, "#"]]);
  await tab.sync.flush();
  assert.deepEqual([tab.closed, tab.log.pending], [true, []]);
});

test("an older snapshot replaces nothing", (t) => {
  const { log } = openTab(t, new FakeServer());
  log.confirm({ seq: 2, marks: ["##.", "...", "..."] });
  log.confirm({ seq: 1, marks: ["#..", "...", "..."] });
  assert.equal(log.marks[0], "##.");
});

test("a gap in pushed moves is noticed and filled, page by page", async (t) => {
  const server = new FakeServer();
  const { log, sync } = openTab(t, server, undefined, 1);
  for (let id = 0; id < 120; id++) server.store([{ id, cells: [[0, id % 3, "#"]] }], 2 + (id % 3));
  log.receive([server.moves[0], server.moves[0], server.moves[2]]);
  assert.deepEqual([log.marks[0], log.behind], ["#..", true]);
  await sync.flush();
  assert.deepEqual(
    [log.marks[0], log.behind, [...log.authors.values()]],
    ["###", false, [2, 3, 4]],
  );
});

test("a transport carries moves, and HTTP takes over when it fails", async (t) => {
  const server = new FakeServer();
  const { play, log, sync } = openTab(t, server, undefined, 1);
  sync.transport = {
    async send(moves) {
      server.store(moves, 1);
      log.receive(server.moves);
      return { seq: server.moves.length };
    },
  };
  play.mark([[0, 0, "#"]]);
  await sync.flush();
  assert.equal(server.requests, 0);
  sync.transport = { send: () => Promise.reject(new Error("closed")) };
  play.mark([[0, 1, "#"]]);
  await sync.flush();
  assert.deepEqual([server.marks[0], log.pending], ["##.", []]);
});

test("tabs and devices end alike through random edits, faults and reloads", async (t) => {
  for (let seed = 1; seed <= 30; seed++) {
    let state = seed;
    const roll = (sides) => {
      state = (state * 48271) % 2147483647;
      return state % sides;
    };
    const [server, shared] = [new FakeServer(), new FakeStorage()];
    const storages = [shared, shared, new FakeStorage()];
    const tabs = storages.map((storage) => openTab(t, server, storage));
    const made = new Set();
    server.fault = (moment) => roll(3) === 0 && failing(0, "offline", moment)(moment);
    for (let turn = 0; turn < 80; turn++) {
      const [at, action] = [roll(3), roll(8)];
      if (action < 4) made.add(tabs[at].log.add([[roll(3), roll(3), ".o#"[roll(3)]]]));
      else if (action < 7) await tabs[at].sync.catchUp();
      else tabs[at] = openTab(t, server, storages[at]);
    }
    server.fault = () => {};
    for (const { sync } of [...tabs, ...tabs]) await sync.catchUp();
    assert.deepEqual(new Set(server.moves.map(({ id }) => id)), made);
    for (const { log } of tabs) assert.deepEqual(log.marks, server.marks);
  }
});
