// What the server holds of the game on the page, and the way to change it: through the outbox.

import { askForState, parcelOf } from "../outbox.js";
import { complaint, toast } from "../requests.js";

export class Courier {
  #parcel = null;

  /** `box` holds play/_state.html. `listener` has `answered(inStep)` and `troubled(message)`. */
  constructor(box, subject, listener) {
    Object.assign(this, { box, subject, listener });
    this.#takeParcel();
    // An answer may have overtaken the page.
    const { state } = this.#parcel;
    if (state?.dataset.ordinal === this.state.ordinal && Number(state.dataset.count) > this.count) box.replaceChildren(state);
  }

  get state() {
    return this.box.firstElementChild.dataset;
  }

  get count() {
    return Number(this.state.count);
  }

  /** The moves that the server's state does not show yet. */
  get pending() {
    const { first, gestures } = this.#parcel.contents;
    return gestures.flatMap(({ moves }) => moves).slice(Math.max(0, this.count - first));
  }

  get isWaiting() {
    return this.#parcel.isWaiting;
  }

  /** The game's clock, as the outbox knows it if that has news, or else as the server does. */
  get clock() {
    const { elapsed, started, paused, outcome, ranked } = this.state;
    const isOpen = outcome === "playing";
    if (isOpen && this.isWaiting && ranked === undefined) return { ...this.#parcel.contents.clock, reading: this.#parcel.clockReading };
    const isPaused = paused !== undefined;
    return { reading: Number(elapsed), isRunning: isOpen && started !== undefined && !isPaused, isPaused };
  }

  /** Send gestures, each {moves, at}, with the clock as it stands. There may be none. */
  send(gestures, clock) {
    const { movesUrl, shown } = this.state;
    if (!this.isWaiting) Object.assign(this.#parcel.contents, { url: movesUrl, shown, first: this.count });
    return this.#parcel.add(gestures, clock);
  }

  /** Resolves once no move is waiting. */
  delivered() {
    return this.#parcel.delivered();
  }

  /** Resolves to whether the server holds an attempt, once it has every move. */
  async begun() {
    await this.delivered();
    if (!this.state.hintUrl) await this.send([], this.clock);
    return Boolean(this.state.hintUrl);
  }

  async restart() {
    if (!(await this.begun())) return;
    const { xhr, state } = await askForState("post", this.state.restartUrl);
    if (state) this.answered(state, false);
    else toast(complaint(xhr));
  }

  /** Read the state afresh from the game's own page. */
  async refresh(url) {
    await this.delivered();
    const before = this.box.firstElementChild;
    const { state } = await askForState("get", url, { select: "[data-state] > *" });
    if (state && !this.isWaiting && before === this.box.firstElementChild) this.answered(state, false);
  }

  /** The board has left the page. Its moves go on without it. */
  leave() {
    if (this.#parcel?.listener === this) this.#parcel.listener = null;
  }

  answered(state, inStep) {
    if (state) this.box.replaceChildren(state);
    if (this.state.ordinal !== this.#parcel.contents.ordinal) this.#takeParcel();
    this.listener.answered(inStep);
  }

  troubled(message) {
    this.listener.troubled(message);
  }

  #takeParcel() {
    this.leave();
    this.#parcel = parcelOf(this.subject, this.state.ordinal);
    this.#parcel.listener = this;
  }
}
