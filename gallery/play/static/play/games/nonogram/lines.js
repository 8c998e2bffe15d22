// What one line's own marks say about its clue. A line is a string of marks, and a clue its blocks' lengths.

export const [FILLED, EMPTY, OPEN] = ["#", "x", "?"];

/**
 * Whether the filled cells are just the clue's blocks.
 * @type {(line: string, clue: number[]) => boolean}
 */
export function spells(line, clue) {
  return String((line.match(/#+/g) ?? []).map((block) => block.length)) === String(clue);
}

/**
 * fits[count][end] says whether the first `count` blocks can make up the line before `end`.
 * @type {(line: string, clue: number[]) => boolean[][]}
 */
function fitting(line, clue) {
  /** @type {boolean[][]} */
  const fits = [];
  for (let count = 0; count <= clue.length; count++) {
    fits.push([count === 0]);
    for (let end = 1; end <= line.length; end++) {
      const start = end - 1 - clue[count - 1];
      const closesBlock = count > 0 && start >= 0 && fits[count - 1][start] && !line.slice(start, end - 1).includes(EMPTY);
      fits[count].push(line[end - 1] !== FILLED && (fits[count][end - 1] || closesBlock));
    }
  }
  return fits;
}

/**
 * For each block, whether the marks pin it down: it has one place, and is filled in there.
 * Null if the clue cannot fit the marks at all.
 * @type {(line: string, clue: number[]) => boolean[] | null}
 */
export function pinned(line, clue) {
  // Each block is taken with the gap that follows it, so the line gets one more cell at its end.
  const before = fitting(line + EMPTY, clue);
  if (!before[clue.length][line.length + 1]) return null;
  const after = fitting([...line].reverse().join("") + EMPTY, clue.toReversed());
  return clue.map((length, block) => {
    const places = [];
    for (let start = 0; start + length <= line.length; start++) {
      if (!before[block][start] || !after[clue.length - 1 - block][line.length - start - length]) continue;
      const cells = line.slice(start, start + length);
      if (!cells.includes(EMPTY)) places.push(cells);
    }
    return places.length === 1 && !places[0].includes(OPEN);
  });
}
