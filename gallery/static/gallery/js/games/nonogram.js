import { settings } from "../memory.js";

const [FILLED, EMPTY, OPEN] = ["#", "x", "?"];
const MARKS = { fill: FILLED, cross: EMPTY, clear: OPEN };
const ACTIONS = { [FILLED]: "fill", [EMPTY]: "cross", [OPEN]: "clear" };
const KEYS = { " ": FILLED, enter: FILLED, f: FILLED, x: EMPTY, backspace: OPEN, delete: OPEN };
const RIGHT = 2;

export class Nonogram {
  #stroke = null;
  #undone = [];
  #done = []; // Each change is a list of [index, mark before, mark after].

  constructor(play) {
    this.play = play;
    this.board = play.board;
    this.lines = [...this.board.lines].map(([name, indexes]) => {
      const head = this.board.clue(name);
      return { head, indexes, clue: [...head.querySelectorAll("b")].map((block) => block.textContent).join() };
    });
    this.corner = play.querySelector(".corner");
    this.autoCross = play.querySelector("[data-auto-cross]");
    this.autoCross.checked = settings.recall("auto-cross", false);
    this.autoCross.addEventListener("change", () => settings.keep("auto-cross", this.autoCross.checked));

    const on = (type, handler) => this.board.table.addEventListener(type, handler.bind(this));
    on("pointerdown", this.#pointerDown);
    on("pointermove", this.#pointerMove);
    on("pointerup", this.#pointerUp);
    on("pointercancel", this.#cancel);
    on("pointerleave", () => this.#aim(-1));
    on("focusin", (event) => event.target.matches(":focus-visible") && this.#aim(this.board.indexOf(event)));
    on("focusout", () => this.#aim(-1));
    on("click", this.#click);
    on("keydown", this.#keyDown);
    on("contextmenu", (event) => event.preventDefault());
    for (const button of play.querySelectorAll("[data-history]")) {
      button.addEventListener("click", () => this[button.dataset.history]());
    }
  }

  get tentative() {
    return this.#stroke ? this.#moves(this.#stroke.change) : [];
  }

  foresee(view, moves) {
    const cells = [...view];
    for (const [action, ...place] of moves) cells[this.board.index(...place)] = MARKS[action];
    return cells.join("");
  }

  painted() {
    const { view } = this.board;
    for (const line of this.lines) line.head.classList.toggle("satisfied", satisfies(line, view));
    const possible = { undo: this.#done.length, redo: this.#undone.length, reset: /[^?]/.test(view) };
    for (const button of this.play.querySelectorAll("[data-history]")) {
      button.disabled = !(this.play.isPlaying && possible[button.dataset.history]);
    }
  }

  follow(moves) {
    this.#commit(moves.flatMap(([action, ...place]) => this.#marking([this.board.index(...place)], MARKS[action])));
  }

  start() {
    return -1;
  }

  forget() {
    [this.#done, this.#undone] = [[], []];
    this.#lift();
    this.#aim(-1);
  }

  // History. To the server, undoing is just more moves.

  undo() {
    this.#reverse(this.#done, this.#undone);
  }

  redo() {
    this.#reverse(this.#undone, this.#done);
  }

  reset() {
    this.#commit(this.#marking([...this.board.cells.keys()], OPEN));
  }

  #reverse(from, to) {
    if (!from.length || this.#stroke) return;
    to.push(from.pop().map(([index, before, after]) => [index, after, before]).reverse());
    this.play.move(this.#moves(to.at(-1)));
  }

  #commit(change) {
    if (!change.length || !this.play.isPlaying) return;
    this.#done.push([...change, ...this.#crossings(change)]);
    this.#undone = [];
    this.play.move(this.#moves(this.#done.at(-1)));
  }

  #marking(indexes, mark, view = this.board.view) {
    return indexes.filter((index) => view[index] !== mark).map((index) => [index, view[index], mark]);
  }

  #moves(change) {
    return change.map(([index, , mark]) => [ACTIONS[mark], ...this.board.place(index)]);
  }

  /** With the setting on, the open cells of each line that a change has just finished. */
  #crossings(change) {
    if (!this.autoCross.checked) return [];
    const view = this.foresee(this.board.view, this.#moves(change));
    const filled = change.filter(([, , mark]) => mark === FILLED).map(([index]) => index);
    const finished = this.lines.filter((line) => satisfies(line, view) && filled.some((index) => line.indexes.includes(index)));
    const open = new Set(finished.flatMap((line) => line.indexes).filter((index) => view[index] === OPEN));
    return this.#marking([...open], EMPTY, view);
  }

  // Gestures. A stroke is painted as it grows, and becomes moves when it is let go.

  #pointerDown(event) {
    if (this.#stroke) return this.#cancel();
    const index = this.board.indexOf(event);
    const scrolling = this.play.dataset.tool === "pan" && event.pointerType !== "mouse";
    if (index < 0 || scrolling || !event.isPrimary || event.button === 1 || !this.play.isPlaying) return;
    const crossing = (this.play.dataset.tool === "cross") !== (event.button === RIGHT || event.ctrlKey);
    const mark = this.#toggled(index, crossing ? EMPTY : FILLED);
    this.#stroke = { start: index, mark, view: this.board.view };
    this.board.table.setPointerCapture(event.pointerId);
    this.#stretch(index);
  }

  #pointerMove(event) {
    if (this.#stroke && event.isPrimary) this.#stretch(this.board.nearest(event));
    else this.#aim(this.board.indexOf(event));
  }

  /** Light the two clues of a cell, which on a large board are a long way from it. */
  #aim(index) {
    for (const { head, indexes } of this.lines) head.classList.toggle("aimed", this.play.isPlaying && indexes.includes(index));
  }

  #pointerUp() {
    const change = this.#stroke?.change ?? [];
    this.#lift();
    this.#commit(change);
  }

  #cancel() {
    this.#lift();
    this.play.paint();
  }

  #lift() {
    this.#stroke = null;
    delete this.corner.dataset.length;
  }

  /** A stroke keeps to one line, and paints over no other mark than the one it began on. */
  #stretch(end) {
    const { start, mark, view } = this.#stroke;
    const [[row, column], [endRow, endColumn]] = [start, end].map((index) => this.board.place(index));
    const [down, across] = [endRow - row, endColumn - column];
    const [length, step] = Math.abs(across) >= Math.abs(down) ? [across, 1] : [down, this.board.width];
    const run = Array.from({ length: Math.abs(length) + 1 }, (_, offset) => start + offset * step * Math.sign(length));
    this.#stroke.change = this.#marking(run.filter((index) => [OPEN, view[start]].includes(view[index])), mark, view);
    this.#aim(run.at(-1));
    // In the corner, where no finger hides it.
    this.corner.dataset.length = run.length;
    this.play.paint(this.tentative);
  }

  #toggled(index, mark) {
    return this.board.view[index] === mark ? OPEN : mark;
  }

  /** A screen reader's click has no press before it. */
  #click(event) {
    const index = this.board.indexOf(event);
    if (index < 0 || event.detail) return;
    this.#commit(this.#marking([index], this.#toggled(index, this.play.dataset.tool === "cross" ? EMPTY : FILLED)));
  }

  #keyDown(event) {
    const index = this.board.indexOf(event);
    const key = event.key.toLowerCase();
    if (index < 0 || event.altKey) return;
    if (key === "z" || key === "y") {
      this[key === "y" || event.shiftKey ? "redo" : "undo"]();
    } else if (event.shiftKey && key.startsWith("arrow")) {
      // The cursor has moved already, and carries the mark that it left.
      this.#commit(this.#marking([this.play.cursor.index], this.board.view[index]));
    } else if (key in KEYS && !event.ctrlKey && !event.metaKey) {
      if (!event.repeat) this.#commit(this.#marking([index], this.#toggled(index, KEYS[key])));
    } else {
      return;
    }
    event.preventDefault();
  }
}

function satisfies({ indexes, clue }, view) {
  const blocks = indexes.map((index) => view[index]).join("").match(/#+/g) ?? [""];
  return blocks.map((block) => block.length).join() === clue;
}
