// @ts-nocheck
// Zooming a board by its buttons, a pinch or Ctrl and the wheel. The stylesheet fits the board to
// its room; a zoom is a size of cell that overrides that, and never goes below it.

import { settings } from "../memory.js";

const FACTOR = 1.25;
const SMALL_BOARD = 81;
// Sizes of a cell, in pixels.
const [READABLE, COMFORTABLE, LARGEST] = [24, 34, 68];

const middleOf = ({ left, right, top, bottom }) => ({ clientX: (left + right) / 2, clientY: (top + bottom) / 2 });

class Zoom {
  #pinch = null;

  constructor(board, key) {
    Object.assign(this, { board, key });
    const isSmall = board.cells.length <= SMALL_BOARD && Math.max(board.width, board.height) < 10;
    for (const control of board.root.querySelectorAll("[data-zoom-controls]")) control.hidden = isSmall;
    if (isSmall) return;
    const remembered = key && settings.recall(key);
    if (remembered) this.#resize(remembered);
    board.table.classList.add("zoomable");
    board.root.addEventListener("click", ({ target }) => {
      const button = target.closest("[data-zoom]");
      if (button) this.#choose(board.cellSize * FACTOR ** Number(button.dataset.zoom), middleOf(board.visible));
    });
    for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
      board.viewport.addEventListener(type, (event) => this.#touched(event), { passive: false });
    }
    board.viewport.addEventListener("wheel", (event) => this.#wheeled(event), { passive: false });
  }

  /** Make the cells around a point large enough for a finger. */
  closeIn(point) {
    this.#choose(COMFORTABLE, point);
  }

  /** Zoom so that some cells can be read, and above all can be seen together. */
  frame(cells) {
    const { board } = this;
    const before = board.cellSize;
    let size = Math.max(before, matchMedia("(pointer: coarse)").matches ? READABLE : 0);
    // The clues shrink with the cells, so the room is known only by trying.
    for (let tries = 0; tries < 3; tries++) {
      if (size !== board.cellSize) this.#resize(size);
      const [box, { width, height }] = [board.boxOf(cells), board.visible];
      const excess = Math.max((box.width - 1) / width, (box.height - 1) / height);
      if (excess <= 1) break;
      size = Math.floor(board.cellSize / excess);
    }
    if (size === before) return;
    // A little more size is not worth cutting off the board's edge.
    this.#resize(0);
    if (size > board.cellSize * FACTOR) this.#resize(size);
  }

  #resize(size) {
    this.board.table.style.setProperty("--zoomed", `${Math.round(Math.min(LARGEST, size))}px`);
  }

  /** Where a point of the screen lies on the board, as shares of its width and height. */
  #spotAt({ clientX, clientY }) {
    const { left, top, width, height } = this.board.boxOf();
    return [(clientX - left) / width, (clientY - top) / height];
  }

  /** Resize, and keep a spot of the board under a point of the screen. */
  #zoomTo(size, point, [across, down] = this.#spotAt(point)) {
    this.#resize(size);
    const { left, top, width, height } = this.board.boxOf();
    this.board.viewport.scrollBy(left + across * width - point.clientX, top + down * height - point.clientY);
  }

  #choose(size, point) {
    this.#zoomTo(size, point);
    this.#settle();
  }

  /** A board that is whole again goes back to fitting, however the screen is turned. */
  #settle() {
    const { viewport, table, cellSize } = this.board;
    const isWhole = viewport.scrollWidth <= viewport.clientWidth && viewport.scrollHeight <= viewport.clientHeight;
    const isFitted = isWhole && cellSize >= parseFloat(table.style.getPropertyValue("--zoomed"));
    if (isFitted) this.#resize(0);
    if (this.key) settings.keep(this.key, isFitted ? null : cellSize);
    table.dispatchEvent(new Event("foothold:zoomed", { bubbles: true }));
  }

  /** Two fingers zoom and move the board at once. */
  #touched(event) {
    if (event.touches.length !== 2) {
      if (this.#pinch) this.#settle();
      this.#pinch = null;
      return;
    }
    if (event.cancelable) event.preventDefault();
    const [one, other] = event.touches;
    const point = middleOf({ left: one.clientX, right: other.clientX, top: one.clientY, bottom: other.clientY });
    const spread = Math.max(1, Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY));
    this.#pinch ??= { ratio: this.board.cellSize / spread, spot: this.#spotAt(point) };
    this.#zoomTo(this.#pinch.ratio * spread, point, this.#pinch.spot);
  }

  /** A pinch on a trackpad comes as this too. */
  #wheeled(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const pixels = Math.min(4, Math.ceil(Math.abs(event.deltaY) / 10));
    this.#choose(this.board.cellSize - pixels * Math.sign(event.deltaY), event);
  }
}

/** With a key, the zoom is remembered under it. */
export function zoomable(board, key = null) {
  return new Zoom(board, key);
}
