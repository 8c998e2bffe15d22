// What a line's marks say of its clue, against trying every way to fill the line.

import assert from "node:assert/strict";
import { test } from "node:test";

import { pinned, spells } from "../../gallery/play/static/play/games/nonogram/lines.js";

const LENGTH = 6;

const everyLine = (signs, length = LENGTH) => (length ? everyLine(signs, length - 1).flatMap((line) => [...signs].map((sign) => line + sign)) : [""]);
const blocksOf = (line) => [...line.matchAll(/#+/g)].map((block) => ({ start: block.index, length: block[0].length }));
const clueOf = (line) => blocksOf(line).map(({ length }) => length);

test("a line spells only its own clue, whatever is crossed out", () => {
  assert.ok(spells("##?#x", [2, 1]) && spells("?x?", []));
  assert.ok(!spells("##?#x", [1, 2]) && !spells("###", [2, 1]) && !spells("#".repeat(11), [1, 1]));
});

test("a block is pinned when it has one place and is filled in there", () => {
  const fillings = everyLine("#x");
  for (const clue of new Map(fillings.map((line) => [String(clueOf(line)), clueOf(line)])).values()) {
    const placements = fillings.filter((line) => String(clueOf(line)) === String(clue));
    for (const marks of everyLine("#x?")) {
      const fitting = placements.filter((line) => [...marks].every((mark, index) => mark === "?" || mark === line[index]));
      const expected = clue.map((length, block) => {
        const [start, ...others] = new Set(fitting.map((line) => blocksOf(line)[block].start));
        return !others.length && marks.startsWith("#".repeat(length), start);
      });
      assert.deepEqual(pinned(marks, clue), fitting.length ? expected : null, `${marks} ${clue}`);
    }
  }
});
