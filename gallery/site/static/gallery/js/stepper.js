// <foothold-stepper>: the frames of a walkthrough or a replay, by buttons, slider and keys.

import { showMinesLeft } from "../../play/games/minesweeper/input.js";
import { Board } from "./play/board.js";
import { zoomable } from "./play/zoom.js";
import "./reason.js";
import { Review } from "./review.js";

const KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
// A replay keeps the player's own pace, but shows every move and skips the long thinks.
const [SHORTEST_PAUSE, LONGEST_PAUSE] = [80, 1500];

class Stepper extends HTMLElement {
  #timer = null;

  connectedCallback() {
    this.board = new Board(this);
    this.firstView = this.board.view;
    this.frames = JSON.parse(this.querySelector("#frames").textContent);
    this.last = this.frames.length - 1;
    this.slider = this.querySelector("[type=range]");
    this.runner = this.querySelector("[data-run]");
    this.reason = this.querySelector("foothold-reason");
    this.reason.showOn(this.board);
    zoomable(this.board);

    this.slider.addEventListener("input", () => this.turnTo(this.slider.valueAsNumber));
    this.runner?.addEventListener("click", () => this.#toggle());
    for (const button of this.querySelectorAll("[data-by]")) {
      button.addEventListener("click", () => this.#step(Number(button.dataset.by)));
    }
    document.addEventListener("keydown", (event) => this.#pressed(event));
    this.review = this.querySelector(".review") && new Review(this);
    const { hash } = location;
    this.#show(0);
    this.review?.follow(hash);
    this.#makeRoom();
  }

  /** Show a moment of the review, on the board as it then was. */
  open(moment) {
    this.#pause();
    this.#show(moment.frame, { moment });
    this.#makeRoom();
  }

  /** On a small screen the board and the words only fit together without the page's heading. */
  #makeRoom() {
    const { top } = this.getBoundingClientRect();
    if (this.querySelector(".hint").getBoundingClientRect().bottom > innerHeight || top < 0) scrollBy({ top: top - 4 });
  }

  #pressed(event) {
    const { key, target } = event;
    // The arrows scroll a board that has the focus.
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches(".viewport")) return;
    if (key in KEYS) this.#step(KEYS[key]);
    else if (key === " " && this.runner && !target.matches("button")) this.#toggle();
    else return;
    event.preventDefault();
  }

  /** A long reason is gone through a link at a time, in either direction. */
  #step(by) {
    if (!this.reason.turn(by)) this.turnTo(this.place + by, { fromEnd: by === -1 });
  }

  turnTo(place, options) {
    this.#pause();
    this.#show(Math.max(0, Math.min(this.last, place)), options);
  }

  #toggle() {
    if (this.#timer !== null) return this.#pause();
    if (this.place === this.last) this.#show(0);
    this.#announceRunning(true);
    this.#run();
  }

  #run() {
    if (this.place === this.last) return this.#pause();
    const gap = this.frames[this.place + 1].at - this.frames[this.place].at;
    this.#timer = setTimeout(() => {
      this.#show(this.place + 1);
      this.#run();
    }, Math.max(SHORTEST_PAUSE, Math.min(LONGEST_PAUSE, gap)));
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
    if (this.runner) this.#announceRunning(false);
  }

  #announceRunning(running) {
    this.runner.ariaLabel = running ? "Pause" : "Play";
    this.querySelector(".hint").ariaLive = running ? "off" : "polite";
  }

  #show(place, { fromEnd, moment } = {}) {
    const frame = moment ?? this.frames[place];
    this.place = place;
    const cells = [...this.firstView];
    for (const { changes } of [...this.frames.slice(0, place + 1), frame]) {
      for (const [index, shows] of changes) cells[index] = shows;
    }
    this.board.paint(cells.join(""));
    this.board.only("slipped", (frame.slips ?? []).map((place) => this.board.index(...place)));
    this.board.bringIntoView(this.querySelector(".slipped"));
    this.reason.tell(frame, { fromEnd });
    this.#tell(frame);
    this.review?.shown(frame);
    showMinesLeft(this.board);
    this.slider.value = place;
    // Not `disabled`, which would take the focus away.
    this.querySelector('[data-by="-1"]').ariaDisabled = place === 0;
    this.querySelector('[data-by="1"]').ariaDisabled = place === this.last;
  }

  #tell({ title, remark, technique, patterns = [] }) {
    Object.assign(this.querySelector("[data-remark]"), { textContent: remark, hidden: !remark });
    this.querySelector("[data-title]").textContent = this.slider.ariaValueText = title;
    for (const link of this.querySelectorAll("[data-technique]")) link.hidden = link.dataset.technique !== technique;
    // A step goes by the last of its patterns.
    for (const link of this.querySelectorAll("[data-pattern]")) link.hidden = link.dataset.pattern !== patterns.at(-1);
  }
}

customElements.define("foothold-stepper", Stepper);
