// A board's cells, for any game. They are never replaced: a cell that is swapped between press
// and release loses its click.

export class Board {
  /** `root` holds the table, and any clue outside it, such as the mine counter. */
  constructor(root) {
    this.root = root;
    this.table = root.querySelector(".board");
    this.cells = [...this.table.querySelectorAll("[data-shows]")];
    this.height = this.table.tBodies[0].rows.length;
    this.width = this.cells.length / this.height;
    this.legend = JSON.parse(this.table.dataset.legend);
    this.names = this.cells.map((cell) => cell.ariaLabel.split(",")[0]);
    this.view = this.cells.map((cell) => cell.dataset.shows).join("");
  }

  paint(view) {
    this.cells.forEach((cell, index) => {
      if (view[index] === this.view[index]) return;
      cell.dataset.shows = view[index];
      cell.ariaLabel = `${this.names[index]}, ${this.legend[view[index]]}`;
    });
    this.view = view;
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

  /** The cell nearest to a pointer, measured now so that zooming and scrolling cannot mislead. */
  nearest({ clientX, clientY }) {
    const first = this.cells[0].getBoundingClientRect();
    const last = this.cells.at(-1).getBoundingClientRect();
    const along = (offset, length, count) => Math.max(0, Math.min(count - 1, Math.floor((offset / length) * count)));
    return this.index(
      along(clientY - first.top, last.bottom - first.top, this.height),
      along(clientX - first.left, last.right - first.left, this.width),
    );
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
    if (scroll) this.bringIntoView(this.table.querySelector(".settled") ?? this.table.querySelector("td.cited, .in-line, .mentioned"));
  }

  /** Scrolls the board alone, never the page. */
  bringIntoView(cell, { centre = false } = {}) {
    if (!cell) return;
    const viewport = this.table.parentElement;
    const [inner, outer] = [cell, viewport].map((element) => element.getBoundingClientRect());
    const corner = this.table.querySelector(".corner").getBoundingClientRect();
    if (centre || inner.left < corner.right || inner.right > outer.right) viewport.scrollLeft += inner.left - (corner.right + outer.right) / 2;
    if (centre || inner.top < corner.bottom || inner.bottom > outer.bottom) viewport.scrollTop += inner.top - (corner.bottom + outer.bottom) / 2;
  }
}

/** The step that play/_reason.html carries. */
export function stepIn(element) {
  const { clues, cells, moves } = element.querySelector(".reason")?.dataset ?? {};
  return clues && { clues: JSON.parse(clues), cells: JSON.parse(cells), moves: JSON.parse(moves) };
}
