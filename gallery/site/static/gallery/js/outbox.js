// The outbox: every game's moves that the server has not answered yet. They wait in the browser's
// storage, so whichever page is open delivers them. The referee skips what it has already, and so
// two tabs may safely deliver the same moves.

import { settings } from "./memory.js";
import { complaint, request, toast } from "./requests.js";

const PREFIX = "outbox:";
// The referee's limits on a batch.
const [MOST_GESTURES, MOST_MOVES] = [200, 10_000];
const RETRY_MILLISECONDS = [300, 1000, 2000, 4000];

const parcels = new Map();
const lengthOf = (gestures) => gestures.reduce((sum, { moves }) => sum + moves.length, 0);

// Requests leave from here and not from a board, which may be closed while one is on its way.
const hatch = document.body.appendChild(Object.assign(document.createElement("div"), { hidden: true }));
hatch.toggleAttribute("data-quiet", true);
let lastRequest = Promise.resolve();

/**
 * Resolves to the XMLHttpRequest and to `state`, the element of play/_state.html, if that came.
 * One request goes at a time: two first moves at once would make two guests.
 */
export function askForState(verb, url, options = {}) {
  lastRequest = lastRequest.then(async () => {
    const xhr = await request(verb, url, { source: hatch, target: hatch, ...options });
    const state = hatch.querySelector("[data-count]");
    hatch.replaceChildren();
    return { xhr, state };
  });
  return lastRequest;
}

/** Tell the page what has become of a game. */
export function announce(source, what, detail) {
  source.dispatchEvent(new CustomEvent(`foothold:${what}`, { bubbles: true, detail }));
}

function rest(failures) {
  return new Promise((resolve) => {
    const wake = () => {
      removeEventListener("online", wake);
      resolve();
    };
    addEventListener("online", wake);
    setTimeout(wake, RETRY_MILLISECONDS[Math.min(failures, RETRY_MILLISECONDS.length - 1)]);
  });
}

/** One game's waiting moves, in order. */
class Parcel {
  /** While its board is on the page: has `answered(state, inStep)` and `troubled(message)`. */
  listener = null;
  /** The server's latest answer. */
  state = null;
  #trip = null;

  /** `contents` has subject, ordinal, url, shown, first, gestures, clock and isDue. */
  constructor(key, contents) {
    Object.assign(this, { key, contents });
  }

  /** Besides moves, a pause may be due, or a request for the server to begin an attempt. */
  get isWaiting() {
    return this.contents.gestures.length > 0 || Boolean(this.contents.isDue);
  }

  /** What the game's clock reads now, going by the last news of it. */
  get clockReading() {
    const { reading, isRunning, date } = this.contents.clock;
    return reading + (isRunning ? Math.max(0, Date.now() - date) : 0);
  }

  add(gestures, clock) {
    this.contents.gestures.push(...gestures);
    this.contents.isDue = true;
    this.contents.clock = { ...clock, date: Date.now() };
    this.#keep();
    return this.delivered();
  }

  /** Resolves once nothing is waiting. */
  delivered() {
    return (this.#trip ??= this.#drain());
  }

  /** Take up what another tab has added or delivered, unless the game is being played in this one. */
  reread() {
    const stored = this.listener ? null : settings.recall(this.key);
    if (stored) this.contents = stored;
  }

  async #drain() {
    // Lets #trip be set before it is cleared.
    await null;
    for (let failures = 0; this.isWaiting; ) {
      if (await this.#deliver()) failures = 0;
      else await rest(failures++);
    }
    this.#trip = null;
  }

  /** Send one batch. Resolves to false if it has to go again. */
  async #deliver() {
    this.reread();
    const { url, shown, first, gestures, clock } = this.contents;
    const batch = gestures.slice(0, MOST_GESTURES);
    while (batch.length > 1 && lengthOf(batch) > MOST_MOVES) batch.pop();
    const values = { first, moves: JSON.stringify(batch) };
    if (clock.isRunning || clock.reading) values.clock = this.clockReading;
    if (clock.isPaused) values.paused = true;
    if (shown) values.shown = shown;
    const { xhr, state } = await askForState("post", url, { values });
    const isRefused = xhr.status >= 400 && xhr.status < 500 && ![408, 429].includes(xhr.status);
    if (!state && !isRefused) {
      this.listener?.troubled(`${complaint(xhr)} Your moves are kept, and will be sent again from any page of this site.`);
      return false;
    }
    this.reread();
    const end = first + lengthOf(batch);
    const inStep = xhr.status === 200 && state.dataset.outcome === "playing" && Number(state.dataset.count) >= end;
    // Otherwise the moves that wait were made on a board that is no longer the real one.
    this.#drop(inStep ? end : Infinity);
    this.contents.isDue = inStep && this.contents.clock.isPaused !== clock.isPaused;
    if (inStep) Object.assign(this.contents, { url: state.dataset.movesUrl, shown: null });
    this.#keep();
    this.state = state ?? this.state;
    if (this.listener) {
      this.listener.troubled(state ? "" : complaint(xhr));
      this.listener.answered(state, inStep);
    } else {
      this.#report(xhr, state);
    }
    return true;
  }

  /** Forget the gestures that end by a move's number. */
  #drop(end) {
    const { contents } = this;
    while (contents.gestures.length && contents.first + contents.gestures[0].moves.length <= end) {
      contents.first += contents.gestures.shift().moves.length;
    }
  }

  #keep() {
    settings.keep(this.key, this.isWaiting ? this.contents : null);
  }

  /** With its board gone, a game's fate is told in a line. */
  #report(xhr, state) {
    const { subject } = this.contents;
    if (xhr.status !== 200) {
      toast(`Your last moves at ${subject} were not played. ${state ? "That game has moved on elsewhere." : complaint(xhr)}`);
      return;
    }
    const { outcome, view } = state.dataset;
    if (outcome === "playing") return;
    toast(`Your moves have arrived: you ${outcome} ${subject}.`);
    hatch.dataset.subject = subject;
    announce(hatch, outcome, { subject, view, outcome });
  }
}

/** The parcel of one go at a subject: the one that was left, or a new one. */
export function parcelOf(subject, ordinal) {
  const own = [...parcels.values()].filter(({ contents }) => contents.subject === subject && contents.ordinal === ordinal);
  const left = own.find((parcel) => parcel.isWaiting) ?? own[0];
  if (left) return left;
  const key = `${PREFIX}${subject}:${Math.random().toString(36).slice(2)}`;
  parcels.set(key, new Parcel(key, { subject, ordinal, gestures: [] }));
  return parcels.get(key);
}

function deliverAll() {
  for (const key of settings.keys(PREFIX)) {
    const contents = settings.recall(key);
    if (!contents?.clock || !Array.isArray(contents.gestures)) continue;
    if (!parcels.has(key)) parcels.set(key, new Parcel(key, contents));
    parcels.get(key).reread();
    parcels.get(key).delivered();
  }
}

deliverAll();
addEventListener("online", deliverAll);
document.addEventListener("visibilitychange", () => document.hidden || deliverAll());
