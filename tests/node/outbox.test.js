// Sessions and the outbox together: what is sent when, and what is never lost.

import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";

import { Device, MINE, settled, stateOf, win, WINNING } from "./world.js";

const FLAG = ["flag", 0, 1];
const WON = { outcome: "won", view: "1F10" };
const movesOf = (game) => game.moves.flatMap(({ moves }) => moves);
let device;

beforeEach(() => {
  mock.timers.enable({ apis: ["setTimeout", "Date"] });
  device = new Device();
});
afterEach(() => mock.timers.reset());

test("a short game is won at once, and costs one request however long it takes", async () => {
  const session = device.page().open();
  session.move([WINNING[0]]);
  mock.timers.tick(600_000);
  await settled();
  session.move([WINNING[1]]);
  assert.deepEqual([session.go.outcome, session.go.view, session.isConfirmed], ["won", "1F10", false]);
  await device.answer(WON);
  assert.deepEqual(device.requests.map(({ games }) => games[0].moves.map(({ at }) => at)), [[0, 600_000]]);
  assert.deepEqual([session.isConfirmed, device.stored.size], [true, 0]);
});

test("a date that is set back is told to the server, and a sleep is not", async (t) => {
  let steady = 0;
  t.mock.method(performance, "now", () => steady);
  const session = device.page().open();
  for (const [byDate, bySteady] of [[60_000, 0], [1000, 60_000]]) {
    session.move([WINNING[0]]);
    mock.timers.tick(byDate);
    steady += bySteady;
    session.move([WINNING[1]]);
    await device.answer(WON);
    session.restart();
  }
  assert.deepEqual(device.requests.map(({ games }) => games[0].jumped), [undefined, true]);
});

test("a long game is saved every few seconds, and only its new moves are sent", async () => {
  const session = device.page().open(stateOf({}, 40));
  for (const column of [10, 11]) session.move([["flag", 0, column]]);
  assert.equal(await device.request(), undefined);
  mock.timers.tick(4000);
  await device.request();
  session.move([["flag", 0, 12]]);
  await device.answer();
  assert.deepEqual([device.requests.length, session.go.view.match(/F/g).length], [1, 3]);
  mock.timers.tick(4000);
  const [game] = (await device.request()).games;
  assert.deepEqual([game.first, movesOf(game)], [2, [["flag", 0, 12]]]);
});

test("a loss and the next try need no server, and arrive in order as two goes", async () => {
  const session = device.page().open();
  session.move([MINE, ...WINNING]);
  await device.fail();
  mock.timers.tick(100);
  session.restart();
  win(session);
  const { games } = await device.request();
  assert.deepEqual(games.map(movesOf), [[MINE], WINNING]);
  assert.notEqual(games[0].id, games[1].id);
});

test("wins that waited are delivered by a later page, twenty at a time, with their ages", async () => {
  const { open } = device.page();
  for (let number = 0; number < 25; number++) {
    win(open(stateOf({ subject: `row/${number}` }))).leave();
    await settled();
    mock.timers.tick(1000);
  }
  device.requests = [];
  const delivered = device.page().outbox.deliver();
  await device.answer(WON);
  await device.answer(WON);
  assert.deepEqual(device.requests.map(({ games }) => [games.length, games[0].ago]), [[20, 25_000], [5, 5000]]);
  assert.deepEqual([await delivered, device.reported.length, device.stored.size], [true, 25, 0]);
});

test("a game that is finished while a conflict is on its way is sent again whole", async () => {
  const { outbox, open } = device.page();
  const session = open();
  session.move([FLAG]);
  outbox.deliver();
  await device.request();
  win(session);
  await device.answer({ id: "other", count: 7 }, 409);
  assert.deepEqual([session.go.outcome, movesOf((await device.request()).games[0])], ["won", [FLAG, ...WINNING]]);
});

test("an unfinished game that the server turns away catches up", async () => {
  const { outbox, open } = device.page();
  const session = open();
  session.move([FLAG]);
  outbox.deliver();
  await device.answer({ id: "other", count: 7, view: "1H1H" }, 409);
  assert.deepEqual([session.go.id, session.go.view, outbox.due], ["other", "1H1H", []]);
});

test("a second tab that takes up a game cannot overwrite the first tab's win", async () => {
  const first = device.page().open();
  first.move([FLAG]);
  const second = device.page().open();
  win(first);
  second.move([["flag", 0, 3]]);
  assert.equal(second.go.view, "1FHF");
  assert.deepEqual(device.page().outbox.due.map(({ outcome }) => outcome).sort(), ["playing", "won"]);
});

test("a board that was served before its last moves opens as it was left", async () => {
  const session = device.page().open();
  session.move([FLAG]);
  session.leave();
  await device.answer({ view: "1FHH" });
  assert.equal(device.page().open().go.view, "1FHH");
  assert.equal(device.page().open(stateOf({ id: session.go.id, count: 2, view: "1F1H" })).go.view, "1F1H");
});

test("an account's games are neither sent for, nor shown to, anyone else", async () => {
  device.page("ada").open().move([FLAG]);
  for (const other of ["", "bob"]) {
    const { outbox, open } = device.page(other);
    assert.deepEqual([await outbox.deliver(), device.requests, open().go.view], [true, [], "1HHH"]);
  }
  device.page("ada").outbox.deliver();
  assert.deepEqual(movesOf((await device.request()).games[0]), [FLAG]);
});

test("a guest's games go to the account that the guest signs in to", async () => {
  device.page().open().move([FLAG]);
  device.page("ada").outbox.deliver();
  const { account, games } = await device.request();
  assert.deepEqual([account, games.length], ["ada", 1]);
});

test("a game that breaks the server holds up no other", async () => {
  const { open } = device.page();
  for (const subject of ["row/bad", "row/good"]) win(open(stateOf({ subject }))).leave();
  await device.fail(500);
  mock.timers.tick(10_000);
  assert.deepEqual((await device.request()).games.map(({ subject }) => subject), ["row/good"]);
});

test("a closed game sends each move at once, and waits to be told how it ends", async () => {
  const closed = { id: "dealt", isOpen: false, puzzle: { width: 4, height: 1, mines: 1 } };
  const session = device.page().open(stateOf(closed));
  session.move([MINE]);
  assert.deepEqual([session.go.view, session.go.outcome], ["1PHH", "playing"]);
  await device.answer({ ...closed, view: "1XHH", outcome: "lost" });
  assert.deepEqual([session.go.view, session.go.outcome], ["1XHH", "lost"]);
});

test("moves that the last release left are delivered to their attempt", async () => {
  const gestures = [{ moves: [FLAG], at: 900 }];
  const left = { subject: "row/1", ordinal: "1", url: "/attempts/abc/moves/", shown: null, first: 3, gestures, isDue: true };
  device.memory.keep("outbox:row/1:x", { ...left, clock: { reading: 900, isRunning: true, isPaused: false, date: 0 } });
  const { outbox } = device.page();
  outbox.adoptOlder();
  outbox.deliver();
  const [{ id, subject, first, moves }] = (await device.request()).games;
  assert.deepEqual([id, subject, first, moves, device.memory.keys("outbox:")], ["abc", "row/1", 3, gestures, []]);
});
