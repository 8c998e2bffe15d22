// A nonogram's clues on the page: dimmed as the marks pin them down, ticked by hand, lit and warned of.

import { parts } from "../../state.js";
import { pinned, spells } from "./lines.js";

/** @typedef {{name: string, head: HTMLElement, indexes: number[], numbers: HTMLElement[], clue: string[], marks?: string, pins?: boolean[] | null}} Line */

/** @type {(line: Line, signs: string[]) => string[]} */
const marksOf = ({ indexes }, signs) => indexes.map((index) => signs[index]);

export class Clues {
  /**
   * @param {Board} board
   * @param {string[][]} clues Those of the rows, and then those of the columns.
   */
  constructor(board, clues) {
    this.board = board;
    /** @type {Line[]} */
    this.lines = [.../** @type {Map<string, number[]>} */ (board.lines)].map(([name, indexes], line) => {
      const head = board.clue(name);
      return { name: name[0].toUpperCase() + name.slice(1), head, indexes, numbers: parts(head, "b"), clue: clues[line] };
    });
    this.numbers = this.lines.flatMap((line) => line.numbers);
  }

  /** The row and the column of a cell. */
  through(/** @type {number} */ index) {
    const [row, column] = this.board.place(index);
    return [this.lines[row], this.lines[this.board.height + column]];
  }

  /** @type {(line: Line, signs: string[]) => boolean} */
  isSpelt(line, signs) {
    return spells(marksOf(line, signs), line.clue);
  }

  /**
   * Such as "Row 2, clue 1, 3. Marks: 2 filled, 3 unmarked."
   * @type {(line: Line) => string}
   */
  inWords(line) {
    const { board } = this;
    const runs = [...marksOf(line, board.signs).join("").matchAll(/(.)\1*/gu)].map(([run, sign]) => `${run.length / sign.length} ${board.wordsFor(sign)}`);
    return `${line.head.ariaLabel}${this.isSpelt(line, board.signs) ? ", finished" : ""}. Marks: ${runs.join(", ")}.`;
  }

  /**
   * `ticks` are places in `numbers`.
   * @type {(ticks: number[], warns: boolean) => void}
   */
  show(ticks, warns) {
    for (const line of this.lines) {
      const marks = marksOf(line, this.board.signs);
      if (marks.join("") !== line.marks) {
        Object.assign(line, { marks: marks.join(""), pins: pinned(marks, line.clue) });
        line.head.classList.toggle("satisfied", spells(marks, line.clue));
        line.numbers.forEach((number, block) => number.classList.toggle("pinned", Boolean(line.pins?.[block])));
      }
      const isBroken = warns && !line.pins;
      if (isBroken !== line.head.classList.contains("broken")) {
        line.head.classList.toggle("broken", isBroken);
        line.head.title = isBroken ? "Its marks cannot fit this clue" : "";
      }
    }
    const ticked = new Set(ticks);
    this.numbers.forEach((number, place) => number.classList.toggle("ticked", ticked.has(place)));
  }

  /** Light the two clues of a cell, which on a large board are a long way from it. -1 lights none. */
  aim(/** @type {number} */ index) {
    const aimed = index < 0 ? [] : this.through(index);
    for (const line of this.lines) line.head.classList.toggle("aimed", aimed.includes(line));
  }
}
