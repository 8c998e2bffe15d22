// Drawing a position. The text in the form is the position: each stroke rewrites it and asks again.

import { showMinesLeft } from "../../play/games/minesweeper/input.js";
import { tab } from "./memory.js";
import { clearOdds, showOdds } from "./odds.js";
import { Board } from "./play/board.js";
import { Cursor } from "./play/cursor.js";
import { zoomable } from "./play/zoom.js";
import "./reason.js";
import { request, toast } from "./requests.js";
import { moveTo } from "../../play/theatre.js";

const COVERED = "H";
const PAUSE_MILLISECONDS = 250;

class Analyser extends HTMLElement {
  #timer;
  #asking = false;
  #drawn; // Not read from the form, whose text may be of another size by now.

  connectedCallback() {
    this.board = new Board(this);
    this.form = document.getElementById("position");
    this.findings = this.querySelector("[data-findings]");
    this.shape = this.querySelector("[data-shape]");
    this.brushes = [...this.querySelectorAll("[name=brush]")];
    this.board.table.role = "grid";
    this.board.table.parentElement.removeAttribute("tabindex");
    new Cursor(this.board);
    zoomable(this.board);

    this.board.table.addEventListener("click", (event) => this.#draw(this.board.indexOf(event), this.#brush));
    this.board.table.addEventListener("keydown", (event) => this.#typed(event));
    this.shape.addEventListener("submit", (event) => this.#reshape(event));
    this.shape.elements.mines.addEventListener("input", ({ target }) => target.validity.valid && this.#recount(target.value));
    this.findings.addEventListener("toggle", () => this.#highlight(), { capture: true });
    this.findings.addEventListener("click", (event) => this.#share(event));
    this.#show();
    if (tab.recall("analysis-note")) toast(tab.recall("analysis-note"));
    tab.keep("analysis-note", null);
  }

  get #brush() {
    return this.brushes.find((brush) => brush.checked).value;
  }

  get #counter() {
    return this.querySelector("[data-mines]");
  }

  #typed(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const symbol = { " ": this.#brush, Enter: this.#brush, Backspace: COVERED, Delete: COVERED }[event.key] ?? event.key.toUpperCase();
    if (!this.brushes.some((brush) => brush.value === symbol)) return;
    event.preventDefault();
    this.#draw(this.board.indexOf(event), symbol);
  }

  #draw(index, symbol) {
    const { view } = this.board;
    if (index < 0 || view[index] === symbol) return;
    this.board.paint(view.slice(0, index) + symbol + view.slice(index + 1));
    this.#changed();
  }

  #recount(mines) {
    this.#counter.dataset.mines = Number(mines);
    this.#changed();
  }

  /** Another size needs another board, so the page is loaded again. What still fits is kept. */
  #reshape(event) {
    event.preventDefault();
    const { width, height, mines } = this.shape.elements;
    const area = width.valueAsNumber * height.valueAsNumber;
    if (mines.valueAsNumber > area) {
      const fewer = Math.min(area, Math.round((mines.valueAsNumber * area) / this.board.cells.length));
      tab.keep("analysis-note", `${mines.value} mines do not fit this size, so the total is now ${fewer}.`);
      this.#counter.dataset.mines = fewer;
    }
    this.#write(width.valueAsNumber, height.valueAsNumber, event.submitter?.name === "clear" ? "" : this.board.view);
    this.form.submit();
  }

  #write(width, height, view) {
    const { board } = this;
    const rowAt = (_, row) => view.slice(board.index(row, 0), board.index(row + 1, 0)).padEnd(width, COVERED).slice(0, width);
    const header = [width, height, this.#counter.dataset.mines].join("x");
    this.form.elements.position.value = [header, ...Array.from({ length: height }, rowAt)].join("\n");
  }

  #changed() {
    const { board } = this;
    this.#write(board.width, board.height, board.view);
    this.#drawn = this.form.elements.position.value;
    showMinesLeft(board);
    clearOdds(board);
    this.#unmark();
    this.findings.ariaBusy = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(), PAUSE_MILLISECONDS);
  }

  /** One question at a time, until the answer is about what the board shows. */
  async #ask() {
    if (this.#asking) return;
    this.#asking = true;
    let position, xhr;
    while (position !== this.#drawn) {
      position = this.#drawn;
      xhr = await request("post", this.form.action, { source: this.findings, target: this.findings, values: { position } });
    }
    this.#asking = this.findings.ariaBusy = false;
    if (xhr.status === 200) this.#show();
    else this.findings.replaceChildren();
  }

  #show() {
    const verdict = this.findings.firstElementChild;
    showOdds(this.board, verdict);
    showMinesLeft(this.board);
    this.#highlight();
    // A position that was refused has no link, and a reload must still find the last good one.
    if (this.#timer && !verdict.querySelector(".trouble")) moveTo(verdict.querySelector("[data-share]")?.href ?? this.form.action, "replaceState");
  }

  #highlight() {
    this.#unmark();
    if (this.findings.ariaBusy === "true") return;
    const reason = this.findings.querySelector("details[open] foothold-reason");
    if (reason) reason.showOn(this.board);
    else this.board.highlight({ clues: JSON.parse(this.findings.firstElementChild.dataset.faulty ?? "[]") });
  }

  #unmark() {
    for (const reason of this.findings.querySelectorAll("foothold-reason")) reason.erase();
    this.board.highlight();
  }

  #share(event) {
    const link = event.target.closest("[data-share]");
    if (!link || !navigator.clipboard) return;
    event.preventDefault();
    navigator.clipboard.writeText(link.href).then(() => toast("The link is copied."), () => location.assign(link.href));
  }
}

customElements.define("foothold-analyser", Analyser);
