// Minesweeper's input: clicks, chords, long presses and keys.

import { setting } from "../../../players/settings.js";
import { feel } from "../../effects.js";
import { Gestures, LEFT, MIDDLE, RIGHT } from "../../gestures.js";
import { AWAITED, COVERED, FLAG, isNumber, Rules } from "./rules.js";
import { newsOf, surroundings } from "./words.js";

export { Rules };

const BOTH_BUTTONS = 3;

/**
 * Set the counter, if the board has one, to its mines less its flags.
 * @param {Board} board
 */
export function showMinesLeft({ root, view }) {
  const counter = root.querySelector("[data-mines]");
  if (counter) counter.value = counter.dataset.mines - (view.split(FLAG).length - 1);
}

export class Input {
  leastCell = 16;
  /** @type {Press | null} */
  #press = null;
  #chording = false;
  /** Whether the mouse has made its move, so that letting go must not. */
  #spent = false;

  /** @param {Play} play */
  constructor(play) {
    this.play = play;
    this.board = play.board;
    this.board.legend[AWAITED] = "being revealed";
    this.gestures = new Gestures(play, this);
  }

  painted() {
    const { board } = this;
    const { index = -1, isHeld = false } = this.#press ?? {};
    const flagging = isHeld ? !this.#holdReveals : this.#tapFlags;
    const isIdle = index < 0 || this.#spent || (isHeld && flagging);
    const isChord = setting("chording") && (this.#chording || isNumber(board.view[index]));
    board.only("pressed", isIdle ? [] : isChord ? this.#rules.around(index) : flagging || this.#chording ? [] : [index]);
    board.only("held", isHeld && !isNumber(board.view[index]) ? [index] : []);
    showMinesLeft(board);
  }

  /** @type {(before: View, after: View) => News} */
  news(before, after) {
    return newsOf(this.board, this.#rules.mines, before, after);
  }

  read(/** @type {number} */ index) {
    return surroundings(this.board, this.#rules.mines, index, this.#rules.around(index));
  }

  start() {
    const { view } = this.play;
    return [...view].findIndex((cell, index) => isNumber(cell) && this.#rules.around(index).some((near) => view[near] === COVERED));
  }

  forget() {
    this.gestures.cancel();
  }

  // Moves

  get #rules() {
    return /** @type {Rules} */ (this.play.session.rules);
  }

  /** @type {(action: string, index: number) => void} */
  #make(action, index) {
    const [row, column] = this.board.place(index);
    const last = this.play.session.go.gestures.at(-1)?.moves[0];
    // The second half of a double click.
    if (String([action, row, column]) !== String(last)) this.play.move([[action, row, column]]);
  }

  #reveal(/** @type {number} */ index) {
    if (this.play.view[index] === COVERED) this.#make("reveal", index);
    else this.#chord(index);
  }

  /** Returns whether the cell can take a flag. */
  #flag(/** @type {number} */ index) {
    const action = { [COVERED]: "flag", [FLAG]: "unflag" }[this.play.view[index]];
    if (action) this.#make(action, index);
    return Boolean(action);
  }

  /** Where the number is still awaited, a chord that might match goes too, for the server to judge. */
  #chord(/** @type {number} */ index) {
    if (!setting("chording")) return;
    const { view } = this.play;
    const around = this.#rules.around(index).map((near) => view[near]);
    const mightMatch = view[index] === AWAITED && around.includes(FLAG) && around.includes(COVERED);
    if (mightMatch || this.#rules.chorded(view, index).length) this.#make("chord", index);
  }

  // Gestures

  /** The tool may be the last game's, and a flag is no use before the first reveal. */
  get #tapFlags() {
    return this.play.tool === "flag" && [...this.play.view].some((cell) => cell !== COVERED);
  }

  /** A long press only ever flags, unless the player has asked for more. */
  get #holdReveals() {
    return this.play.tool === "flag" && setting("holdReveals");
  }

  /** @param {Press} press */
  pressed(press) {
    const { index, button, buttons, ctrlKey } = press;
    this.#press = press;
    this.#chording = button === MIDDLE || buttons === BOTH_BUTTONS;
    this.#spent = !this.#chording && (button !== LEFT || ctrlKey);
    if (this.#spent && (button === RIGHT || ctrlKey) && index >= 0) this.#flag(index);
    this.painted();
  }

  /** @param {Press} press */
  moved({ isHeld }) {
    if (isHeld) feel("held");
    this.painted();
  }

  /** @param {Press} press */
  released({ index, isHeld, buttons }) {
    const isLive = index >= 0 && !this.#spent;
    if (isLive && this.#chording) this.#chord(index);
    else if (isLive && isHeld && this.#holdReveals) this.#reveal(index);
    else if (isLive && isHeld) this.#flag(index);
    else if (isLive && !this.#tapFlags) this.#reveal(index);
    else if (isLive && !this.#flag(index)) this.#chord(index);
    this.#spent = true;
    if (!buttons) this.#press = null;
    this.painted();
  }

  cancelled() {
    this.#press = null;
    this.painted();
  }

  /** @param {KeyboardEvent} event */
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
