// <foothold-drill>: a position that takes one move for its answer, and then shows the reason.

import { Board } from "../gallery/js/play/board.js";
import { Cursor } from "../gallery/js/play/cursor.js";
import { zoomable } from "../gallery/js/play/zoom.js";
import "../gallery/js/reason.js";
import { showMinesLeft } from "../play/games/minesweeper/input.js";
import { Gestures, LEFT, RIGHT } from "../play/gestures.js";
import { noteIn } from "../play/signs.js";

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
    this.tools = [...this.querySelectorAll("[data-answers]")];
    this.noting = this.querySelector("[data-note]");
    this.cursor = new Cursor(board);
    board.table.role = "grid";
    board.viewport.removeAttribute("tabindex");
    this.cursor.rest(board.cells.findIndex((_, index) => this.#isOpen(index)));
    if (usesKeys) this.cursor.focus();

    new Gestures(this, { leastCell: LEAST_CELL, released: (press) => this.#released(press) });
    board.table.addEventListener("keydown", (event) => this.#typed(event));
    this.addEventListener("click", ({ target }) => this.#clicked(target));
    this.querySelector("[data-give-up]").addEventListener("click", () => this.#answer("", -1));
    form.addEventListener("htmx:afterRequest", () => board.only("chosen", []));
  }

  #isOpen(index) {
    const sign = this.board.signs[index];
    return sign === this.dataset.open || noteIn(sign) > 0;
  }

  /** A tool is chosen by its button, or by a clue of its colour. */
  #clicked(target) {
    if (target.closest("[data-note]")) this.#toggleNoting();
    const colour = target.closest(".clue [data-colour]")?.dataset.colour;
    const chosen = this.tools.find((tool) => tool.contains(target) || (colour && tool.dataset.colour === colour));
    if (chosen) for (const tool of this.tools) tool.ariaPressed = tool === chosen;
  }

  #toggleNoting() {
    if (this.noting) this.noting.ariaPressed = this.toggleAttribute("data-noting");
  }

  #released({ index, from, button, isHeld, ctrlKey }) {
    if (index !== from || ![LEFT, RIGHT].includes(button)) return;
    usesKeys = false;
    this.#answer(this.#actionOf(this.#tool(button === RIGHT || isHeld || ctrlKey)), index);
  }

  #typed(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (event.key.toUpperCase() === "N") this.#toggleNoting();
    const tool = this.tools.find(({ dataset }) => dataset.key === event.key.toUpperCase());
    if (!tool && ![" ", "Enter"].includes(event.key)) return;
    event.preventDefault();
    usesKeys = true;
    this.#answer(this.#actionOf(tool ?? this.#tool(false)), this.cursor.index);
  }

  /** The other tool is the last, or the first while the last is chosen. */
  #tool(isOther) {
    const { tools } = this;
    const chosen = tools.find((tool) => tool.ariaPressed === "true");
    return isOther ? tools.at(chosen === tools.at(-1) ? 0 : -1) : chosen;
  }

  #actionOf({ dataset }) {
    return "noting" in this.dataset ? dataset.denial : dataset.answers;
  }

  /** With no action, give up. */
  #answer(action, index) {
    if (!this.takesMoves || (action && !this.#isOpen(index))) return;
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
