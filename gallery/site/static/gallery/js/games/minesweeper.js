// Minesweeper's input. What the server has told ahead is painted at once; other cells wait, pressed.

import { Gestures, LEFT, MIDDLE, RIGHT } from "../play/gestures.js";

const [COVERED, FLAG] = ["H", "F"];
const BOTH_BUTTONS = 3;

const isNumber = (cell) => /\d/.test(cell ?? "");

/** Set the counter, if the board has one, to its mines less its flags. */
export function showMinesLeft({ root, view }) {
  const counter = root.querySelector("[data-mines]");
  if (counter) counter.value = counter.dataset.mines - (view.split(FLAG).length - 1);
}

export default class Minesweeper {
  leastCell = 16;
  #awaited = new Set(); // Cells that have been revealed, of which only the server knows the number.
  #press = null;
  #chording = false;
  #spent = false; // Whether the mouse has made its move, so that letting go must not.

  constructor(play) {
    this.play = play;
    this.board = play.board;
    this.mines = Number(play.querySelector("[data-mines]").dataset.mines);
    this.gestures = new Gestures(play, this);
  }

  /** The rules of solver/minesweeper/rules.py, as far as the page has been told the numbers. */
  foresee(view, moves) {
    const cells = [...view];
    const { ahead = "" } = this.play.courier.state;
    this.#awaited.clear();
    for (const [action, ...place] of moves) {
      const index = this.board.index(...place);
      if (action === "flag" && cells[index] === COVERED) cells[index] = FLAG;
      if (action === "unflag" && cells[index] === FLAG) cells[index] = COVERED;
      const targets = action === "chord" ? this.#chorded(cells, index) : action === "reveal" && cells[index] === COVERED ? [index] : [];
      while (targets.length) {
        const target = targets.pop();
        if (isNumber(cells[target])) continue;
        if (!isNumber(ahead[target])) this.#awaited.add(target);
        else cells[target] = ahead[target];
        if (ahead[target] === "0") targets.push(...this.#around(target));
      }
    }
    return cells.join("");
  }

  isFinished(view) {
    return view.replace(/\d/g, "").length === this.mines;
  }

  painted() {
    const { board } = this;
    const { index = -1, isHeld } = this.#press ?? {};
    const flagging = isHeld ? !this.#holdReveals : this.play.dataset.tool === "flag";
    const isIdle = index < 0 || this.#spent || (isHeld && flagging);
    const pushed = isIdle ? [] : this.#chording || isNumber(board.view[index]) ? this.#around(index) : flagging ? [] : [index];
    board.only("pressed", [...this.#awaited, ...pushed]);
    board.only("held", isHeld && !isNumber(board.view[index]) ? [index] : []);
    showMinesLeft(board);
  }

  start() {
    const { view } = this.board;
    return [...view].findIndex((cell, index) => isNumber(cell) && this.#around(index).some((near) => view[near] === COVERED));
  }

  forget() {
    this.#awaited.clear();
    this.gestures.cancel();
  }

  // Moves

  #make(action, index) {
    const move = [action, ...this.board.place(index)];
    // The second half of a double click.
    if (String(move) !== String(this.play.courier.pending.at(-1))) this.play.move([move]);
  }

  #reveal(index) {
    if (this.board.view[index] === COVERED && !this.#awaited.has(index)) this.#make("reveal", index);
    else this.#chord(index);
  }

  /** Returns whether the cell can take a flag. */
  #flag(index) {
    const action = !this.#awaited.has(index) && { [COVERED]: "flag", [FLAG]: "unflag" }[this.board.view[index]];
    if (action) this.#make(action, index);
    return Boolean(action);
  }

  /** Where the number is still awaited, a chord that might match goes too, for the server to judge. */
  #chord(index) {
    const { view } = this.board;
    const around = this.#around(index);
    const mightMatch = this.#awaited.has(index) && around.some((near) => view[near] === FLAG);
    const targets = mightMatch ? around.filter((near) => view[near] === COVERED) : this.#chorded(view, index);
    if (targets.some((target) => !this.#awaited.has(target))) this.#make("chord", index);
  }

  #chorded(cells, index) {
    const around = this.#around(index);
    const flags = around.filter((near) => cells[near] === FLAG).length;
    return cells[index] === String(flags) ? around.filter((near) => cells[near] === COVERED) : [];
  }

  /** A cell and those that touch it. */
  #around(index) {
    const { board } = this;
    const [row, column] = board.place(index);
    const near = (middle, count) => [middle - 1, middle, middle + 1].filter((value) => value >= 0 && value < count);
    return near(row, board.height).flatMap((r) => near(column, board.width).map((c) => board.index(r, c)));
  }

  // Gestures

  /** A long press only ever flags, unless the player has asked for more. */
  get #holdReveals() {
    return this.play.dataset.tool === "flag" && this.play.isSet("hold-reveals");
  }

  pressed(press) {
    const { index, button, buttons, ctrlKey } = press;
    this.#press = press;
    this.#chording = button === MIDDLE || buttons === BOTH_BUTTONS;
    this.#spent = !this.#chording && (button !== LEFT || ctrlKey);
    if (this.#spent && (button === RIGHT || ctrlKey) && index >= 0) this.#flag(index);
    this.painted();
  }

  moved({ isHeld }) {
    if (isHeld && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(10);
    this.painted();
  }

  released({ index, isHeld, buttons }) {
    const isLive = index >= 0 && !this.#spent;
    if (isLive && this.#chording) this.#chord(index);
    else if (isLive && isHeld && this.#holdReveals) this.#reveal(index);
    else if (isLive && isHeld) this.#flag(index);
    else if (isLive && this.play.dataset.tool !== "flag") this.#reveal(index);
    else if (isLive && !this.#flag(index)) this.#chord(index);
    this.#spent = true;
    if (!buttons) this.#press = null;
    this.painted();
  }

  cancelled() {
    this.#press = null;
    this.painted();
  }

  typed(event) {
    const index = this.board.indexOf(event);
    const key = event.key.toLowerCase();
    if (index < 0 || event.ctrlKey || event.metaKey || ![" ", "enter", "f"].includes(key)) return false;
    if (event.repeat) return true;
    if (key === "f") this.#flag(index);
    else this.#reveal(index);
    return true;
  }
}
