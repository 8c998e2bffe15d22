// The outbox: every game's moves that the server has not answered yet. They wait in the browser's
// storage, and whichever page is open delivers them, several games in one request. The server
// skips what it has already, so sending anything twice is harmless.

import { hasJumped, readingOf } from "./clock.js";

const PREFIX = "go:";
// The server's limit on games, and enough moves to keep a request well within its limit on size.
const [MOST_GAMES, MOST_MOVES] = [20, 10_000];
// Delivered games in progress are remembered, so that they open offline as they were left.
const MOST_REMEMBERED = 20;
const RETRY_MILLISECONDS = [500, 1000, 2000, 4000, 8000];
const SIGNED_OUT = "You have been signed out. Sign in again, and this game will be sent.";

/** A random UUID, which crypto.randomUUID() gives only to sites with HTTPS. */
export function newId() {
  const hex = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0"));
  return hex.join("").replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

/** @type {(state: State) => Progress} */
export const progressOf = ({ id, subject, ordinal, count, view, outcome, clicks, clock, isOpen, shown }) => (
  { id: id || newId(), subject, ordinal, count, view, outcome, clicks, clock, isOpen, shown, hasJumped: false }
);

/** The number of moves that a go will have once the server has them all. */
const endOf = (/** @type {Go} */ go) => go.gestures.reduce((sum, { moves }) => sum + moves.length, go.count);

export class Outbox {
  /** Who is signed in on this device, or nothing for a guest. */
  account = "";
  /** @type {Map<string, Go>} This page's own goes, which it keeps even with storage switched off. */
  #own = new Map();
  /** @type {Map<Go, GoListener>} */
  #listeners = new Map();
  /** @type {Promise<boolean> | null} */
  #trip = null;
  #isAsked = false;
  #failures = 0;
  #isOneAtATime = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {Memory} memory
   * @param {(values: Record<string, string>) => Promise<Reply>} post
   * @param {(answers: Answer[], wasLate: boolean) => void} report Told what became of games whose boards have gone.
   */
  constructor(memory, post, report) {
    this.memory = memory;
    this.post = post;
    this.report = report;
  }

  /** The present player's goes, the earliest played first. */
  get goes() {
    return this.#all.filter((go) => this.#isTheirs(go));
  }

  get due() {
    return this.goes.filter((go) => go.isDue);
  }

  /**
   * Take a go as this page's own. One from storage moves to a new key, away from the tab that wrote it.
   * @param {Go} go
   * @param {GoListener} listener
   */
  hold(go, listener) {
    this.#listeners.set(go, listener);
    go.account ||= this.account;
    if (this.#own.has(go.key)) return;
    const old = go.key;
    go.key = PREFIX + newId();
    this.#own.set(go.key, go);
    if (!old) return;
    this.memory.keep(old, null);
    this.#store(go);
  }

  /**
   * Its board has gone, and its moves go on without it.
   * @param {Go} go
   */
  release(go) {
    this.#listeners.delete(go);
    if (go.isDue) this.deliver();
    else this.#own.delete(go.key);
  }

  /**
   * Store a go that has changed, and deliver it within so many milliseconds. With Infinity it waits
   * for some other reason to deliver.
   * @param {Go} go
   * @param {number} within
   */
  put(go, within) {
    Object.assign(go, { isDue: true, movedAt: Date.now() });
    this.#store(go);
    if (!within) this.deliver();
    else if (within < Infinity) this.#timer ??= setTimeout(() => this.deliver(), within);
  }

  /**
   * Store a go that the server has brought up to date.
   * @param {Go} go
   */
  update(go) {
    this.#store(go);
    const remembered = this.#all.filter((other) => !other.isDue);
    for (const { key } of remembered.slice(0, -MOST_REMEMBERED)) this.memory.keep(key, null);
  }

  /** Resolves to whether all that was due has been answered. If not, it is tried again by itself. */
  deliver() {
    this.#isAsked = true;
    return (this.#trip ??= this.#drain());
  }

  /** The subjects that are won here, which the server may still offer as unsolved. */
  get unsentWins() {
    return this.due.filter((go) => go.outcome === "won").map((go) => go.subject);
  }

  /** The form that would deliver what is due, if anything is. */
  get parcel() {
    const batch = this.#batch();
    return batch.length ? this.#form(batch) : null;
  }

  /** @param {(go: Go) => boolean} [spares] */
  clear(spares) {
    for (const { key } of this.#all.filter((go) => !spares?.(go))) {
      this.memory.keep(key, null);
      this.#own.delete(key);
    }
  }

  /** Take over the moves that the last release left, in a form of its own. */
  adoptOlder() {
    for (const key of this.memory.keys("outbox:")) {
      const { subject, url = "", shown, first, gestures, clock } = this.memory.recall(key) ?? {};
      if (clock && Array.isArray(gestures)) {
        const id = url.match(/attempts\/([^/]+)/)?.[1] ?? newId();
        const go = { key: PREFIX + newId(), id, subject, account: this.account, count: first, gestures, clock, shown, movedAt: clock.date, isDue: true };
        this.memory.keep(go.key, go);
      }
      this.memory.keep(key, null);
    }
  }

  /** @returns {Go[]} */
  get #all() {
    const stored = this.memory.keys(PREFIX).filter((key) => !this.#own.has(key)).map((key) => this.memory.recall(key));
    return [...this.#own.values(), ...stored.filter(Boolean)].sort((one, other) => one.movedAt - other.movedAt);
  }

  /** A guest's games go to the account that the guest signs in to. An account's wait for it. */
  #isTheirs(/** @type {Go} */ go) {
    return !go.account || go.account === this.account;
  }

  #store(/** @type {Go} */ go) {
    this.memory.keep(go.key, go.isDue || (go.outcome === "playing" && go.count) ? go : null);
    if (!go.isDue && !this.#listeners.has(go)) this.#own.delete(go.key);
  }

  #batch() {
    const { due } = this;
    if (this.#isOneAtATime && due.length) return [due[this.#failures % due.length]];
    let moves = 0;
    return due.slice(0, MOST_GAMES).filter((go, place) => (moves += endOf(go) - go.count) <= MOST_MOVES || !place);
  }

  #form(/** @type {Go[]} */ batch) {
    const games = batch.map(({ id, subject, count, gestures, clock, shown, movedAt, isSpoiled, goesOn, hasJumped: jumped }) => ({
      id, subject, shown, first: count, moves: gestures, ago: Math.max(0, Date.now() - movedAt),
      ...(isSpoiled && { spoiled: true }),
      ...(goesOn && { goes_on: true }),
      ...((jumped || hasJumped(clock)) && { jumped: true }),
      ...(clock.isRunning || clock.reading ? { clock: readingOf(clock), paused: clock.isPaused } : {}),
    }));
    return { account: this.account, games: JSON.stringify(games) };
  }

  async #drain() {
    // Lets #trip be set before it is cleared.
    await null;
    let isAnswered = true;
    while (isAnswered && this.#isAsked) {
      this.#isAsked = false;
      clearTimeout(this.#timer);
      this.#timer = undefined;
      isAnswered = await this.#deliverBatch();
    }
    this.#trip = null;
    if (!isAnswered) {
      const rest = RETRY_MILLISECONDS[Math.min(this.#failures++, RETRY_MILLISECONDS.length - 1)];
      clearTimeout(this.#timer);
      // Scattered, or all who lost the server together would come back together.
      this.#timer = setTimeout(() => this.deliver(), rest * (0.5 + Math.random() / 2));
    }
    return isAnswered;
  }

  async #deliverBatch() {
    for (const [go, listener] of this.#listeners) if (!this.#isTheirs(go)) listener.troubled(SIGNED_OUT);
    const batch = this.#batch();
    if (!batch.length) return true;
    const sent = batch.map((go) => ({ key: go.key, end: endOf(go), isPaused: go.clock.isPaused }));
    this.#isAsked = this.due.length > batch.length;
    const form = this.#form(batch);
    const reply = await this.post(form);
    if ("trouble" in reply) {
      // One game that the server cannot take must not hold up the others.
      this.#isOneAtATime = [400, 413, 500].includes(reply.status);
      for (const [go, listener] of this.#listeners) if (go.isDue) listener.troubled(reply.trouble);
      return false;
    }
    this.account = reply.account;
    this.#isAsked ||= form.account !== reply.account;
    const unheard = reply.answers.filter((answer, place) => {
      /** @type {Go | null} */
      const go = this.#own.get(sent[place].key) ?? this.memory.recall(sent[place].key);
      if (!go) return false;
      const inStep = this.#settle(go, sent[place], answer);
      this.update(go);
      const listener = this.#listeners.get(go);
      if (inStep !== null) listener?.answered(answer, inStep);
      return !listener && inStep !== null;
    });
    if (unheard.length) this.report(unheard, this.#failures > 0 || Date.now() - batch[0].movedAt > 10_000);
    [this.#failures, this.#isOneAtATime] = [0, false];
    return true;
  }

  /**
   * Bring a go up to date with its answer. Returns whether the two are in step, or null if the go
   * has grown since it was sent and must be judged again.
   * @param {Go} go
   * @param {{end: number, isPaused: boolean}} sent
   * @param {Answer} answer
   */
  #settle(go, sent, { status, state }) {
    const isTaken = state && status === 200 && state.count >= sent.end;
    const inStep = Boolean(isTaken && state.count === sent.end);
    if (isTaken) {
      go.id = state.id;
      while (go.count < sent.end && go.gestures.length) go.count += go.gestures.splice(0, 1)[0].moves.length;
    }
    const hasGrown = endOf(go) > sent.end;
    if (hasGrown && inStep && state?.outcome === "playing") return true;
    // It may have been finished meanwhile, and the server keeps a finished game whatever else has happened.
    if (hasGrown && state && go.isOpen) {
      this.#isAsked = true;
      return null;
    }
    const { clock } = go;
    Object.assign(go, { gestures: [], isDue: false }, state ? progressOf(state) : { count: 0 });
    // The page knows best how long an unranked game has run.
    if (inStep && state?.outcome === "playing" && !state.isRanked && (state.clock.isRunning || state.clock.isPaused)) {
      Object.assign(go, { clock, isDue: clock.isPaused !== sent.isPaused });
    }
    return inStep;
  }
}
