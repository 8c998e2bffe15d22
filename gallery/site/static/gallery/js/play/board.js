// @ts-nocheck
// A board's cells, for any game. They are never replaced: a cell that is swapped between press
// and release loses its click.

import { members, noteIn, SIGNS } from "../../../play/signs.js";

export const within = (value, least, most) => Math.max(least, Math.min(most, value));

export class Board {
  /** If set, it is called with a step's cells before they are scrolled to, and may zoom. */
  makeRoomFor = null;

  /** `root` holds the table, and any clue outside it, such as the mine counter. */
  constructor(root) {
    this.root = root;
    this.table = root.querySelector(".board");
    this.viewport = this.table.parentElement;
    this.cells = [...this.table.querySelectorAll("[data-shows]")];
    this.height = this.table.tBodies[0].rows.length;
    this.width = this.cells.length / this.height;
    this.legend = JSON.parse(this.table.dataset.legend);
    this.names = this.cells.map((cell) => cell.ariaLabel.split(",")[0]);
    /** The view, a cell at a time. */
    this.signs = this.cells.map((cell) => cell.dataset.shows);
    this.view = this.signs.join("");
  }

  paint(view) {
    const signs = [...view];
    this.cells.forEach((cell, index) => {
      const sign = signs[index];
      if (sign === this.signs[index]) return;
      cell.dataset.shows = sign;
      cell.ariaLabel = `${this.names[index]}, ${this.wordsFor(sign)}`;
      for (const pip of cell.querySelectorAll("s")) pip.remove();
      for (const value of members(noteIn(sign))) this.pipsOf(index).appendChild(document.createElement("s")).dataset.colour = value;
    });
    [this.view, this.signs] = [view, signs];
  }

  /** Such as "flagged", or "not red or blue" for a note. */
  wordsFor(sign) {
    const names = members(noteIn(sign)).map((value) => (value ? this.legend[SIGNS[value]] : "empty"));
    return this.legend[sign] ?? `not ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(names)}`;
  }

  /** What holds a pip for each value that is ruled out of a cell. */
  pipsOf(index) {
    const cell = this.cells[index];
    return cell.querySelector(".note-pips") ?? cell.appendChild(Object.assign(document.createElement("span"), { className: "note-pips" }));
  }

  index(row, column) {
    return row * this.width + column;
  }

  place(index) {
    return [Math.floor(index / this.width), index % this.width];
  }

  /** The index of the cell that an event happened on, or -1. */
  indexOf({ target }) {
    return this.cells.indexOf(target.closest("[data-shows]"));
  }

  /** Whether the stylesheet has stood it up, so that its rows run down the screen. */
  get isUpright() {
    return getComputedStyle(this.table).writingMode !== "horizontal-tb";
  }

  get cellSize() {
    return this.cells[0].getBoundingClientRect().width;
  }

  /** The least box on the screen that holds some cells, or all of them. */
  boxOf(cells = [this.cells[0], this.cells.at(-1)]) {
    const boxes = cells.map((cell) => cell.getBoundingClientRect());
    const [left, top] = ["left", "top"].map((side) => Math.min(...boxes.map((box) => box[side])));
    const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...boxes.map((box) => box[side])));
    return new DOMRect(left, top, right - left, bottom - top);
  }

  /** The box in which cells can be seen: the viewport, less the clues that are pinned over it. */
  get visible() {
    const { viewport } = this;
    const { left, top } = viewport.getBoundingClientRect();
    const corner = this.table.querySelector(".corner").getBoundingClientRect();
    return new DOMRect(corner.right, corner.bottom, left + viewport.clientWidth - corner.right, top + viewport.clientHeight - corner.bottom);
  }

  /** The visible cell nearest to a pointer, measured now so that zooming and scrolling cannot mislead. */
  nearest({ clientX, clientY }) {
    const [grid, visible, sliver] = [this.boxOf(), this.visible, this.cellSize / 3];
    const along = (point, start, end, count) => {
      const seen = within(point, visible[start] + sliver, visible[end] - sliver);
      return within(Math.floor(((seen - grid[start]) / (grid[end] - grid[start])) * count), 0, count - 1);
    };
    const [down, across] = [(count) => along(clientY, "top", "bottom", count), (count) => along(clientX, "left", "right", count)];
    const [row, column] = this.isUpright ? [across, down] : [down, across];
    return this.index(row(this.height), column(this.width));
  }

  /** Every row and column: its name, as a clue is called, and its cells' indexes. */
  get lines() {
    const range = (length) => [...Array(length).keys()];
    const rows = range(this.height).map((row) => [`row ${row + 1}`, range(this.width).map((column) => this.index(row, column))]);
    const columns = range(this.width).map((column) => [
      `column ${this.names[column].slice(0, -1)}`,
      range(this.height).map((row) => this.index(row, column)),
    ]);
    return new Map([...rows, ...columns]);
  }

  clue(name) {
    return this.root.querySelector(`[data-clue="${name}"]`) ?? this.cells[this.names.indexOf(name)];
  }

  /** Give a class to just these cells. */
  only(className, indexes) {
    for (const cell of this.table.querySelectorAll(`.${className}`)) cell.classList.remove(className);
    for (const index of indexes) this.cells[index].classList.add(className);
  }

  /** Mark what a step speaks of. With nothing given, clear the marks. */
  highlight({ clues = [], cells = [], moves = [] } = {}, { scroll = true } = {}) {
    for (const cited of this.root.querySelectorAll(".cited")) cited.classList.remove("cited");
    for (const name of clues) this.clue(name)?.classList.add("cited");
    const lines = clues.length ? this.lines : null;
    this.only("in-line", clues.flatMap((name) => lines.get(name) ?? []));
    this.only("mentioned", cells.map((place) => this.index(...place)));
    this.only("settled", moves.map(([, ...place]) => this.index(...place)));
    for (const [action, ...place] of moves) this.cells[this.index(...place)].dataset.move = action;
    const marked = [...this.table.querySelectorAll(".settled, .concluded, td.cited, .in-line, .mentioned")];
    if (!scroll || !marked.length) return;
    this.makeRoomFor?.(marked);
    this.#scrollTo(marked);
    // Where not all of it fits, what follows from it matters most.
    this.#scrollTo(marked.filter((cell) => cell.matches(".settled")));
  }

  /** Scrolls the board alone, never the page. */
  bringIntoView(cell, { centre = false } = {}) {
    if (cell) this.#scrollTo([cell], centre);
  }

  #scrollTo(cells, centre = false) {
    if (!cells.length) return;
    const [inner, outer] = [this.boxOf(cells), this.visible];
    const offset = (start, end) => {
      const isHidden = inner[start] < outer[start] - 1 || inner[end] > outer[end] + 1;
      const toMiddle = (inner[start] + inner[end] - outer[start] - outer[end]) / 2;
      return centre || isHidden ? Math.min(toMiddle, inner[start] - outer[start]) : 0;
    };
    this.viewport.scrollBy(offset("left", "right"), offset("top", "bottom"));
  }
}
