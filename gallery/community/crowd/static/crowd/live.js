// The event stream of the section bar's series, passed on as `live:` events on the document.
//
// The stream's address says where the page is, so moving is reconnecting and leaving is closing.
// The server catches it up from the last solve that it heard of.

import { findBar, forgetCompany, noteSection, noteSolve, show } from "./bar.js";

// Scrolling through sections, or from board to board, makes one move.
const SETTLE_MILLISECONDS = 300;
// A board that is left alone goes back to the others.
const IDLE_MILLISECONDS = 120_000;
// For so long after a move, the server may still count this page at its last board.
const ECHO_MILLISECONDS = 3000;
const LONGEST_REST_MILLISECONDS = 30_000;

const { series, streamUrl, ...start } = findBar()?.dataset ?? {};
const place = { section: Number(start.section), playing: 0, isIdle: false };
let after = start.after ?? "";
/** @type {EventSource | null} */
let source = null;
let [told, claimed, failures, settling, idling] = ["", 0, 0, 0, 0];
/** @type {number[]} */
let inPlay = [];
/** @type {number[]} The boards that this page has lately left. */
const echoes = [];

const announce = (/** @type {string} */ what, /** @type {unknown} */ detail) => document.dispatchEvent(new CustomEvent(`live:${what}`, { detail }));

/** The server lists a board once for each page at it, and that includes this one. */
function announcePlaying() {
  const numbers = [...inPlay];
  for (const own of new Set([claimed, ...echoes])) if (numbers.includes(own)) numbers.splice(numbers.indexOf(own), 1);
  announce("playing", { series, numbers: [...new Set(numbers)] });
}

/** @type {Record<string, (detail: any) => void>} */
const HEARD = {
  heard(latest) {
    after = String(latest);
  },
  stale(detail) {
    announce("stale", detail);
  },
  solved(detail) {
    noteSolve(detail);
    announce("solved", detail);
  },
  section(detail) {
    noteSection(detail);
    show(place.section);
    announce("section", detail);
  },
  playing({ numbers }) {
    inPlay = numbers;
    announcePlaying();
  },
};

function claim(/** @type {number} */ number) {
  if (claimed && claimed !== number) {
    echoes.push(claimed);
    setTimeout(() => {
      echoes.shift();
      announcePlaying();
    }, ECHO_MILLISECONDS);
  }
  claimed = number;
}

function close() {
  clearTimeout(settling);
  source?.close();
  source = null;
}

function connect() {
  const playing = place.isIdle ? 0 : place.playing;
  const where = `section=${place.section}${playing ? `&playing=${playing}` : ""}`;
  // A browser allows a host six connections, so a hidden tab gives its own up.
  if (!streamUrl || document.hidden) return close();
  if (source && where === told) return;
  close();
  claim(playing);
  told = where;
  source = new EventSource(`${streamUrl}?${where}&after=${after}`);
  for (const [name, hear] of Object.entries(HEARD)) source.addEventListener(name, ({ data }) => hear(JSON.parse(data)));
  source.addEventListener("open", () => (failures = 0));
  source.addEventListener("error", lost);
}

/** A browser gives up for good at a proxy's error page, and otherwise comes back with all others. */
function lost() {
  close();
  forgetCompany();
  show(place.section);
  HEARD.playing({ numbers: [] });
  settling = setTimeout(connect, Math.min(LONGEST_REST_MILLISECONDS, 1000 * 2 ** failures++) * (0.5 + Math.random()));
}

/** @param {Partial<typeof place>} change */
function move(change) {
  Object.assign(place, change);
  show(place.section);
  clearTimeout(settling);
  settling = setTimeout(connect, SETTLE_MILLISECONDS);
}

function stir() {
  if (place.isIdle) move({ isIdle: false });
  clearTimeout(idling);
  idling = setTimeout(() => move({ isIdle: true }), IDLE_MILLISECONDS);
}

/** @type {(name: string, act: (detail: any) => void) => void} */
const on = (name, act) => document.addEventListener(name, (event) => act(/** @type {CustomEvent} */ (event).detail));

on("wall:playing", (board) => move({ playing: (board.series === series && Number(board.number)) || 0 }));
on("wall:section", (view) => view.series === series && move({ section: Number(view.section) }));
on("visibilitychange", connect);
for (const name of ["pointerdown", "keydown"]) addEventListener(name, stir, { capture: true, passive: true });
for (const name of ["online", "pageshow"]) addEventListener(name, connect);
addEventListener("pagehide", close);
stir();
move({});
