// What one line's own marks say about its clue. A line is a list of marks, and a clue a list of
// its blocks as they are painted, such as "###" or "bb".

import { noteIn, SIGNS } from "../../signs.js";

export const [FILLED, EMPTY, OPEN] = ["#", "x", "?"];

/** Whether a mark leaves its cell undecided, as a note does. */
export const isOpen = (/** @type {string} */ mark) => mark === OPEN || noteIn(mark) > 0;

/** @type {(mark: string, sign: string) => boolean} */
const allows = (mark, sign) => mark === sign || (isOpen(mark) && !((noteIn(mark) >> SIGNS.indexOf(sign)) & 1));

/** @type {(line: string[], start: number, signs: string) => boolean} */
function takes(line, start, signs) {
  for (let at = 0; at < signs.length; at++) if (!allows(line[start + at], signs[at])) return false;
  return true;
}

/**
 * Whether the painted cells are just the clue's blocks.
 * @type {(line: string[], clue: string[]) => boolean}
 */
export function spells(line, clue) {
  return String(line.join("").match(/([#a-p])\1*/g) ?? []) === String(clue);
}

/**
 * fits[count][end] says whether the first `count` blocks can make up the line before `end`, with
 * the gap that the next one needs if it has the same colour.
 * @type {(line: string[], clue: string[]) => boolean[][]}
 */
function fitting(line, clue) {
  /** @type {boolean[][]} */
  const fits = [];
  for (const [count, block] of ["", ...clue].entries()) {
    const signs = count && clue[count]?.[0] === block[0] ? block + EMPTY : block;
    fits.push([count === 0]);
    for (let end = 1; end <= line.length; end++) {
      const start = end - signs.length;
      const closesBlock = count > 0 && start >= 0 && fits[count - 1][start] && takes(line, start, signs);
      fits[count].push(closesBlock || (fits[count][end - 1] && allows(line[end - 1], EMPTY)));
    }
  }
  return fits;
}

/**
 * For each block, whether the marks pin it down: it has one place, and is painted there.
 * Null if the clue cannot fit the marks at all.
 * @type {(line: string[], clue: string[]) => boolean[] | null}
 */
export function pinned(line, clue) {
  const before = fitting(line, clue);
  if (!before[clue.length][line.length]) return null;
  const after = fitting(line.toReversed(), clue.toReversed());
  return clue.map((block, place) => {
    const starts = [...line.keys()].filter((start) => before[place][start] && after[clue.length - 1 - place][line.length - start - block.length] && takes(line, start, block));
    return starts.length === 1 && !line.slice(starts[0], starts[0] + block.length).some(isOpen);
  });
}
