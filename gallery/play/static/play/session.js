// One game in play, apart from any board: its view, its clock and its end.
//
// An open game is judged here, at once, and the server replays it later. In a closed game the page
// shows what it can of the moves that wait, and only the server says how it ends.

import { clockAt, hasJumped, readingOf } from "./clock.js";
import { newId, progressOf } from "./outbox.js";

// A board of up to so many cells is sent only when it ends or is left. Larger ones are saved as they go.
const SHORT_GAME = 36;
const SAVE_MILLISECONDS = 4000;

export class Session {
  /**
   * @param {RulesClass} Rules
   * @param {State} state
   * @param {Outbox} outbox
   * @param {GoListener} listener
   */
  constructor(Rules, state, outbox, listener) {
    this.Rules = Rules;
    this.state = state;
    this.rules = new Rules(state.puzzle, state.ahead);
    this.outbox = outbox;
    this.listener = listener;
    const left = outbox.goes.findLast((go) => go.subject === state.subject && go.isOpen === state.isOpen);
    // The page may have been served before the last moves arrived, or long ago.
    this.go = left && (left.isDue || isFurther(left, state)) ? left : this.#newGo(progressOf(state));
    outbox.hold(this.go, this);
  }

  /** Whether a closed game has had its last move, and waits to be told that it is won. */
  get isFinished() {
    const { isOpen, isDue, outcome, view } = this.go;
    return !isOpen && isDue && outcome === "playing" && this.rules.outcome(view) === "won";
  }

  get takesMoves() {
    return this.go.outcome === "playing" && !this.go.clock.isPaused && !this.isFinished;
  }

  /** Whether `state` tells of this very go, at the outcome that it has here. */
  get isConfirmed() {
    return this.state.id === this.go.id && this.state.outcome === this.go.outcome;
  }

  /**
   * Make the moves of one gesture.
   * @param {Move[]} moves
   */
  move(moves) {
    if (!this.takesMoves || !moves.length) return;
    const { go, rules } = this;
    const [before, at] = [go.view, this.#readClock()];
    /** @type {Move[]} */
    const made = [];
    for (const move of moves) {
      go.view = rules.apply(go.view, move);
      made.push(move);
      if (rules.isLost?.(go.view)) break;
    }
    go.gestures.push({ moves: made, at });
    go.clicks += Number(go.view !== before);
    if (go.isOpen) go.outcome = rules.outcome(go.view);
    if (go.outcome === "won") go.view = rules.completed?.(go.view) ?? go.view;
    go.clock = clockAt(at, this.takesMoves);
    this.#put();
  }

  /** Start the clock for thinking that is done on the board but makes no move. */
  startClock() {
    if (!this.takesMoves || this.go.clock.isRunning) return;
    this.go.clock = clockAt(this.go.clock.reading, true);
    this.#put();
  }

  /**
   * Returns whether it could.
   * @param {boolean} pausing
   */
  pause(pausing) {
    const { clock, outcome } = this.go;
    if (outcome !== "playing" || this.state.isRanked || !(pausing ? clock.isRunning : clock.isPaused)) return false;
    this.go.clock = clockAt(this.#readClock(), !pausing, pausing);
    this.#put();
    return true;
  }

  /** Begin another go at an open game. The server hears of it with its moves. */
  restart() {
    const { go, state } = this;
    const blank = { id: newId(), count: 0, clicks: 0, clock: clockAt(0), view: state.start, ordinal: go.ordinal + 1 };
    this.leave();
    this.go = this.#newGo({ ...progressOf(state), ...blank, outcome: "playing" });
    this.outbox.hold(this.go, this);
  }

  /** Resolves to whether the server holds this go with every move, as a hint needs. */
  async save() {
    if (!this.isConfirmed) this.outbox.put(this.go, Infinity);
    return (await this.outbox.deliver()) && this.isConfirmed;
  }

  /**
   * Catch up with a state that came some other way than as an answer, if it is further on.
   * @param {State} state
   */
  offer(state) {
    const { go } = this;
    const isForgotten = !state.id && go.count > 0;
    if (go.isDue || state.subject !== go.subject || !(isForgotten || isFurther(state, go))) return;
    this.outbox.update(Object.assign(go, progressOf(state)));
    this.answered({ status: 200, state }, false);
  }

  leave() {
    this.outbox.release(this.go);
  }

  /** @type {GoListener["answered"]} */
  answered(answer, inStep) {
    const { go } = this;
    const state = (this.state = answer.state ?? this.state);
    this.rules = new this.Rules(state.puzzle, state.ahead);
    if (!go.isOpen && answer.state) {
      go.view = go.gestures.flatMap(({ moves }) => moves).reduce((view, move) => this.rules.apply(view, move), state.view);
    }
    // Moves that were refused are taken back. A game that ended on a puzzle that has gone still ended.
    if (!answer.state && (answer.status !== 404 || go.outcome === "playing")) Object.assign(go, progressOf(state));
    this.listener.answered(answer, inStep);
  }

  /** @param {string} message */
  troubled(message) {
    this.listener.troubled(message);
  }

  /** @type {(progress: Progress) => Go} */
  #newGo(progress) {
    return { ...progress, key: "", account: this.outbox.account, gestures: [], movedAt: Date.now(), isDue: false };
  }

  #readClock() {
    const { go } = this;
    go.hasJumped ||= hasJumped(go.clock);
    return readingOf(go.clock);
  }

  #put() {
    const { go } = this;
    const wait = go.view.length > SHORT_GAME ? SAVE_MILLISECONDS : Infinity;
    this.outbox.put(go, go.isOpen && go.outcome === "playing" ? wait : 0);
  }
}

/** @type {(one: Progress, other: Progress) => boolean} */
const isFurther = (one, other) => (one.ordinal - other.ordinal || one.count - other.count) > 0;
