// <foothold-drill>: a position that takes one move for its answer, and then shows the reason.

import { Board } from "../gallery/js/play/board.js";
import { Cursor } from "../gallery/js/play/cursor.js";
import { zoomable } from "../gallery/js/play/zoom.js";
import "../gallery/js/reason.js";
import { showMinesLeft } from "../play/games/minesweeper/input.js";
import { Gestures, LEFT, RIGHT } from "../play/gestures.js";

// The second half of a double click on Next must not answer the drill that it brings.
const GRACE_MILLISECONDS = 350;
const LEAST_CELL = 20;

// These outlast one drill, so that someone at the keyboard stays there.
let usesKeys = false;
let nextAt = -Infinity;

class Drill extends HTMLElement {
  get takesMoves() {
    const isBusy = !this.form || this.form.matches(".htmx-request");
    return !isBusy && performance.now() - nextAt > GRACE_MILLISECONDS;
  }

  connectedCallback() {
    this.board = new Board(this);
    this.zoom = zoomable(this.board);
    this.form = this.querySelector("form[data-answer]");
    showMinesLeft(this.board);
    if (this.form) this.#ask();
    else this.#tell();
  }

  #ask() {
    const { board, form } = this;
    this.tools = [...this.querySelectorAll("[data-action]")];
    this.cursor = new Cursor(board);
    board.table.role = "grid";
    board.viewport.removeAttribute("tabindex");
    const open = [...board.view].flatMap((sign, index) => (sign === this.dataset.open ? [index] : []));
    this.cursor.rest(open[0]);
    if (usesKeys) this.cursor.focus();

    new Gestures(this, { leastCell: LEAST_CELL, released: (press) => this.#released(press) });
    board.table.addEventListener("keydown", (event) => this.#typed(event));
    for (const tool of this.tools) {
      tool.addEventListener("click", () => this.tools.forEach((each) => (each.ariaPressed = each === tool)));
    }
    this.querySelector("[data-give-up]").addEventListener("click", () => this.#answer("", -1));
    form.addEventListener("htmx:afterRequest", () => board.only("chosen", []));
  }

  #released({ index, from, button, isHeld, ctrlKey }) {
    if (index !== from || ![LEFT, RIGHT].includes(button)) return;
    usesKeys = false;
    this.#answer(this.#action(button === RIGHT || isHeld || ctrlKey), index);
  }

  #typed(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const tool = this.tools.find(({ dataset }) => dataset.key === event.key.toUpperCase());
    if (!tool && ![" ", "Enter"].includes(event.key)) return;
    event.preventDefault();
    usesKeys = true;
    this.#answer(tool?.dataset.action ?? this.#action(false), this.cursor.index);
  }

  #action(isOther) {
    return this.tools.find((tool) => (tool.ariaPressed === "true") !== isOther).dataset.action;
  }

  /** With no action, give up. */
  #answer(action, index) {
    if (!this.takesMoves || (action && this.board.view[index] !== this.dataset.open)) return;
    const { elements } = this.form;
    elements.namedItem("action").value = action;
    [elements.row.value, elements.column.value] = action ? this.board.place(index) : ["", ""];
    this.board.only("chosen", action ? [index] : []);
    this.form.requestSubmit();
  }

  #tell() {
    const move = JSON.parse(this.dataset.move);
    if (move) this.board.only("chosen", [this.board.index(move[1], move[2])]);
    // The reason is a child, and so is set up after this element.
    queueMicrotask(() => this.querySelector("foothold-reason")?.showOn(this.board));
    const next = this.querySelector("[data-next]");
    next.focus({ preventScroll: true });
    next.addEventListener("click", ({ detail: clicks }) => clicks && (nextAt = performance.now()));
  }
}

customElements.define("foothold-drill", Drill);
