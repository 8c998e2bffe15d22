// A Minesweeper board in words, for a player who does not see it.

import { changedCells, counted, marked } from "../../narrator.js";
import { COVERED, EXPLODED, FLAG, isNumber } from "./rules.js";

const MOST_NUMBERS = 8;

/** @type {(mines: number, view: View) => string} */
function minesLeft(mines, view) {
  const left = mines - (view.split(FLAG).length - 1);
  return left < 0 ? `${counted(-left, "flag")} too many.` : `${counted(left, "mine")} left.`;
}

/** @type {(board: Board, mines: number, before: View, after: View) => News} */
export function newsOf(board, mines, before, after) {
  const changed = changedCells(before, after);
  const showing = (/** @type {string[]} */ ...signs) => changed.filter((index) => signs.includes(after[index]));
  const opened = changed.filter((index) => isNumber(after[index]));
  const numbers = opened.length > 1 ? opened.filter((index) => after[index] !== "0") : opened;
  const told = numbers.slice(0, MOST_NUMBERS).map((index) => `${board.names[index]} is ${board.legend[after[index]]}`);
  if (numbers.length > MOST_NUMBERS) told.push(`and ${counted(numbers.length - MOST_NUMBERS, "more number")}`);
  const flags = showing(FLAG, COVERED);
  const sentences = [
    ...(opened.length > 1 ? [`${opened.length} cells opened.`] : []),
    ...(told.length ? [`${told.join(", ")}.`] : []),
    ...showing(EXPLODED).map((index) => `${board.names[index]} is a mine.`),
    ...marked(board, flags, after),
    ...(flags.length ? [minesLeft(mines, after)] : []),
  ];
  return { sentences, effect: opened.length > MOST_NUMBERS ? "progress" : opened.length ? "move" : flags.length ? "note" : undefined };
}

/** @type {(board: Board, mines: number, index: number, around: number[]) => string[]} */
export function surroundings({ names, legend, view }, mines, index, around) {
  const named = (/** @type {number} */ one) => `${names[one]} ${legend[view[one]]}`;
  return [`${named(index)}.`, `Around it: ${around.filter((near) => near !== index).map(named).join(", ")}.`, minesLeft(mines, view)];
}
