// <foothold-play>: one game in play. It shows the server's view with the waiting moves on top.

import { INPUTS } from "../games/index.js";
import { settings } from "../memory.js";
import { Board, stepIn } from "./board.js";
import { Clock } from "./clock.js";
import { Courier } from "./courier.js";
import { Cursor } from "./cursor.js";
import { Hints } from "./hints.js";
import { zoomable } from "./zoom.js";

class Play extends HTMLElement {
  connectedCallback() {
    if (this.board) return;
    this.board = new Board(this);
    this.cursor = new Cursor(this.board);
    this.clock = new Clock(this.querySelector("[role=timer]"));
    this.courier = new Courier(this.querySelector("[data-state]"), this.dataset.subject, this);
    this.hints = new Hints(this);
    this.input = new INPUTS[this.dataset.game](this);
    this.ordinal = this.courier.state.ordinal;
    zoomable(this.board);
    this.#choose(settings.recall(`tool:${this.dataset.game}`));
    this.addEventListener("click", (event) => this.#clicked(event));
    this.addEventListener("keydown", (event) => this.#pressed(event));
    this.answered();
    this.courier.delivered();
    this.#goToStart();
  }

  disconnectedCallback() {
    this.clock.stop();
  }

  get isPlaying() {
    return this.dataset.outcome === "playing";
  }

  focus() {
    this.cursor.focus(undefined, { preventScroll: true });
  }

  /** Make moves: each is [action, row, column]. */
  move(moves) {
    if (!this.isPlaying || !moves.length) return;
    this.courier.send(moves);
    this.clock.start();
    this.paint();
  }

  /** Paint the moves that wait, and any that a gesture has not let go of yet. */
  paint(tentative = []) {
    const { state, pending } = this.courier;
    this.board.paint(this.input.foresee(state.view, [...pending, ...tentative]));
    this.input.painted(pending);
    if (!tentative.length) this.hints.changed();
  }

  answered() {
    const { outcome, ordinal, elapsed, started } = this.courier.state;
    const turned = outcome !== this.dataset.outcome || ordinal !== this.ordinal;
    this.dataset.outcome = outcome;
    this.ordinal = ordinal;
    this.clock.set(Number(elapsed), this.isPlaying && started !== undefined);
    if (turned) {
      this.hints.clear();
      this.input.forget();
    }
    this.paint(this.input.tentative);
    // The move that lost stays in view, however far away the missed one lies.
    if (!this.isPlaying) this.board.highlight(stepIn(this.courier.box), { scroll: false });
    if (turned) this.#announce(outcome);
    this.dispatchEvent(new Event("foothold:answered", { bubbles: true }));
  }

  troubled(message) {
    const box = this.querySelector("[data-trouble]");
    box.hidden = !message;
    box.textContent = message;
  }

  /** A large board opens scrolled to where there is something to do. */
  #goToStart() {
    const index = Math.max(0, this.input.start());
    this.cursor.rest(index);
    requestAnimationFrame(() => this.board.bringIntoView(this.board.cells[index], { centre: true }));
  }

  #announce(outcome) {
    this.dispatchEvent(new Event(`foothold:${outcome}`, { bubbles: true }));
    const onward = this.querySelector(`[data-onward][data-when~="${outcome}"]`);
    if (onward) onward.focus({ preventScroll: true });
    else this.focus();
    (onward ?? this.querySelector(".toolbar")).scrollIntoView({ block: "nearest" });
  }

  #choose(tool) {
    const buttons = [...this.querySelectorAll("button[data-tool]:not([hidden])")];
    const chosen = buttons.find((button) => button.dataset.tool === tool) ?? buttons[0];
    for (const button of buttons) button.ariaPressed = button === chosen;
    this.dataset.tool = chosen.dataset.tool;
  }

  #clicked({ target }) {
    const { tool, command } = target.closest("button")?.dataset ?? {};
    if (tool) {
      this.#choose(tool);
      settings.keep(`tool:${this.dataset.game}`, tool);
    }
    if (target.matches(".result summary")) this.board.highlight(stepIn(this.courier.box));
    if (command === "restart") this.courier.restart();
    if (command === "hint") this.hints.ask();
    if (command === "more") this.hints.more();
    if (command === "follow") this.hints.follow();
    if (command === "dismiss") this.hints.clear();
  }

  #pressed(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey || target.matches("input, textarea, select")) return;
    if (key.toLowerCase() === "h" && this.isPlaying) this.hints.ask();
    if (key === "Escape" && this.hints.isOpen) {
      // Or the dialog would close with it.
      event.preventDefault();
      this.hints.clear();
    }
  }
}

customElements.define("foothold-play", Play);
