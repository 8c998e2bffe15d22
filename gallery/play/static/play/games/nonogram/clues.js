// A nonogram's clues on the page: dimmed as the marks pin them down, ticked by hand, lit and warned of.

import { parts } from "../../state.js";
import { pinned, spells } from "./lines.js";

/** @typedef {{name: string, head: HTMLElement, indexes: number[], numbers: HTMLElement[], clue: number[], marks?: string, pins?: boolean[] | null}} Line */

/** @type {(line: Line, view: View) => string} */
const marksOf = ({ indexes }, view) => indexes.map((index) => view[index]).join("");

export class Clues {
  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    /** @type {Line[]} */
    this.lines = [.../** @type {Map<string, number[]>} */ (board.lines)].map(([name, indexes]) => {
      const head = board.clue(name);
      const numbers = parts(head, "b");
      return { name: name[0].toUpperCase() + name.slice(1), head, indexes, numbers, clue: numbers.map((number) => Number(number.textContent)).filter(Boolean) };
    });
    this.numbers = this.lines.flatMap((line) => line.numbers);
  }

  /** The row and the column of a cell. */
  through(/** @type {number} */ index) {
    const [row, column] = this.board.place(index);
    return [this.lines[row], this.lines[this.board.height + column]];
  }

  /** @type {(line: Line, view: View) => boolean} */
  isSpelt(line, view) {
    return spells(marksOf(line, view), line.clue);
  }

  /**
   * Such as "Row 2, clue 1, 3. Marks: 2 filled, 3 unmarked."
   * @type {(line: Line, view: View) => string}
   */
  inWords(line, view) {
    const runs = (marksOf(line, view).match(/(.)\1*/g) ?? []).map((run) => `${run.length} ${this.board.legend[run[0]]}`);
    return `${line.head.ariaLabel}${this.isSpelt(line, view) ? ", finished" : ""}. Marks: ${runs.join(", ")}.`;
  }

  /**
   * `ticks` are places in `numbers`.
   * @type {(view: View, ticks: number[], warns: boolean) => void}
   */
  show(view, ticks, warns) {
    for (const line of this.lines) {
      const marks = marksOf(line, view);
      if (marks !== line.marks) {
        Object.assign(line, { marks, pins: pinned(marks, line.clue) });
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
