// What a line's marks say of its clue, against trying every way to fill the line.

import assert from "node:assert/strict";
import { test } from "node:test";

import { pinned, spells } from "../../gallery/play/static/play/games/nonogram/lines.js";

const [NOT_EMPTY, NOT_A] = [1, 2].map((set) => String.fromCodePoint(0xf0000 + set));
const ALLOWED = { "?": "#abx", [NOT_EMPTY]: "ab", [NOT_A]: "bx" };

const everyLine = (signs, length) => (length ? everyLine(signs, length - 1).flatMap((line) => [...signs].map((sign) => line + sign)) : [""]);
const blocksOf = (line) => [...line.matchAll(/([^x])\1*/g)];
const clueOf = (line) => blocksOf(line).map(([block]) => block);

test("a line spells only its own clue, whatever is crossed out or noted", () => {
  assert.ok(spells([..."##?#x"], ["##", "#"]) && spells([..."?x?"], []) && spells([..."aab", NOT_EMPTY, "b"], ["aa", "b", "b"]));
  assert.ok(!spells([..."##?#x"], ["#", "##"]) && !spells([..."###"], ["##", "#"]) && !spells([..."aab"], ["bb", "a"]));
});

for (const [name, values, others, length] of [["black and white", "#x", "?", 6], ["colour", "abx", `?${NOT_EMPTY}${NOT_A}`, 4]]) {
  test(`in ${name}, a block is pinned when it has one place and is painted there`, () => {
    const fillings = everyLine(values, length);
    for (const clue of new Map(fillings.map((line) => [String(clueOf(line)), clueOf(line)])).values()) {
      const placements = fillings.filter((line) => String(clueOf(line)) === String(clue));
      for (const marks of everyLine(values + others, length).map((line) => [...line])) {
        const fitting = placements.filter((line) => marks.every((mark, index) => (ALLOWED[mark] ?? mark).includes(line[index])));
        const expected = clue.map((block, place) => {
          const [start, ...rivals] = new Set(fitting.map((line) => blocksOf(line)[place].index));
          return !rivals.length && marks.slice(start).join("").startsWith(block);
        });
        assert.deepEqual(pinned(marks, clue), fitting.length ? expected : null, `${marks} ${clue}`);
      }
    }
  });
}
