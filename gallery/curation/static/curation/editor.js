// <foothold-editor>: a canvas for any game. The server says what its marks are, and judges it.

import { Board } from "../gallery/js/play/board.js";
import { Cursor } from "../gallery/js/play/cursor.js";
import { complaint } from "../gallery/js/requests.js";

const MOST_UNDOS_KEPT = 50;

class Editor extends HTMLElement {
  #past = [];
  /** While a pointer is down: the mark that it leaves, and the last cell that it was over. */
  #stroke = null;

  connectedCallback() {
    if (this.board) return;
    this.board = new Board(this.querySelector(".easel"));
    this.cursor = new Cursor(this.board);
    this.input = this.querySelector("[name=canvas]");
    this.verdict = this.querySelector(".verdict");
    const { table } = this.board;
    table.addEventListener("pointerdown", (event) => this.#begin(event));
    table.addEventListener("pointermove", (event) => this.#drag(event));
    table.addEventListener("lostpointercapture", () => {
      this.#stroke = null;
      this.#keep();
    });
    table.addEventListener("keydown", (event) => this.#pressed(event));
    this.addEventListener("click", (event) => this.#clicked(event));
    for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
      this.verdict.addEventListener(failure, ({ detail }) => (this.verdict.textContent = complaint(detail.xhr)));
    }
    this.input.form.addEventListener("change", () => this.#keep());
    addEventListener("beforeunload", () => this.#keep());
    if (history.state?.drawing) this.#restore(history.state.drawing);
  }

  /** The drawing belongs to this entry of the history: Back and a reload find it, a new visit does not. */
  #keep() {
    const fields = [...this.input.form.querySelectorAll("input[type=text]")].map(({ name, value }) => [name, value]);
    const drawing = { canvas: this.board.view, past: this.#past.slice(-MOST_UNDOS_KEPT), fields };
    history.replaceState({ ...history.state, drawing }, "");
  }

  #restore({ canvas, past, fields }) {
    for (const [name, value] of fields) this.input.form.elements[name].value = value;
    this.#past = past;
    // This may run before htmx has come to the verdict, which must hear of the drawing.
    htmx.process(this.verdict);
    this.#show(canvas);
  }

  get #brush() {
    return this.querySelector("[data-brush][aria-pressed=true]").dataset;
  }

  /** Draw on a cell, or rub out what the brush left there, and return the mark that it now has. */
  #toggle(index) {
    const { brush } = this.#brush;
    const mark = this.board.view[index] === brush ? this.dataset.blank : brush;
    this.#past.push(this.board.view);
    this.#mark([index], mark);
    return mark;
  }

  #mark(indexes, mark) {
    const { view } = this.board;
    const marks = [...("single" in this.#brush ? view.replace(mark, this.dataset.blank) : view)];
    for (const index of indexes) marks[index] = mark;
    this.#show(marks.join(""));
  }

  #show(canvas) {
    this.querySelector("[data-command=undo]").disabled = !this.#past.length;
    if (canvas === this.board.view) return;
    this.board.paint(canvas);
    this.input.value = canvas;
    this.verdict.dispatchEvent(new Event("foothold:drawn"));
    if (!this.#stroke) this.#keep();
  }

  #begin(event) {
    const index = this.board.indexOf(event);
    if (index < 0 || event.button || !event.isPrimary) return;
    const mark = this.#toggle(index);
    if ("single" in this.#brush) return;
    this.#stroke = { mark, index };
    this.board.table.setPointerCapture(event.pointerId);
  }

  /** A quick hand skips cells between two events, so the line between them is drawn. */
  #drag(event) {
    if (!this.#stroke || !event.isPrimary) return;
    const { board } = this;
    const index = board.nearest(event);
    const [from, to] = [this.#stroke.index, index].map((end) => board.place(end));
    const steps = Math.max(...from.map((start, axis) => Math.abs(to[axis] - start)));
    const along = (step) => from.map((start, axis) => Math.round(start + ((to[axis] - start) * step) / steps));
    this.#mark(Array.from({ length: steps }, (_, step) => board.index(...along(step + 1))), this.#stroke.mark);
    this.#stroke.index = index;
  }

  #pressed(event) {
    if (event.key === " " || event.key === "Enter") this.#toggle(this.cursor.index);
    else if (event.key.toLowerCase() === "z") this.#undo();
    else return;
    event.preventDefault();
  }

  #clicked({ target }) {
    const button = target.closest("button");
    const { brush, command } = button?.dataset ?? {};
    if (brush) for (const other of this.querySelectorAll("[data-brush]")) other.ariaPressed = other === button;
    if (command === "undo") this.#undo();
    if (command === "clear") {
      this.#past.push(this.board.view);
      this.#show(this.dataset.blank.repeat(this.board.cells.length));
    }
  }

  #undo() {
    if (this.#past.length) this.#show(this.#past.pop());
  }
}

customElements.define("foothold-editor", Editor);
