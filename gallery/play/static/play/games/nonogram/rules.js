// The rules of solver/nonogram/rules.py.

import { EMPTY, FILLED, OPEN, spells } from "./lines.js";

/** @type {Record<string, string>} */
export const MARKS = { fill: FILLED, cross: EMPTY, clear: OPEN };

export class Rules {
  /** @param {{width: number, row_clues: number[][], column_clues: number[][]}} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
  }

  /** @type {(view: View, move: Move) => View} */
  apply(view, [action, row, column]) {
    const index = row * this.puzzle.width + column;
    return view.slice(0, index) + MARKS[action] + view.slice(index + 1);
  }

  /**
   * Won once the filled cells spell every clue, whatever is crossed out. Never lost.
   * @type {(view: View) => Outcome}
   */
  outcome(view) {
    const { width, row_clues: rows, column_clues: columns } = this.puzzle;
    const isSpelt = rows.every((clue, row) => spells(view.slice(row * width, (row + 1) * width), clue))
      && columns.every((clue, column) => spells(rows.map((_, row) => view[row * width + column]).join(""), clue));
    return isSpelt ? "won" : "playing";
  }

  /** @param {View} view */
  completed(view) {
    return view.replaceAll(OPEN, EMPTY);
  }
}
