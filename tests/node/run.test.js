// A run against a stand-in wall of numbered puzzles.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Run, wayOf } from "../../gallery/play/static/play/offline/run.js";

const sheet = (number, drifts = false) => ({ subject: `${number}`, next: `/next/?after=${number}`, drifts });

/** Fill a run as the stock does, and return how many requests that took. */
function fill(run, { last = Infinity, drifts = false } = {}) {
  let requests = 0;
  for (let goesOn = true; goesOn && run.wanted; requests++) {
    const after = Number(run.end.split("=")[1]);
    goesOn = run.extend(Array.from({ length: Math.min(run.wanted, last - after) }, (_, place) => sheet(after + place + 1, drifts)));
  }
  return requests;
}

const played = (size) => Object.assign(new Run(sheet(0).next), { size, playedAt: 1 });

for (const size of [0, 42]) {
  test(`a run of size ${size} always has the next puzzle, for a request in ten`, () => {
    const run = played(size);
    let requests = fill(run);
    for (let number = 1; number <= 100; number++) {
      assert.equal(run.sheets[0].subject, `${number}`);
      run.arrive(sheet(number));
      requests += fill(run);
      assert.ok(run.linked >= 3 && run.sheets.length > Math.min(30, size));
      run.remove(`${number}`);
    }
    assert.ok(requests <= 12, `${requests} requests`);
  });
}

test("a jump along the wall fetches what follows from there, and keeps the stock behind it", () => {
  const run = played(42);
  fill(run);
  run.arrive(sheet(500));
  assert.deepEqual([fill(run), run.sheets[0].subject, run.sheets.length], [1, "501", 52]);
});

test("a short wall is not asked again at each puzzle", () => {
  const run = played(42);
  fill(run, { last: 5 });
  run.arrive(sheet(1));
  assert.equal(fill(run, { last: 5 }), 0);
});

test("a way that drifts is asked afresh after a few puzzles", () => {
  const run = played(42);
  fill(run, { drifts: true });
  assert.deepEqual([run.sheets.length, run.linked], [42, 4]);
  run.arrive(sheet(3));
  assert.equal(run.wanted, 4);
});

test("a way is the same from every place, and differs by its filters", () => {
  assert.equal(wayOf("/next/?grade=hard&after=7&sort=x"), wayOf("/next/?sort=x&grade=hard"));
  assert.notEqual(wayOf("/next/?grade=hard"), wayOf("/next/"));
});
