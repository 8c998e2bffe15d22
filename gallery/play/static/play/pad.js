// The pad marks cells that are too small for a finger. While it is out, a press on the board only
// aims. Its arrows move the aim by one cell, and its Mark button is a press on the cell aimed at:
// held down while the arrows move, it is a drag.

import { LEFT } from "./gestures.js";
import { closest, dataOf, part } from "./state.js";

const [REPEAT_AFTER_MILLISECONDS, REPEAT_MILLISECONDS] = [350, 90];

export class Pad {
  isOut = false;
  /** @type {Press | null} */
  #press = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #repeater;

  /**
   * @param {Play} play
   * @param {PressHandler & {painted(): void}} handler
   */
  constructor(play, handler) {
    this.play = play;
    this.handler = handler;
    this.element = part(play, ".pad");
    const { board } = play;
    for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
      board.table.addEventListener(type, (/** @type {PointerEvent} */ event) => {
        if (event.buttons && event.isPrimary && this.isInView && play.tool !== "pan" && board.indexOf(event) >= 0) this.#aim(board.nearest(event));
      });
    }
    board.table.addEventListener("focusin", () => this.isOut && this.#aim(play.cursor.index));
    this.element.addEventListener("pointerdown", (event) => this.#down(closest(event, "button"), true));
    for (const type of ["pointerup", "pointerout", "pointercancel"]) this.element.addEventListener(type, (event) => this.#up(closest(event, "button")));
    this.element.addEventListener("contextmenu", (event) => event.preventDefault());
    // A key, or a screen reader, clicks with no press before it.
    this.element.addEventListener("click", (event) => {
      if (/** @type {PointerEvent} */ (event).pointerType || event.detail) return;
      this.#down(closest(event, "button"), false);
      this.#up(closest(event, "button"));
    });
  }

  /** On a small screen a hint takes its place, and a press on the board then marks as usual. */
  get isInView() {
    return this.element.offsetParent !== null;
  }

  toggle(isOut = !this.isOut) {
    const { play } = this;
    this.isOut = play.toggleAttribute("data-aiming", isOut);
    this.#press = null;
    part(play, '[data-command="aim"]').ariaPressed = String(isOut);
    this.#aim(play.cursor.index);
    play.dispatchEvent(new Event("foothold:zoomed"));
  }

  /** @param {number} index */
  #aim(index) {
    const { board, cursor } = this.play;
    const [row, column] = board.place(index);
    cursor.rest(index);
    board.only("sighted", this.isOut ? [...board.cells.keys()].filter((one) => board.place(one)[0] === row || board.place(one)[1] === column) : []);
    board.only("target", this.isOut ? [index] : []);
    if (this.#press) this.handler.moved?.(Object.assign(this.#press, { index }));
    this.handler.painted();
  }

  /** @type {(button: HTMLElement | null, repeats: boolean) => void} */
  #down(button, repeats) {
    const { cursor, takesMoves } = this.play;
    if (!button || !takesMoves) return;
    if (button.dataset.arrow) return this.#step(dataOf(button).arrow, repeats ? REPEAT_AFTER_MILLISECONDS : 0);
    this.#press = { from: cursor.index, index: cursor.index, isTouch: false, isHeld: false, button: LEFT, buttons: 1, ctrlKey: false };
    this.handler.pressed?.(this.#press);
  }

  /** @param {HTMLElement | null} button */
  #up(button) {
    const press = this.#press;
    if (!button) return;
    clearTimeout(this.#repeater);
    if (button.dataset.arrow || !press) return;
    this.#press = null;
    this.handler.released?.({ ...press, buttons: 0 });
  }

  /** @type {(arrow: string, wait: number) => void} */
  #step(arrow, wait) {
    const { board, cursor } = this.play;
    clearTimeout(this.#repeater);
    this.#aim(cursor.beside(arrow));
    board.bringIntoView(board.cells[cursor.index]);
    if (wait && this.isOut && this.play.isConnected) this.#repeater = setTimeout(() => this.#step(arrow, REPEAT_MILLISECONDS), wait);
  }
}
