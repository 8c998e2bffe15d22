// Carries numbered moves to the referee, one batch at a time, until each has been answered.

import { tab } from "../memory.js";
import { complaint, request } from "../requests.js";

const MAX_BATCH = 200;
const RETRY_MILLISECONDS = [300, 1000, 2000, 4000];

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const mayPass = (status) => status === 0 || status === 429 || status >= 500;

export class Courier {
  pending = [];
  #trip = null;

  /** `box` holds play/_state.html. `listener` has `answered()` and `troubled(message)`. */
  constructor(box, subject, listener) {
    Object.assign(this, { box, listener, key: `moves:${subject}` });
    box.toggleAttribute("data-quiet", true);
    // Moves that a reload cut off are sent after all.
    const left = tab.recall(this.key);
    if (left?.ordinal === this.state.ordinal && left.first <= this.count) {
      this.pending = left.moves.slice(this.count - left.first);
    }
  }

  get state() {
    return this.box.firstElementChild.dataset;
  }

  get count() {
    return Number(this.state.count);
  }

  send(moves) {
    this.pending.push(...moves);
    this.#keep();
    return this.delivered();
  }

  /** Resolves once no move is waiting. */
  delivered() {
    return (this.#trip ??= this.#drain());
  }

  /** Resolves once no move is waiting and the server holds an attempt. */
  async begun() {
    await this.delivered();
    if (!this.state.hintUrl) await (this.#trip ??= this.#drain({ evenIfEmpty: true }));
    return Boolean(this.state.hintUrl);
  }

  async restart() {
    if (!(await this.begun())) return;
    await (this.#trip ??= this.#drain({ restarting: true }));
  }

  async #drain({ evenIfEmpty = false, restarting = false } = {}) {
    // Lets the moves of one gesture gather, and #trip be set before it is cleared.
    await null;
    if (restarting) {
      await this.#post(this.state.restartUrl, {});
      this.pending = [];
      this.listener.answered();
    }
    if (evenIfEmpty) await this.#deliver();
    while (this.pending.length && this.box.isConnected) await this.#deliver();
    this.#trip = null;
  }

  async #deliver() {
    const batch = this.pending.slice(0, MAX_BATCH);
    const first = this.count;
    const status = await this.#post(this.state.movesUrl, { first, moves: JSON.stringify(batch) });
    if (status === null) return;
    // Otherwise the moves that wait were made on a board that is no longer the real one.
    const inStep = status === 200 && this.count === first + batch.length && this.state.outcome === "playing";
    this.pending = inStep ? this.pending.slice(batch.length) : [];
    this.#keep();
    this.listener.answered();
  }

  /** Resolves to the last status, or to null if the board has left the page meanwhile. */
  async #post(url, values) {
    for (let failures = 0; this.box.isConnected; failures++) {
      const xhr = await request("post", url, { source: this.box, target: this.box, values });
      if (!mayPass(xhr.status)) {
        this.listener.troubled([200, 409].includes(xhr.status) ? "" : complaint(xhr));
        return xhr.status;
      }
      this.listener.troubled(`${complaint(xhr)} Your moves are kept, and will be sent again.`);
      await sleep(RETRY_MILLISECONDS[Math.min(failures, RETRY_MILLISECONDS.length - 1)]);
    }
    return null;
  }

  #keep() {
    const left = { ordinal: this.state.ordinal, first: this.count, moves: this.pending };
    tab.keep(this.key, this.pending.length ? left : null);
  }
}
