// The rules of solver/minesweeper/rules.py. In a closed game the page knows only some of the
// numbers, and a cell that is revealed without one is awaited until the server answers.

export const [COVERED, FLAG, EXPLODED, AWAITED] = ["H", "F", "X", "P"];

export const isNumber = (/** @type {string | undefined} */ cell) => /\d/.test(cell ?? "");

export class Rules {
  /**
   * @param {{width: number, height: number, rows?: string[], mines?: number}} puzzle
   * @param {View} ahead
   */
  constructor({ width, height, rows, mines }, ahead) {
    this.width = width;
    this.height = height;
    const layout = [...(rows?.join("") ?? "")];
    const minesAround = (/** @type {number} */ index) => this.around(index).filter((near) => layout[near] === "*").length;
    this.mines = mines ?? layout.filter((cell) => cell === "*").length;
    /** What each cell shows when it is revealed. */
    this.beneath = rows
      ? layout.map((cell, index) => (cell === "*" ? EXPLODED : minesAround(index))).join("")
      : ahead.replace(/\D/g, AWAITED).padEnd(width * height, AWAITED);
  }

  /**
   * A cell and those that touch it.
   * @param {number} index
   */
  around(index) {
    /** @type {(middle: number, count: number) => number[]} */
    const near = (middle, count) => [middle - 1, middle, middle + 1].filter((value) => value >= 0 && value < count);
    const { width, height } = this;
    return near(Math.floor(index / width), height).flatMap((row) => near(index % width, width).map((column) => row * width + column));
  }

  /**
   * The covered cells that a chord reveals, which is none unless the number has all its flags.
   * @param {View} view
   * @param {number} index
   */
  chorded(view, index) {
    const around = this.around(index);
    const flags = around.filter((near) => view[near] === FLAG).length;
    return view[index] === String(flags) ? around.filter((near) => view[near] === COVERED) : [];
  }

  /** @type {(view: View, move: Move) => View} */
  apply(view, [action, row, column]) {
    const [cells, index] = [[...view], row * this.width + column];
    if (action === "flag" && view[index] === COVERED) cells[index] = FLAG;
    if (action === "unflag" && view[index] === FLAG) cells[index] = COVERED;
    const targets = new Set(action === "chord" ? this.chorded(view, index) : action === "reveal" && view[index] === COVERED ? [index] : []);
    // A zero adds its neighbours to the set, and the loop goes on through them.
    for (const target of targets) {
      if (!isNumber(cells[target])) cells[target] = this.beneath[target];
      if (this.beneath[target] === "0") for (const near of this.around(target)) targets.add(near);
    }
    return cells.join("");
  }

  /** @param {View} view */
  isLost(view) {
    return view.includes(EXPLODED);
  }

  /** @type {(view: View) => Outcome} */
  outcome(view) {
    if (this.isLost(view)) return "lost";
    return view.replace(/\d/g, "").length === this.mines ? "won" : "playing";
  }

  /** @param {View} view */
  completed(view) {
    return view.replaceAll(COVERED, FLAG);
  }
}
