// The rules of solver/nonogram/rules.py. Those in colour extend them.

import { EMPTY, FILLED, isOpen, OPEN, spells } from "./lines.js";

/** @type {Record<string, string>} */
const MARKS = { fill: FILLED, cross: EMPTY, clear: OPEN };

export class Rules {
  /** @param {{width: number, height: number, row_clues: any[][], column_clues: any[][]}} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    /** Those of the rows, and then those of the columns. */
    this.clues = [...puzzle.row_clues, ...puzzle.column_clues].map((clue) => clue.map((block) => this.painted(block)));
  }

  /** A block of the record, as the cells that it covers show it. @type {(block: any) => string} */
  painted(length) {
    return FILLED.repeat(length);
  }

  /** What an action makes of a cell's mark. @type {(mark: string, action: string) => string} */
  marked(mark, action) {
    return MARKS[action] ?? mark;
  }

  /** The actions that turn one mark into another. @type {(before: string, after: string) => string[]} */
  between(before, after) {
    return Object.keys(MARKS).filter((action) => this.marked(before, action) === after);
  }

  /** @type {(view: View, move: Move) => View} */
  apply(view, [action, row, column]) {
    let start = row * this.puzzle.width + column;
    // Each note before the cell takes one more unit of the string.
    for (const { index } of view.matchAll(/[\ud800-\udbff]/g)) {
      if (index >= start) break;
      start++;
    }
    const [mark] = view.slice(start, start + 2);
    return view.slice(0, start) + this.marked(mark, action) + view.slice(start + mark.length);
  }

  /**
   * Won once the painted cells spell every clue, whatever is crossed out or noted. Never lost.
   * @type {(view: View) => Outcome}
   */
  outcome(view) {
    const [{ width, height }, marks] = [this.puzzle, [...view]];
    const lineAt = (/** @type {number} */ line) => (line < height ? marks.slice(line * width, (line + 1) * width) : marks.filter((_, index) => index % width === line - height));
    return this.clues.every((clue, line) => spells(lineAt(line), clue)) ? "won" : "playing";
  }

  /** @param {View} view */
  completed(view) {
    return [...view].map((mark) => (isOpen(mark) ? EMPTY : mark)).join("");
  }
}
