// Turns a finger or a mouse on a board into presses that a game can trust. A touch that becomes a
// scroll or a pinch is cancelled, so a game should play a touch only when it is released.

import { within } from "../gallery/js/play/board.js";
import { setting } from "../players/settings.js";
import { holds } from "./presses.js";

export const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
/** @type {Record<number, number>} */
const BITS = { [LEFT]: 1, [MIDDLE]: 4, [RIGHT]: 2 };
// A finger that stays still for so long is no longer a long press, but only resting.
const REST_MILLISECONDS = 2000;
const DRIFT_PIXELS = 10;
// A mouse may slip this much of a cell past its border, and still mean that cell.
const SLIP = 1 / 3;
// What a finger has flung and has scrolled this recently is still gliding, and a touch only stops it.
const GLIDE_MILLISECONDS = 200;
// A drag scrolls the board once it has stayed at the edge: overshooting for a moment does not.
const [EDGE_PIXELS, DWELL_MILLISECONDS, FASTEST_PIXELS] = [14, 300, 14];
const DOUBLE_TAP_MILLISECONDS = 500;

// The browser cancels a pointer when it takes the touch for a scroll, of a board or of the page.
let [isFlung, scrolledAt] = [false, -Infinity];
addEventListener("pointercancel", () => (isFlung = true), { capture: true });
addEventListener("scroll", () => (scrolledAt = performance.now()), { capture: true });

/** @type {(box: DOMRect, by: number) => DOMRect} */
const grown = ({ x, y, width, height }, by) => new DOMRect(x - by, y - by, width + 2 * by, height + 2 * by);

/**
 * @typedef {object} Contact A pointer that is down.
 * @property {Press} press
 * @property {"play" | "zoom" | "pan"} mode
 * @property {PointerEvent} down
 * @property {PointerEvent} latest
 * @property {boolean} hasDrifted
 * @property {AbortController} ending
 */

export class Gestures {
  /** @type {Contact | null} */
  #contact = null;
  #releasedAt = -Infinity;
  #zoomedAt = -Infinity;

  /**
   * @param {Surface} surface
   * @param {PressHandler} handler
   */
  constructor(surface, handler) {
    this.surface = surface;
    this.handler = handler;
    this.board = surface.board;
    /** @type {HTMLElement} */
    const table = this.board.table;
    table.addEventListener("pointerdown", (event) => this.#begin(event));
    table.addEventListener("click", (event) => this.#clicked(event));
    table.addEventListener("contextmenu", (event) => event.preventDefault());
    // Or the middle button would begin the browser's own scrolling.
    table.addEventListener("mousedown", (event) => event.button === MIDDLE && event.preventDefault());
    // A finger that was held first draws in any direction, even where a swipe would scroll.
    table.addEventListener("touchmove", (event) => handler.drags && this.#contact?.press.isHeld && event.cancelable && event.preventDefault(), { passive: !handler.drags });
  }

  cancel() {
    if (!this.#contact) return;
    this.#finish();
    this.handler.cancelled?.();
  }

  /** @param {PointerEvent} event */
  #begin(event) {
    const [index, now] = [this.board.indexOf(event), performance.now()];
    const isTouch = event.pointerType !== "mouse";
    const isStopping = isTouch && isFlung && now - scrolledAt < GLIDE_MILLISECONDS;
    const isZooming = now - this.#zoomedAt < DOUBLE_TAP_MILLISECONDS;
    if (index < 0 || !event.isPrimary || isStopping || isZooming || !this.surface.takesMoves) return;
    if (this.handler.pad?.isInView && this.surface.tool !== "pan") return;
    const isTiny = isTouch && this.board.cellSize < (this.handler.leastCell ?? 0);
    /** @type {Contact} */
    const contact = {
      press: { from: index, index, isTouch, isHeld: false, button: LEFT, buttons: 0, ctrlKey: false },
      mode: this.surface.tool === "pan" ? "pan" : isTiny ? "zoom" : "play",
      down: event, latest: event, hasDrifted: false, ending: new AbortController(),
    };
    this.#contact = contact;
    this.#listen(contact, now);
    if (contact.mode !== "play") return;
    if (this.handler.drags) this.#watchEdges(contact, now);
    this.#tell("pressed", contact.press, event);
  }

  /**
   * On the document, since a press may leave the board and a second finger may land anywhere.
   * @param {Contact} contact
   * @param {number} begunAt
   */
  #listen(contact, begunAt) {
    const { press, down, ending } = contact;
    const options = { capture: true, signal: ending.signal };
    document.addEventListener("pointermove", (event) => event.pointerId === down.pointerId && this.#move(contact, event), options);
    document.addEventListener("pointerup", (event) => event.pointerId === down.pointerId && this.#end(contact, event), options);
    for (const type of ["pointercancel", "pointerdown"]) document.addEventListener(type, () => this.cancel(), options);
    if (!press.isTouch) return;
    // A busy page hears of a glide only after the touch that stopped it.
    document.addEventListener("scroll", () => isFlung && performance.now() - begunAt < GLIDE_MILLISECONDS && this.cancel(), options);
    const whileStill = (/** @type {() => void} */ act) => () => ending.signal.aborted || contact.hasDrifted || contact.mode !== "play" || act();
    setTimeout(whileStill(() => {
      press.isHeld = true;
      this.handler.moved?.(press);
    }), setting("longPress"));
    // A drag may still begin after a long thought.
    if (!this.handler.drags) setTimeout(whileStill(() => this.cancel()), REST_MILLISECONDS);
  }

  /**
   * @param {Contact} contact
   * @param {PointerEvent} event
   */
  #move(contact, event) {
    const { press, mode, down, latest: before } = contact;
    contact.latest = event;
    contact.hasDrifted ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > DRIFT_PIXELS;
    if (press.isTouch && !(mode === "play" && this.handler.drags)) {
      if (contact.hasDrifted) this.cancel();
    } else if (mode === "pan") {
      const { viewport } = this.board;
      // A board that is whole cannot move, and so the page does.
      (viewport.scrollHeight > viewport.clientHeight || viewport.scrollWidth > viewport.clientWidth ? viewport : window).scrollBy(before.clientX - event.clientX, before.clientY - event.clientY);
    } else if (event.buttons !== before.buttons && event.button in BITS) {
      // A further button comes as a move.
      const isDown = event.buttons & BITS[event.button];
      if (isDown && !this.handler.drags) press.index = this.#under(event);
      this.#tell(isDown ? "pressed" : "released", press, event);
    } else {
      this.#follow(contact);
    }
  }

  /**
   * @param {Contact} contact
   * @param {PointerEvent} event
   */
  #end({ press, mode, down, hasDrifted }, event) {
    // By the events' own times, since a busy page runs its timers late.
    const stayed = press.isTouch ? event.timeStamp - down.timeStamp : 0;
    [isFlung, this.#releasedAt] = [false, event.timeStamp];
    if (stayed >= REST_MILLISECONDS && !hasDrifted) return this.cancel();
    press.isHeld = stayed >= setting("longPress");
    this.#finish();
    if (mode === "play") this.#tell("released", press, event);
    if (mode !== "zoom") return;
    this.surface.zoom.closeIn(event);
    this.#zoomedAt = performance.now();
  }

  #finish() {
    this.#contact?.ending.abort();
    this.#contact = null;
  }

  /**
   * @param {"pressed" | "released"} what
   * @param {Press} press
   * @param {{button: number, buttons: number, ctrlKey: boolean}} event
   */
  #tell(what, press, { button, buttons, ctrlKey }) {
    this.handler[what]?.(Object.assign(press, { button, buttons, ctrlKey }));
  }

  /** @param {PointerEvent} event */
  #under(event) {
    return holds(this.board.visible, event) && holds(this.board.boxOf(), event) ? this.board.nearest(event) : -1;
  }

  /** @param {Contact} contact */
  #follow({ press, latest, hasDrifted }) {
    const { board, handler } = this;
    const mayHaveSlipped = !handler.drags || (press.index === press.from && !hasDrifted);
    const cell = board.cells[press.index];
    if (cell && mayHaveSlipped && holds(grown(cell.getBoundingClientRect(), board.cellSize * SLIP), latest)) return;
    const index = handler.drags ? board.nearest(latest) : this.#under(latest);
    if (index === press.index) return;
    press.index = index;
    handler.moved?.(press);
  }

  /**
   * For as long as a drag lasts, scroll along its line while it stays at an edge.
   * @param {Contact} contact
   * @param {number} insideAt
   */
  #watchEdges(contact, insideAt) {
    requestAnimationFrame((now) => {
      if (this.#contact !== contact) return;
      const { press, latest, hasDrifted } = contact;
      const [[row, column], [endRow, endColumn]] = [press.from, press.index].map((index) => this.board.place(index));
      const box = grown(this.board.visible, -EDGE_PIXELS);
      /** @type {(point: number, start: number, end: number) => number} */
      const past = (point, start, end) => within((point - within(point, start, end)) / 3, -FASTEST_PIXELS, FASTEST_PIXELS);
      const lean = Math.abs(endColumn - column) - Math.abs(endRow - row);
      const across = lean >= 0 ? past(latest.clientX, box.left, box.right) : 0;
      const down = lean <= 0 ? past(latest.clientY, box.top, box.bottom) : 0;
      const isAtEdge = hasDrifted && (across || down);
      if (isAtEdge && now - insideAt > DWELL_MILLISECONDS) {
        this.board.viewport.scrollBy(across + Math.sign(across), down + Math.sign(down));
        this.#follow(contact);
      }
      this.#watchEdges(contact, isAtEdge ? insideAt : now);
    });
  }

  /** A screen reader's click has no press before it. @param {MouseEvent} event */
  #clicked(event) {
    const index = this.board.indexOf(event);
    if (index < 0 || event.detail || event.timeStamp - this.#releasedAt < DOUBLE_TAP_MILLISECONDS || !this.surface.takesMoves) return;
    const press = { from: index, index, isTouch: false, isHeld: false, button: LEFT, buttons: BITS[LEFT], ctrlKey: false };
    this.handler.pressed?.(press);
    this.handler.released?.(Object.assign(press, { buttons: 0 }));
  }
}
