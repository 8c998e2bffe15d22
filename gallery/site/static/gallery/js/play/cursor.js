// @ts-nocheck
// The keyboard's place on a board. One cell at a time is in the tab order.

const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-5, 0],
  PageDown: [5, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

export class Cursor {
  index = 0;

  constructor(board) {
    this.board = board;
    board.cells.forEach((cell, index) => (cell.tabIndex = index ? -1 : 0));
    board.table.addEventListener("focusin", (event) => this.rest(board.indexOf(event)));
    board.table.addEventListener("keydown", (event) => this.#step(event));
  }

  focus(index = this.index, options = {}) {
    this.board.cells[index].focus(options);
  }

  rest(index) {
    if (index < 0) return;
    this.board.cells[this.index].tabIndex = -1;
    this.board.cells[index].tabIndex = 0;
    this.index = index;
  }

  #step(event) {
    if (!(event.key in STEPS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.focus(this.beside(event.key));
  }

  /** The cell that a key leads to, as the board lies on the screen. */
  beside(key) {
    const { board } = this;
    const [row, column] = board.place(this.index);
    const [down, across] = board.isUpright ? STEPS[key].toReversed() : STEPS[key];
    const within = (value, count) => Math.max(0, Math.min(count - 1, value));
    return board.index(within(row + down, board.height), within(column + across, board.width));
  }
}
