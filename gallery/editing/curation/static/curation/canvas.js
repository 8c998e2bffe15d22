// Drawing on one board with a pointer or the keys. The server says what its marks are.

import { Board } from "../gallery/js/play/board.js";
import { Cursor } from "../gallery/js/play/cursor.js";
import { zoomable } from "../gallery/js/play/zoom.js";
import { Gestures, LEFT } from "../play/gestures.js";

export class Canvas {
  drags = true;
  takesMoves = true;
  /** While a pointer is down: the mark that it leaves, its last cell or its area, and the marks before it. */
  #stroke = null;

  /** `root` comes from curation/_canvas.html. `onDrawn` gets the marks after each stroke. */
  constructor(root, onDrawn) {
    Object.assign(this, { root, onDrawn, board: new Board(root) });
    this.cursor = new Cursor(this.board);
    this.zoom = zoomable(this.board);
    this.gestures = new Gestures(this, this);
    this.board.table.addEventListener("keydown", (event) => this.#typed(event));
    root.addEventListener("click", ({ target }) => this.#clicked(target));
    root.addEventListener("keydown", (event) => this.#chooseBy(event));
  }

  /** Go on with the tools of the canvas that this one replaces. */
  follow(old) {
    const colour = old.swatch?.value;
    const same = colour ? this.root.querySelector(`[data-colour][value="${colour}"]`) : null;
    this.choose(same ?? this.root.querySelector(`[data-brush="${old.#brush.brush}"]`));
    if (old.#floods && this.#flood) this.#flood.ariaPressed = true;
  }

  /** The button of the chosen colour, if the brush is one. */
  get swatch() {
    return this.root.querySelector("[data-colour][aria-pressed=true]");
  }

  get #flood() {
    return this.root.querySelector("[data-flood]");
  }

  get #floods() {
    return this.#flood?.ariaPressed === "true";
  }

  get blank() {
    return this.root.dataset.blank.repeat(this.board.cells.length);
  }

  get tool() {
    return this.#brush.brush ? "draw" : "pan";
  }

  get #brush() {
    return this.root.querySelector("[data-brush][aria-pressed=true]").dataset;
  }

  choose(button) {
    if (!button) return;
    for (const other of this.root.querySelectorAll("[data-brush]")) other.ariaPressed = other === button;
    this.root.dispatchEvent(new Event("foothold:brush", { bubbles: true }));
  }

  #clicked(target) {
    if (target.closest("[data-flood]")) this.#flood.ariaPressed = !this.#floods;
    this.choose(target.closest("[data-brush]"));
  }

  #chooseBy({ key, altKey, ctrlKey, metaKey }) {
    if (/^[1-9]$/.test(key) && !(altKey || ctrlKey || metaKey)) this.choose(this.root.querySelector(`[data-brush][data-colour="${key}"]`));
  }

  /** The cells that have one cell's mark, and join it side to side. */
  #areaAt(index) {
    const { view, width } = this.board;
    const area = new Set([index]);
    for (const at of area) {
      const beside = [at - width, at + width, at % width ? at - 1 : -1, (at + 1) % width ? at + 1 : -1];
      for (const next of beside) if (view[next] === view[index]) area.add(next);
    }
    return [...area];
  }

  /** The mark that a press leaves on a cell: the brush's, unless it is there already. */
  #toggled(index) {
    const { brush } = this.#brush;
    return this.board.view[index] === brush ? this.root.dataset.blank : brush;
  }

  #mark(indexes, mark) {
    const { view } = this.board;
    const marks = [...("single" in this.#brush ? view.replace(mark, this.root.dataset.blank) : view)];
    for (const index of indexes) marks[index] = mark;
    this.board.paint(marks.join(""));
  }

  /** A finger's mark shows only once it is sure not to be a swipe that scrolls the page. */
  pressed({ from, button, isTouch }) {
    if (button !== LEFT || this.#stroke) return this.gestures.cancel();
    this.#stroke = { mark: this.#toggled(from), index: from, before: this.board.view };
    if (this.#floods) this.#stroke.area = this.#areaAt(from);
    if (!isTouch) this.moved({ index: from });
  }

  /** A quick hand skips cells between two events, so the line between them is drawn. */
  moved({ index }) {
    const { board } = this;
    if (this.#stroke.area) return this.#mark(this.#stroke.area, this.#stroke.mark);
    const end = "single" in this.#brush ? this.#stroke.index : index;
    const [from, to] = [this.#stroke.index, end].map((each) => board.place(each));
    const steps = Math.max(...from.map((start, axis) => Math.abs(to[axis] - start)));
    const along = (step) => from.map((start, axis) => Math.round(start + ((to[axis] - start) * step) / (steps || 1)));
    this.#mark(Array.from({ length: steps + 1 }, (_, step) => board.index(...along(step))), this.#stroke.mark);
    this.#stroke.index = end;
  }

  released(press) {
    this.moved(press);
    this.#stroke = null;
    this.onDrawn(this.board.view);
  }

  cancelled() {
    if (this.#stroke) this.board.paint(this.#stroke.before);
    this.#stroke = null;
  }

  #typed(event) {
    if (![" ", "Enter"].includes(event.key) || !this.#brush.brush) return;
    event.preventDefault();
    const { index } = this.cursor;
    this.#mark(this.#floods ? this.#areaAt(index) : [index], this.#toggled(index));
    this.onDrawn(this.board.view);
  }
}
