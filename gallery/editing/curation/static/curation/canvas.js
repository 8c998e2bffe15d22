// Drawing on one board with a pointer or the keys. The server says what its marks are.

import { Board } from "../gallery/js/play/board.js";
import { Cursor } from "../gallery/js/play/cursor.js";
import { zoomable } from "../gallery/js/play/zoom.js";

export class Canvas {
  /** While a pointer is down: the mark that it leaves, its last cell, and the marks before it. */
  #stroke = null;

  /** `root` comes from curation/_canvas.html. `onDrawn` gets the marks after each stroke. */
  constructor(root, onDrawn) {
    Object.assign(this, { root, onDrawn, board: new Board(root) });
    this.cursor = new Cursor(this.board);
    zoomable(this.board);
    const { table } = this.board;
    table.addEventListener("pointerdown", (event) => this.#begin(event));
    table.addEventListener("pointermove", (event) => this.#drag(event));
    table.addEventListener("lostpointercapture", () => this.#end());
    table.addEventListener("keydown", (event) => this.#pressed(event));
    root.addEventListener("click", ({ target }) => this.#choose(target.closest("[data-brush]")));
  }

  get blank() {
    return this.root.dataset.blank.repeat(this.board.cells.length);
  }

  get #brush() {
    return this.root.querySelector("[data-brush][aria-pressed=true]").dataset;
  }

  #choose(button) {
    if (button) for (const other of this.root.querySelectorAll("[data-brush]")) other.ariaPressed = other === button;
  }

  /** Draw on a cell, or rub out what the brush left there, and return the mark that it now has. */
  #toggle(index) {
    const { brush } = this.#brush;
    const mark = this.board.view[index] === brush ? this.root.dataset.blank : brush;
    this.#mark([index], mark);
    return mark;
  }

  #mark(indexes, mark) {
    const { view } = this.board;
    const marks = [...("single" in this.#brush ? view.replace(mark, this.root.dataset.blank) : view)];
    for (const index of indexes) marks[index] = mark;
    this.board.paint(marks.join(""));
  }

  #begin(event) {
    // A second finger makes it a pinch, which draws nothing.
    if (!event.isPrimary && this.#stroke) {
      this.board.paint(this.#stroke.before);
      this.#stroke = null;
    }
    const [index, before] = [this.board.indexOf(event), this.board.view];
    if (index < 0 || event.button || !event.isPrimary || !this.#brush.brush) return;
    this.#stroke = { mark: this.#toggle(index), index, before };
    this.board.table.setPointerCapture(event.pointerId);
  }

  /** A quick hand skips cells between two events, so the line between them is drawn. */
  #drag(event) {
    if (!this.#stroke || !event.isPrimary || "single" in this.#brush) return;
    const { board } = this;
    const index = board.nearest(event);
    const [from, to] = [this.#stroke.index, index].map((end) => board.place(end));
    const steps = Math.max(...from.map((start, axis) => Math.abs(to[axis] - start)));
    const along = (step) => from.map((start, axis) => Math.round(start + ((to[axis] - start) * step) / steps));
    this.#mark(Array.from({ length: steps }, (_, step) => board.index(...along(step + 1))), this.#stroke.mark);
    this.#stroke.index = index;
  }

  #end() {
    if (this.#stroke) this.onDrawn(this.board.view);
    this.#stroke = null;
  }

  #pressed(event) {
    if (![" ", "Enter"].includes(event.key) || !this.#brush.brush) return;
    event.preventDefault();
    this.#toggle(this.cursor.index);
    this.onDrawn(this.board.view);
  }
}
