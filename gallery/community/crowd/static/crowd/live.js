// The event streams of a page's series, passed on as `live:` events on the document.
//
// A stream's address says where the page is, so moving is reconnecting and leaving is closing.
// The server catches it up from the last solve that it heard of.

import { sectionAt } from "../walls/cards.js";

// Scrolling through sections, or from board to board, makes one move.
const SETTLE_MILLISECONDS = 300;
// A board that is left alone goes back to the others.
const IDLE_MILLISECONDS = 120_000;
// For so long after a move, the server may still count this page at its last board.
const ECHO_MILLISECONDS = 3000;
const LONGEST_REST_MILLISECONDS = 30_000;

const announce = (/** @type {string} */ what, /** @type {unknown} */ detail) => document.dispatchEvent(new CustomEvent(`live:${what}`, { detail }));

let [isIdle, idling] = [false, 0];

class Stream {
  /** @type {EventSource | null} */
  #source = null;
  #told = "";
  #claimed = 0;
  #failures = 0;
  #timer = 0;
  /** @type {number[]} */
  #inPlay = [];
  /** @type {number[]} The boards that this page has lately left. */
  #echoes = [];

  /** @param {{series: string, url: string, after: number, section: number, reach: number, isPassing: boolean}} start */
  constructor({ series, url, after, section, reach, isPassing }) {
    this.series = series;
    this.url = url;
    this.after = after;
    this.isPassing = isPassing;
    this.place = { section, reach, playing: 0 };
    this.move({});
  }

  /** @param {Partial<Stream["place"]>} change */
  move(change) {
    Object.assign(this.place, change);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.connect(), SETTLE_MILLISECONDS);
  }

  connect() {
    const { place, isPassing } = this;
    const playing = isIdle ? 0 : place.playing;
    // A short wall is counted in a section only while one of its boards is in play there.
    const section = isPassing && playing ? sectionAt(playing) : place.section;
    const where = `section=${section}&reach=${place.reach}${playing ? `&playing=${playing}` : isPassing ? "&passing=true" : ""}`;
    // A browser allows a host six connections, so a hidden tab gives its own up.
    if (document.hidden) return this.close();
    if (this.#source && where === this.#told) return;
    this.close();
    this.#claim(playing);
    this.#told = where;
    const source = (this.#source = new EventSource(`${this.url}?${where}&after=${this.after}`));
    for (const name of ["solved", "section", "stale"]) source.addEventListener(name, ({ data }) => announce(name, JSON.parse(data)));
    source.addEventListener("heard", ({ data }) => (this.after = Number(data)));
    source.addEventListener("playing", ({ data }) => this.#announcePlaying(JSON.parse(data).numbers));
    source.addEventListener("open", () => (this.#failures = 0));
    source.addEventListener("error", () => this.#lost());
  }

  close() {
    clearTimeout(this.#timer);
    this.#source?.close();
    this.#source = null;
  }

  /** The server lists a board once for each page at it, and that includes this one. */
  #announcePlaying(inPlay = this.#inPlay) {
    const numbers = [...(this.#inPlay = inPlay)];
    for (const own of new Set([this.#claimed, ...this.#echoes])) if (numbers.includes(own)) numbers.splice(numbers.indexOf(own), 1);
    announce("playing", { series: this.series, numbers: [...new Set(numbers)] });
  }

  /** @param {number} number */
  #claim(number) {
    if (this.#claimed && this.#claimed !== number) {
      this.#echoes.push(this.#claimed);
      setTimeout(() => {
        this.#echoes.shift();
        this.#announcePlaying();
      }, ECHO_MILLISECONDS);
    }
    this.#claimed = number;
  }

  /** A browser gives up for good at a proxy's error page, and otherwise comes back with all others. */
  #lost() {
    this.close();
    announce("lost", { series: this.series });
    this.#announcePlaying([]);
    this.#timer = setTimeout(() => this.connect(), Math.min(LONGEST_REST_MILLISECONDS, 1000 * 2 ** this.#failures++) * (0.5 + Math.random()));
  }
}

/** @type {Stream[]} */
const streams = JSON.parse(document.getElementById("streams")?.textContent ?? "[]").map((/** @type {any} */ start) => new Stream(start));

/** @param {boolean} idle */
function noteIdle(idle) {
  if (idle !== isIdle) for (const stream of streams) stream.move({});
  isIdle = idle;
  clearTimeout(idling);
  if (!idle) idling = setTimeout(() => noteIdle(true), IDLE_MILLISECONDS);
}

/** @type {(target: EventTarget, name: string, act: (stream: Stream, detail: any) => void) => void} */
const on = (target, name, act) => target.addEventListener(name, (event) => streams.forEach((stream) => act(stream, /** @type {CustomEvent} */ (event).detail)));

on(document, "wall:playing", (stream, { series, number }) => stream.move({ playing: series === stream.series ? number : 0 }));
on(document, "wall:section", (stream, { series, section, reach }) => series === stream.series && stream.move({ section, reach }));
on(document, "visibilitychange", (stream) => stream.connect());
for (const name of ["online", "pageshow"]) on(window, name, (stream) => stream.connect());
on(window, "pagehide", (stream) => stream.close());
for (const name of ["pointerdown", "keydown"]) addEventListener(name, () => noteIdle(false), { capture: true, passive: true });
noteIdle(false);
