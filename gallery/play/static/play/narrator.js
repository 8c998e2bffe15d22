// What a game says to a screen reader.

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(before: View, after: View) => number[]} */
export function changedCells(before, after) {
  const earlier = [...before];
  return [...after].flatMap((sign, index) => (sign === earlier[index] ? [] : [index]));
}

const MOST_NAMED = 3;
const MOST_LINES = 4;

/**
 * Such as "B2 filled." or "5 cells filled, from B2 to F2.", in the words of the board's legend.
 * @type {(board: Board, indexes: number[], view: View) => string[]}
 */
export function marked(board, indexes, view) {
  const signs = [...view];
  return [...new Set(indexes.map((index) => signs[index]))].map((sign) => {
    const [cells, words] = [indexes.filter((index) => signs[index] === sign).map((index) => board.names[index]), board.wordsFor(sign)];
    return cells.length > MOST_NAMED ? `${cells.length} cells ${words}, from ${cells[0]} to ${cells.at(-1)}.` : `${cells.join(", ")} ${words}.`;
  });
}

export class Narrator {
  /** It lies within the game, since all that is outside an open dialog is silent. @param {HTMLElement} root */
  constructor(root) {
    this.log = root.appendChild(Object.assign(document.createElement("div"), { className: "unseen narrator", role: "log", ariaLabel: "What happened" }));
    this.log.setAttribute("aria-live", "polite");
  }

  /** Each line is a new element, so the same words are read again when they are asked for twice. @param {string[]} sentences */
  say(sentences) {
    if (!sentences.length) return;
    this.log.append(Object.assign(document.createElement("p"), { textContent: sentences.join(" ") }));
    if (this.log.childElementCount > MOST_LINES) this.log.firstElementChild?.remove();
  }
}
