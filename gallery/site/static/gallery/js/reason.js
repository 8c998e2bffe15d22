// @ts-nocheck
// <foothold-reason>: a step's reason. A long one is read a link at a time, and the marks that it
// supposes or derives are pencilled on the board. templates/play/_reason.html is its markup.

class Reason extends HTMLElement {
  #step;
  #board = null;
  #pencils = [];
  #place = 0;
  #isWhole = false;

  connectedCallback() {
    if (this.#step) return;
    const fields = ["clues", "cells", "moves", "links"].map((key) => [key, JSON.parse(this.dataset[key] ?? "[]")]);
    this.#step = Object.fromEntries(fields);
    this.addEventListener("click", (event) => this.#clicked(event));
    this.#render();
  }

  disconnectedCallback() {
    this.erase();
  }

  /** The step's clues, cells, moves and links. */
  get step() {
    return this.#step;
  }

  /** Mark the board as the paragraph in view asks, and go on doing so as the reader turns. */
  showOn(board, { scroll = true } = {}) {
    this.#board = board;
    this.#draw(scroll);
  }

  /** Rub out the pencil marks and leave the board alone, until `showOn` is called again. */
  erase() {
    this.#rubOut();
    this.#board = null;
  }

  /** Tell another step in this one's place, from its first link or its last. */
  tell({ reason, clues = [], cells = [], moves = [], links = [] }, { fromEnd = false } = {}) {
    const paragraphs = reason.map((textContent) => Object.assign(document.createElement("p"), { textContent }));
    this.querySelector("[data-paragraphs]").replaceChildren(...paragraphs);
    this.#step = { clues, cells, moves, links };
    this.#place = fromEnd ? Math.max(0, links.length - 1) : 0;
    this.#render();
  }

  /** Go so many links on, or back. Returns whether there was such a link. */
  turn(by) {
    if (!this.#isPaged || !this.#step.links[this.#place + by]) return false;
    this.#place += by;
    this.#render();
    return true;
  }

  get #isPaged() {
    return this.#step.links.length > 0 && !this.#isWhole;
  }

  #clicked({ target }) {
    const { turn, whole } = target.closest("button")?.dataset ?? {};
    if (turn) this.turn(Number(turn));
    if (whole === undefined) return;
    this.#isWhole = !this.#isWhole;
    this.#render();
  }

  #render() {
    const count = this.#step.links.length;
    for (const [place, paragraph] of [...this.querySelector("[data-paragraphs]").children].entries()) {
      paragraph.hidden = this.#isPaged && place !== this.#place;
    }
    this.querySelector(".links").hidden = !count;
    this.querySelector("[data-whole]").ariaPressed = this.#isWhole;
    this.querySelector("[data-place]").textContent = this.#isWhole ? `${count} parts` : `Part ${this.#place + 1} of ${count}`;
    for (const button of this.querySelectorAll("[data-turn]")) {
      // Not `disabled`, which would take the focus away.
      button.ariaDisabled = !this.#isPaged || !this.#step.links[this.#place + Number(button.dataset.turn)];
    }
    this.#draw(true);
  }

  #draw(scroll) {
    const board = this.#board;
    this.#rubOut();
    if (!board) return;
    if (!this.#isPaged) {
      board.highlight(this.#step, { scroll });
      return;
    }
    const { links, moves } = this.#step;
    const [clues, cells, marks] = links[this.#place];
    const isLast = this.#place === links.length - 1;
    board.highlight({ clues, cells, moves: isLast ? moves : [] }, { scroll });
    const earlier = new Set(links[this.#place - 1]?.[2].map(String));
    this.#pencils = marks.map((mark) => pencil(board, mark, !earlier.has(String(mark))));
    const fresh = [".mentioned > .fresh", ".fresh"].flatMap((kind) => this.#pencils.filter((mark) => mark.matches(kind))).at(0);
    if (scroll && fresh && !isLast) board.bringIntoView(fresh.closest("td"));
  }

  #rubOut() {
    for (const mark of this.#pencils.splice(0)) mark.remove();
  }
}

function pencil(board, [action, row, column], isFresh) {
  const mark = Object.assign(document.createElement("span"), { className: isFresh ? "pencil fresh" : "pencil" });
  mark.dataset.action = action;
  const index = board.index(row, column);
  return (action.startsWith("not-") ? board.pipsOf(index) : board.cells[index]).appendChild(mark);
}

customElements.define("foothold-reason", Reason);
