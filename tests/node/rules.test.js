// The page's rules are held to Python's, move by move.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { Rules as InColour } from "../../gallery/play/static/play/games/colour-nonogram/rules.js";
import { Rules as Minesweeper } from "../../gallery/play/static/play/games/minesweeper/rules.js";
import { Rules as Nonogram } from "../../gallery/play/static/play/games/nonogram/rules.js";

const games = JSON.parse(execFileSync("python", ["-m", "tests.node.random_games"], { maxBuffer: 1 << 26 }));

for (const [kind, Rules, ends] of [["minesweeper", Minesweeper, ["won", "lost"]], ["nonogram", Nonogram, ["won"]], ["colour-nonogram", InColour, ["won"]]]) {
  test(`${kind}: every move gives Python's view and outcome`, () => {
    const own = games.filter((game) => game.kind === kind);
    for (const { puzzle, start, steps } of own) {
      const rules = new Rules(puzzle, "");
      steps.reduce((before, { move, view, outcome }) => {
        assert.deepEqual([rules.apply(before, move), rules.outcome(view)], [view, outcome], JSON.stringify({ puzzle, before, move }));
        return view;
      }, start);
    }
    for (const end of ends) assert.ok(own.filter(({ steps }) => steps.at(-1)?.outcome === end).length > 30, `few games are ${end}`);
  });
}

test("any mark in colour can be turned into any other, as undoing needs", () => {
  const rules = new InColour({ colours: ["red", "green", "blue"], row_clues: [], column_clues: [] });
  const marks = Array.from({ length: 15 }, (_, values) => rules.markFor(values + 1));
  for (const before of marks) {
    for (const after of marks) assert.equal(rules.between(before, after).reduce((mark, action) => rules.marked(mark, action), before), after);
  }
});

test("a closed minefield shows only what is true, and awaits the rest", () => {
  let awaited = 0;
  for (const { told, start, steps } of games.filter(({ kind }) => kind === "minesweeper")) {
    steps.reduce((before, { move, ahead, view }) => {
      const shown = new Minesweeper(told, ahead).apply(before, move);
      if (shown.includes("P")) awaited++;
      else assert.equal(shown, view);
      [...shown].forEach((cell, index) => assert.ok([before[index], view[index], "P"].includes(cell)));
      return view;
    }, start);
  }
  assert.ok(awaited > 30);
});
