const [COVERED, FLAG] = ["H", "F"];
const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
const BOTH_BUTTONS = 3;
const LONG_PRESS_MILLISECONDS = 380;
const DRIFT_PIXELS = 10;

/** Set the counter, if the board has one, to its mines less its flags. */
export function showMinesLeft({ root, view }) {
  const counter = root.querySelector("[data-mines]");
  if (counter) counter.value = counter.dataset.mines - (view.split(FLAG).length - 1);
}

export class Minesweeper {
  tentative = [];
  #chording = false;
  #spent = false; // Whether this press has already made its move, so that its click must not.
  #touch = null;

  constructor(play) {
    this.play = play;
    this.board = play.board;
    const on = (type, handler) => this.board.table.addEventListener(type, (event) => handler.call(this, this.board.indexOf(event), event));
    on("pointerdown", this.#pointerDown);
    on("pointermove", this.#pointerMove);
    for (const type of ["pointerup", "pointercancel", "pointerleave"]) on(type, this.#letGo);
    on("mousedown", this.#mouseDown);
    on("mouseup", this.#mouseUp);
    on("click", this.#click);
    on("keydown", this.#keyDown);
    on("contextmenu", (_, event) => event.preventDefault());
  }

  foresee(view, moves) {
    const cells = [...view];
    for (const [action, ...place] of moves) {
      const index = this.board.index(...place);
      if (action === "flag" && cells[index] === COVERED) cells[index] = FLAG;
      if (action === "unflag" && cells[index] === FLAG) cells[index] = COVERED;
    }
    return cells.join("");
  }

  painted(pending) {
    showMinesLeft(this.board);
    const opening = pending.flatMap(([action, ...place]) => {
      const index = this.board.index(...place);
      return { reveal: [index], chord: this.#around(index) }[action] ?? [];
    });
    this.board.only("pressed", opening);
  }

  follow(moves) {
    this.play.move(moves);
  }

  start() {
    const { view } = this.board;
    return [...view].findIndex((cell, index) => /\d/.test(cell) && this.#around(index).some((near) => view[near] === COVERED));
  }

  forget() {
    this.#chording = false;
  }

  // Moves

  #make(action, index) {
    this.play.move([[action, ...this.board.place(index)]]);
  }

  #reveal(index) {
    if (this.board.view[index] === COVERED) this.#make("reveal", index);
    else this.#chord(index);
  }

  #flag(index) {
    const action = { [COVERED]: "flag", [FLAG]: "unflag" }[this.board.view[index]];
    if (action) this.#make(action, index);
    return Boolean(action);
  }

  #chord(index) {
    const around = this.#around(index).map((near) => this.board.view[near]);
    const flags = around.filter((cell) => cell === FLAG).length;
    if (this.board.view[index] === String(flags) && around.includes(COVERED)) this.#make("chord", index);
  }

  #around(index) {
    const { board } = this;
    const [row, column] = board.place(index);
    const near = (middle, count) => [middle - 1, middle, middle + 1].filter((value) => value >= 0 && value < count);
    return near(row, board.height).flatMap((r) => near(column, board.width).map((c) => board.index(r, c)));
  }

  // Gestures. A tap arrives as a click, which a browser never sends after a scroll.

  #pointerDown(index, event) {
    this.#letGo();
    this.#spent = this.#chording = false;
    if (index < 0 || event.pointerType === "mouse" || !event.isPrimary) return;
    const timer = setTimeout(() => this.#longPress(index), LONG_PRESS_MILLISECONDS);
    this.#touch = { timer, x: event.clientX, y: event.clientY };
  }

  #pointerMove(_, { clientX, clientY }) {
    if (this.#touch && Math.hypot(clientX - this.#touch.x, clientY - this.#touch.y) > DRIFT_PIXELS) this.#letGo();
  }

  #letGo() {
    clearTimeout(this.#touch?.timer);
    this.#touch = null;
    this.painted(this.play.courier.pending);
  }

  #longPress(index) {
    this.#spent = true;
    if (this.play.dataset.tool === "flag") this.#reveal(index);
    else if (!this.#flag(index)) this.#chord(index);
  }

  #mouseDown(index, event) {
    if (index < 0 || !this.play.isPlaying || this.#spent) return;
    if (event.button === MIDDLE || event.buttons === BOTH_BUTTONS) {
      event.preventDefault();
      this.#chording = true;
    } else if (event.button === RIGHT || (event.button === LEFT && event.ctrlKey)) {
      this.#spent = this.#flag(index);
      return;
    }
    const isNumber = /\d/.test(this.board.view[index]);
    this.board.only("pressed", isNumber ? this.#around(index) : [index]);
  }

  #mouseUp(index) {
    if (!this.#chording) return;
    this.#chording = false;
    this.#spent = true;
    if (index >= 0) this.#chord(index);
  }

  #click(index, event) {
    // A screen reader's click has no press before it.
    if (index < 0 || (this.#spent && event.detail)) return;
    if (this.play.dataset.tool !== "flag") this.#reveal(index);
    else if (!this.#flag(index)) this.#chord(index);
  }

  #keyDown(index, event) {
    if (index < 0 || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    if (![" ", "enter", "f"].includes(key)) return;
    event.preventDefault();
    if (event.repeat) return;
    if (key === "f") this.#flag(index);
    else this.#reveal(index);
  }
}
