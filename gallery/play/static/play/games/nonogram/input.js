// A nonogram's input. A stroke is painted as it grows, and is one move when it is let go.

import { setting } from "../../../players/settings.js";
import { Gestures, LEFT, RIGHT } from "../../gestures.js";
import { changedCells, marked } from "../../narrator.js";
import { Pad } from "../../pad.js";
import { part } from "../../state.js";
import { Clues } from "./clues.js";
import { EMPTY, FILLED, isOpen, OPEN } from "./lines.js";
import { newHistory, Notes, reverse } from "./notes.js";
import { Rules } from "./rules.js";

export { Rules };

/** @typedef {(mark: string) => string} Brush What a stroke makes of each mark that it passes over. */

const isPainted = (/** @type {string} */ mark) => mark !== EMPTY && !isOpen(mark);

export class Input {
  drags = true;
  leastCell = 10;
  /** @type {{brush: Brush, signs: string[], change: Change} | null} */
  #stroke = null;

  // To the server, undoing is just more moves.
  /** @type {Record<string, () => void>} */
  commands = {
    undo: () => this.#reverse(this.#history.done, this.#history.undone),
    redo: () => this.#reverse(this.#history.undone, this.#history.done),
    reset: () => {
      this.notes.ticks = [];
      this.#commit(this.#marking([...this.board.cells.keys()], () => OPEN));
    },
    aim: () => this.pad.toggle(),
    suppose: () => this.#suppose(newHistory()),
    discard: () => this.#suppose(null),
    keep: () => {
      const supposed = this.#supposed;
      this.#suppose(null);
      this.#commit(supposed);
    },
  };

  /** @param {Play} play */
  constructor(play) {
    this.play = play;
    this.board = play.board;
    this.rules = /** @type {Rules} */ (play.session.rules);
    this.clues = new Clues(this.board, this.rules.clues);
    this.notes = new Notes(play.session.go);
    this.notes.agreeWith(play.session.go.view);
    this.gestures = new Gestures(play, this);
    /** @type {Pad} */
    this.pad = new Pad(play, this);
    this.corner = part(play, ".corner");

    const aim = (/** @type {number} */ index) => this.#stroke || this.pad.isOut || this.clues.aim(play.isPlaying ? index : -1);
    /** @type {(type: string, listener: (event: Event & {target: HTMLElement}) => void) => void} */
    const on = (type, listener) => this.board.table.addEventListener(type, listener);
    on("pointermove", (event) => aim(this.board.indexOf(event)));
    on("pointerleave", () => aim(-1));
    on("focusin", (event) => event.target.matches(":focus-visible") && aim(this.board.indexOf(event)));
    on("focusout", () => aim(-1));
    on("click", ({ target }) => this.clicked(target));
    play.addEventListener("foothold:answered", () => {
      this.notes.agreeWith(play.view);
      play.paint();
    });
  }

  get isSupposing() {
    return this.notes.whatIf !== null;
  }

  get tentative() {
    return this.play.isPlaying ? this.#moves([...(this.notes.whatIf?.done.flat() ?? []), ...(this.#stroke?.change ?? [])]) : [];
  }

  painted() {
    const { play, board, notes } = this;
    // Finding a line that cannot fit is the point of a what-if.
    this.clues.show(notes.ticks, this.isSupposing || setting("warnOfLines"));
    if (this.pad.isOut) {
      this.clues.aim(play.cursor.index);
      part(play, "[data-aimed-clues]").replaceChildren(...this.clues.through(play.cursor.index).map((line) => this.onPad(line)));
    }
    play.toggleAttribute("data-supposing", this.isSupposing);
    board.only("supposed", this.#supposed.map(([index]) => index));
    board.only("assumed", notes.whatIf?.done[0]?.slice(0, 1).map(([index]) => index) ?? []);
    const possible = { undo: this.#history.done.length, redo: this.#history.undone.length, reset: notes.ticks.length || /[^?]/.test(board.view) };
    for (const [command, isPossible] of Object.entries(possible)) {
      part(play, `[data-command="${command}"]`).toggleAttribute("disabled", !(play.takesMoves && isPossible));
    }
  }

  /** A line's clue as the pad shows it. @type {(line: import("./clues.js").Line) => Node | string} */
  onPad({ head }) {
    return `${head.ariaLabel}\n`;
  }

  /** @type {(before: View, after: View) => News} */
  news(before, after) {
    const changed = changedCells(before, after);
    const lines = [...new Set(changed.flatMap((index) => this.clues.through(index)))];
    const [earlier, signs] = [[...before], [...after]];
    const finished = lines.filter((line) => this.clues.isSpelt(line, signs) && !this.clues.isSpelt(line, earlier));
    const broken = lines.filter(({ head }) => head.matches(".broken"));
    const sentences = [
      ...marked(this.board, changed, after),
      ...finished.map(({ name }) => `${name} is finished.`),
      ...broken.map(({ name }) => `${name} cannot fit its clue.`),
    ];
    return { sentences, effect: finished.length ? "progress" : changed.some((index) => isPainted(signs[index])) ? "move" : "note" };
  }

  read(/** @type {number} */ index) {
    return this.clues.through(index).map((line) => this.clues.inWords(line));
  }

  /** @param {Move[]} moves */
  follow(moves) {
    this.#commit(this.#withCrossings(this.#changeTo(this.board.view, moves.reduce((view, move) => this.rules.apply(view, move), this.board.view))));
  }

  forget() {
    this.notes.discard();
    this.notes = new Notes(this.play.session.go);
    this.gestures.cancel();
    if (this.pad.isOut) this.pad.toggle(false);
    this.clues.aim(-1);
  }

  // Changes

  get #history() {
    return this.notes.whatIf ?? this.notes.history;
  }

  /** All that a what-if has changed, as one change. @returns {Change} */
  get #supposed() {
    return this.isSupposing ? this.#changeTo(this.play.view, this.board.view) : [];
  }

  /** @type {(before: View, after: View) => Change} */
  #changeTo(before, after) {
    const [earlier, signs] = [[...before], [...after]];
    return changedCells(before, after).map((index) => [index, earlier[index], signs[index]]);
  }

  #suppose(/** @type {Notes["whatIf"]} */ whatIf) {
    if (!this.play.takesMoves) return;
    this.notes.whatIf = whatIf;
    this.play.hints.clear();
    this.play.session.startClock();
    this.#make([]);
    this.play.focus();
  }

  /** @type {(from: Change[], to: Change[]) => void} */
  #reverse(from, to) {
    if (from.length && !this.#stroke && this.play.takesMoves) this.#make(reverse(from, to));
  }

  #commit(/** @type {Change} */ change) {
    const isMade = change.length > 0 && this.play.takesMoves;
    if (isMade) Object.assign(this.#history, { done: [...this.#history.done, change], undone: [] });
    this.#make(isMade ? change : []);
  }

  /** A what-if stays on the page: the server hears of it only if it is kept. */
  #make(/** @type {Change} */ change) {
    const { play, notes } = this;
    if (change.length && !this.isSupposing) play.move(this.#moves(change));
    else play.paint();
    if (change.length && this.isSupposing) {
      const before = [...this.board.view];
      for (const [index, mark] of change) before[index] = mark;
      play.tell(before.join(""), this.board.view);
    }
    notes.view = play.view;
    if (play.isPlaying) notes.keep();
  }

  /** @type {(indexes: number[], brush: Brush, signs?: string[]) => Change} */
  #marking(indexes, brush, signs = this.board.signs) {
    return indexes.flatMap((index) => (brush(signs[index]) === signs[index] ? [] : [[index, signs[index], brush(signs[index])]]));
  }

  /** @type {(change: Change) => Move[]} */
  #moves(change) {
    return change.flatMap(([index, before, after]) => this.rules.between(before, after).map((action) => /** @type {Move} */ ([action, ...this.board.place(index)])));
  }

  /** With the setting on, a change also crosses out the rest of each line that it finishes. */
  #withCrossings(/** @type {Change} */ change) {
    if (!setting("autoCross")) return change;
    // Taking back the fill that was just made takes back the crosses that came with it.
    const [fill, ...crosses] = this.#history.done.at(-1) ?? [];
    const [first, ...others] = change;
    const isTakenBack = fill && first && !others.length && first[0] === fill[0] && first[1] === fill[2] && isPainted(fill[2]) && first[2] === OPEN;
    if (isTakenBack && crosses.every(([, before, after]) => isOpen(before) && after === EMPTY)) return [first, ...reverse([crosses], [])];
    const signs = [...this.board.signs];
    for (const [index, , mark] of change) signs[index] = mark;
    const touched = change.flatMap(([index, , mark]) => (isPainted(mark) ? this.clues.through(index) : []));
    const finished = touched.filter((line) => this.clues.isSpelt(line, signs));
    return [...change, ...this.#marking([...new Set(finished.flatMap((line) => line.indexes))], (mark) => (isOpen(mark) ? EMPTY : mark), signs)];
  }

  /** @type {(index: number, brush: Brush) => void} */
  #mark(index, brush) {
    this.#commit(this.#withCrossings(this.#marking([index], brush)));
  }

  /** The mark that is left by a press which does not cross out. */
  get paint() {
    return FILLED;
  }

  /**
   * The brush of a stroke that begins on a mark. It paints over no other mark than that one.
   * @type {(first: string, sign: string) => Brush}
   */
  brush(first, sign) {
    if (first === sign) return (mark) => (mark === sign ? OPEN : mark);
    return (mark) => (mark === first || isOpen(mark) ? sign : mark);
  }

  /** @param {HTMLElement} number */
  clicked(number) {
    this.tick(number);
  }

  tick(/** @type {HTMLElement} */ number) {
    const { notes } = this;
    const place = this.clues.numbers.indexOf(number);
    if (place < 0 || !this.play.takesMoves) return;
    notes.ticks = notes.ticks.includes(place) ? notes.ticks.filter((tick) => tick !== place) : [...notes.ticks, place];
    this.#make([]);
  }

  // Gestures

  /** @param {Press} press */
  pressed(press) {
    const { from, button, ctrlKey } = press;
    // A second button calls the stroke off.
    if (this.#stroke || ![LEFT, RIGHT].includes(button)) return this.gestures.cancel();
    const { signs } = this.board;
    const crossing = (this.play.tool === "cross") !== (button === RIGHT || ctrlKey);
    this.#stroke = { brush: this.brush(signs[from], crossing ? EMPTY : this.paint), signs, change: [] };
    return this.moved(press);
  }

  /** A stroke keeps to one line. @param {Press} press */
  moved({ from, index: end }) {
    if (!this.#stroke) return;
    const { brush, signs } = this.#stroke;
    const [[row, column], [endRow, endColumn]] = [from, end].map((index) => this.board.place(index));
    const [down, across] = [endRow - row, endColumn - column];
    const [length, step] = Math.abs(across) >= Math.abs(down) ? [across, 1] : [down, this.board.width];
    const run = Array.from({ length: Math.abs(length) + 1 }, (_, offset) => from + offset * step * Math.sign(length));
    this.#stroke.change = this.#marking(run, brush, signs);
    this.clues.aim(run[run.length - 1]);
    // In the corner, where no finger hides it.
    this.corner.dataset.length = String(run.length);
    this.play.paint();
  }

  released() {
    const change = this.#stroke?.change ?? [];
    this.#lift();
    this.#commit(this.#withCrossings(change));
  }

  cancelled() {
    this.#lift();
    this.play.paint();
  }

  #lift() {
    this.#stroke = null;
    delete this.corner.dataset.length;
  }

  /** @param {KeyboardEvent} event */
  typed(event) {
    const { code, shiftKey, repeat } = event;
    const index = this.board.indexOf(event);
    const key = event.key.toLowerCase();
    const sign = { " ": this.paint, enter: this.paint, f: this.paint, x: EMPTY }[key];
    if (key === "z" || key === "y") {
      this.commands[key === "y" || shiftKey ? "redo" : "undo"]();
    } else if (index < 0 || event.ctrlKey || event.metaKey || this.#stroke) {
      return false;
    } else if (shiftKey && key.startsWith("arrow")) {
      // The cursor has moved already, and carries the mark that it left.
      this.#mark(this.play.cursor.index, () => this.board.signs[index]);
    } else if (/^Digit[1-9]$/.test(code)) {
      this.tick(this.clues.through(index)[Number(shiftKey)].numbers[Number(code.at(-1)) - 1]);
    } else if (key === "backspace" || key === "delete") {
      this.#mark(index, () => OPEN);
    } else if (sign) {
      if (!repeat) this.#mark(index, this.brush(this.board.signs[index], sign));
    } else {
      return false;
    }
    return true;
  }
}
