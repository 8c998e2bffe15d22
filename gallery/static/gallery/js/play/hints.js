// A hint, unfolded a stage at a time: where to look, which technique, and why.

import { request } from "../requests.js";
import { stepIn } from "./board.js";

export class Hints {
  #step = null;
  #asking = false;

  constructor(play) {
    this.play = play;
    this.box = play.querySelector("[data-hint]");
  }

  get isOpen() {
    return this.box.childElementCount > 0;
  }

  /** Unfold the hint that is showing, or else fetch one. */
  async ask() {
    if (this.#step) return this.more();
    if (this.#asking) return;
    this.#asking = true;
    const { courier, board } = this.play;
    if ((await courier.begun()) && this.play.isPlaying && this.box.isConnected) {
      const view = board.view;
      const wasOnButton = document.activeElement?.dataset.command === "hint";
      await request("post", courier.state.hintUrl, { source: this.box, target: this.box });
      this.#step = stepIn(this.box);
      this.viewAsked = view;
      board.highlight({ clues: this.#step?.clues });
      // The hint takes its button's place, and so its focus.
      if (wasOnButton) (this.#button("more") ?? this.#button("dismiss"))?.focus({ preventScroll: true });
      this.box.scrollIntoView({ block: "nearest" });
      this.changed();
    }
    this.#asking = false;
  }

  more() {
    const [next, ...later] = this.box.querySelectorAll("[data-stage][hidden]");
    if (!next) return;
    next.hidden = false;
    if (!later.length) this.#showMoves();
    this.box.scrollIntoView({ block: "nearest" });
  }

  follow() {
    const { moves } = this.#step;
    this.clear();
    this.play.input.follow(moves);
  }

  /** A hint stays while the player works through it, and goes when they turn elsewhere. */
  changed() {
    if (!this.isOpen) return;
    const { board } = this.play;
    const targets = (this.#step?.moves ?? []).map(([, ...place]) => board.index(...place));
    const changes = [...board.view].flatMap((cell, index) => (cell === this.viewAsked[index] ? [] : [index]));
    const done = targets.filter((index) => changes.includes(index)).length;
    if (changes.length && (done === 0 || done === targets.length)) this.clear();
  }

  clear() {
    if (this.box.contains(document.activeElement)) this.play.focus();
    this.#step = null;
    this.box.replaceChildren();
    this.play.board.highlight();
  }

  #showMoves() {
    const [more, follow] = [this.#button("more"), this.#button("follow")];
    follow.hidden = false;
    if (document.activeElement === more) follow.focus({ preventScroll: true });
    more.hidden = true;
    this.play.board.highlight(this.#step);
  }

  #button(command) {
    return this.box.querySelector(`[data-command="${command}"]`);
  }
}
