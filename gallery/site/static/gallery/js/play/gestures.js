// Turns a finger or a mouse on a board into presses that a game can trust. A touch that becomes a
// scroll or a pinch is cancelled, so a game should play a touch only when it is released.
//
// A press has: from and index (cells; index is -1 off the board), isTouch, isHeld, button (the one
// that has just changed), buttons (all that are down) and ctrlKey.
// A handler may have:
//   pressed(press), released(press)   once for each button
//   moved(press)                      its cell has changed, or it has come to be held
//   cancelled()
//   drags                             whether a moving press draws, rather than scrolls or slips
//   leastCell                         under this many pixels a tap zooms in, and plays nothing

import { within } from "./board.js";

export const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
const BITS = { [LEFT]: 1, [MIDDLE]: 4, [RIGHT]: 2 };
const HOLD_MILLISECONDS = 400;
const DRIFT_PIXELS = 10;
// A mouse may slip this much of a cell past its border, and still mean that cell.
const SLIP = 1 / 3;
// A board that has scrolled this recently is still gliding, and a touch only stops it.
const GLIDE_MILLISECONDS = 120;
// A drag scrolls the board once it has stayed at the edge: overshooting for a moment does not.
const [EDGE_PIXELS, DWELL_MILLISECONDS, FASTEST_PIXELS] = [14, 300, 14];
// A press so soon after another, and so near it, is the second half of a double click.
const [ECHO_MILLISECONDS, ECHO_PIXELS] = [500, 16];

// A button or a card may give way to a board between the two halves.
let lastElsewhere = null;
document.addEventListener("pointerup", (event) => (lastElsewhere = event.target.closest?.("a, button") ? event : null), { capture: true });

const grown = ({ x, y, width, height }, by) => new DOMRect(x - by, y - by, width + 2 * by, height + 2 * by);
const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
const holds = (box, { clientX: x, clientY: y }) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

export class Gestures {
  #press = null;
  #down; // The event that began the press.
  #latest; // Its pointer's latest event.
  #mode; // "play", "zoom" or "pan".
  #timer;
  #isFlung = false;
  #scrolledAt = -Infinity;
  #releasedAt = -Infinity;

  constructor(play, handler) {
    Object.assign(this, { play, handler, board: play.board });
    const { table, viewport } = this.board;
    table.addEventListener("pointerdown", (event) => this.#begin(event));
    table.addEventListener("click", (event) => this.#clicked(event));
    table.addEventListener("contextmenu", (event) => event.preventDefault());
    // Or the middle button would begin the browser's own scrolling.
    table.addEventListener("mousedown", (event) => event.button === MIDDLE && event.preventDefault());
    viewport.addEventListener("scroll", (event) => (this.#scrolledAt = event.timeStamp));
    // On the document, since a press may leave the board and a second finger may land anywhere.
    const listeners = { pointermove: this.#move, pointerup: this.#end, pointercancel: this.#taken, pointerdown: this.cancel };
    for (const [type, listener] of Object.entries(listeners)) {
      const heeds = (event) => this.#press && (type === "pointerdown" || event.pointerId === this.#down.pointerId);
      document.addEventListener(type, (event) => heeds(event) && listener.call(this, event), { capture: true, signal: play.signal });
    }
  }

  cancel() {
    if (!this.#press) return;
    this.#finish();
    this.handler.cancelled?.();
  }

  #begin(event) {
    const index = this.board.indexOf(event);
    const isTouch = event.pointerType !== "mouse";
    this.#isFlung &&= event.timeStamp - this.#scrolledAt < GLIDE_MILLISECONDS;
    const isEcho = lastElsewhere && event.timeStamp - lastElsewhere.timeStamp < ECHO_MILLISECONDS && apart(event, lastElsewhere) < ECHO_PIXELS;
    if (index < 0 || !event.isPrimary || isEcho || this.#isFlung || !this.play.takesMoves) return;
    const isTiny = isTouch && this.board.cellSize < (this.handler.leastCell ?? 0);
    this.#mode = this.play.dataset.tool === "pan" ? "pan" : isTiny ? "zoom" : "play";
    this.#press = { from: index, index, isTouch, isHeld: false };
    this.#down = this.#latest = event;
    if (this.#mode !== "play") return;
    if (this.handler.drags) this.#watchEdges(this.#press, event.timeStamp);
    else if (isTouch) this.#timer = setTimeout(() => this.#hold(), HOLD_MILLISECONDS);
    this.#tell("pressed", event);
  }

  #hold() {
    this.#press.isHeld = true;
    this.handler.moved?.(this.#press);
  }

  #move(event) {
    const [press, before] = [this.#press, this.#latest];
    this.#latest = event;
    if (press.isTouch && !(this.#mode === "play" && this.handler.drags)) {
      if (this.#hasDrifted) this.cancel();
    } else if (this.#mode === "pan") {
      this.board.viewport.scrollBy(before.clientX - event.clientX, before.clientY - event.clientY);
    } else if (event.buttons !== before.buttons && event.button in BITS) {
      // A further button comes as a move.
      const isDown = event.buttons & BITS[event.button];
      if (isDown && !this.handler.drags) press.index = this.#under(event);
      this.#tell(isDown ? "pressed" : "released", event);
    } else {
      this.#follow();
    }
  }

  #end(event) {
    const [press, mode] = [this.#press, this.#mode];
    // By the events' own times, since a busy page runs its timers late.
    press.isHeld = press.isTouch && event.timeStamp - this.#down.timeStamp >= HOLD_MILLISECONDS;
    this.#releasedAt = event.timeStamp;
    this.#finish();
    if (mode === "zoom") this.play.zoom.closeIn(event);
    if (mode === "play") this.#tell("released", event, press);
  }

  /** The browser has taken the touch for a scroll. */
  #taken() {
    this.cancel();
    this.#isFlung = true;
  }

  #finish() {
    clearTimeout(this.#timer);
    this.#press = null;
  }

  #tell(what, { button, buttons, ctrlKey }, press = this.#press) {
    this.handler[what]?.(Object.assign(press, { button, buttons, ctrlKey }));
  }

  get #hasDrifted() {
    return apart(this.#latest, this.#down) > DRIFT_PIXELS;
  }

  #under(event) {
    return holds(this.board.visible, event) && holds(this.board.boxOf(), event) ? this.board.nearest(event) : -1;
  }

  #follow() {
    const [press, event, { board }] = [this.#press, this.#latest, this];
    const mayHaveSlipped = !this.handler.drags || (press.index === press.from && !this.#hasDrifted);
    const cell = board.cells[press.index];
    if (cell && mayHaveSlipped && holds(grown(cell.getBoundingClientRect(), board.cellSize * SLIP), event)) return;
    const index = this.handler.drags ? board.nearest(event) : this.#under(event);
    if (index === press.index) return;
    press.index = index;
    this.handler.moved?.(press);
  }

  /** For as long as a drag lasts, scroll along its line while it stays at an edge. */
  #watchEdges(press, insideAt) {
    requestAnimationFrame((now) => {
      if (this.#press !== press) return;
      const [[row, column], [endRow, endColumn]] = [press.from, press.index].map((index) => this.board.place(index));
      const box = grown(this.board.visible, -EDGE_PIXELS);
      const past = (point, start, end) => within((point - within(point, start, end)) / 3, -FASTEST_PIXELS, FASTEST_PIXELS);
      const lean = Math.abs(endColumn - column) - Math.abs(endRow - row);
      const across = lean >= 0 ? past(this.#latest.clientX, box.left, box.right) : 0;
      const down = lean <= 0 ? past(this.#latest.clientY, box.top, box.bottom) : 0;
      const isAtEdge = this.#hasDrifted && (across || down);
      if (isAtEdge && now - insideAt > DWELL_MILLISECONDS) {
        this.board.viewport.scrollBy(across + Math.sign(across), down + Math.sign(down));
        this.#follow();
      }
      this.#watchEdges(press, isAtEdge ? insideAt : now);
    });
  }

  /** A screen reader's click has no press before it. */
  #clicked(event) {
    const index = this.board.indexOf(event);
    if (index < 0 || event.detail || event.timeStamp - this.#releasedAt < ECHO_MILLISECONDS || !this.play.takesMoves) return;
    const press = { from: index, index, isTouch: false, isHeld: false };
    this.#tell("pressed", { button: LEFT, buttons: BITS[LEFT] }, press);
    this.#tell("released", { button: LEFT, buttons: 0 }, press);
  }
}
