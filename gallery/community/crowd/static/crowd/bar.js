// The section bar: how the section in view stands, who is there, and its finish.

import { sectionAt } from "../walls/cards.js";

/**
 * @typedef {{section: number, solved: number, total: number, present?: number}} Section
 * @typedef {{series: string, number: number, first: boolean, by: string}} Solve
 */

const FINISH_MILLISECONDS = 12_000;
// Whoever solved a board so lately is taken to be here still.
const LATELY_MILLISECONDS = 60_000;
const [MOST_NAMES, NEARLY, CONFETTI] = [2, 10, 40];
const GRADES = ["easy", "medium", "hard", "evil"];

/** @type {Map<number, Section>} */
const known = new Map();
/** The sections that have been in view, whose finish is an event here. */
const visited = new Set();
/** @type {Map<string, {section: number, at: number}>} */
const solvers = new Map();
/** @type {Set<string>} What was won on this page, which the stream then tells like anyone's win. */
const own = new Set();
let finishing = 0;

const findBar = () => /** @type {HTMLElement | null} */ (document.querySelector(".section-bar"));

const grouped = (/** @type {number} */ number) => number.toLocaleString("en");
const part = (/** @type {string} */ name) => /** @type {HTMLAnchorElement} */ (findBar()?.querySelector(`[data-part="${name}"]`));
const pageOf = (/** @type {number} */ section) => `${findBar()?.dataset.seriesUrl}section/${section}/`;

let inView = Number(findBar()?.dataset.section);

/** Show a section. Its figures stay blank until they are known. */
function show(section = inView) {
  const bar = findBar();
  if (!bar) return;
  inView = section;
  const { dataset } = bar;
  const drawn = Number(dataset.section);
  if (!known.has(drawn)) known.set(drawn, { section: drawn, solved: Number(dataset.solved), total: Number(dataset.total) });
  visited.add(section);
  const { solved = 0, total = 0, present = 0 } = known.get(section) ?? {};
  const left = total - solved;
  Object.assign(part("name"), { textContent: `Section ${grouped(section)}`, href: pageOf(section) });
  Object.assign(bar.querySelector("progress") ?? {}, { max: total || 1, value: solved });
  part("count").textContent = !total ? "" : !left ? "Finished" : solved && left <= NEARLY ? `${left} to go` : `${solved} of ${total}`;
  part("here").textContent = company(section, present);
  part("map").search = `?section=${section}`;
}

/** @param {number} section @param {number} present */
function company(section, present) {
  if (present < 2) return present ? "Just you" : "";
  const since = Date.now() - LATELY_MILLISECONDS;
  for (const [name, { at }] of solvers) if (at < since) solvers.delete(name);
  const here = [...solvers].filter(([, last]) => last.section === section).map(([name]) => name);
  const names = innerWidth < 720 ? "" : here.slice(-Math.min(MOST_NAMES, present - 1)).join(" and ");
  return `${grouped(present)} here${names && `, with ${names}`}`;
}

/** @param {Section} news */
function noteSection(news) {
  const before = known.get(news.section);
  known.set(news.section, news);
  if (before && before.solved < before.total && news.solved === news.total && visited.has(news.section)) celebrate(news.section);
  show();
}

/** @param {Solve} solve */
function noteSolve({ series, number, first, by }) {
  if (own.has(`${series}/${number}`)) return;
  if (by) solvers.set(by, { section: sectionAt(number), at: Date.now() });
  if (findBar()) part("latest").textContent = `${by || "Someone"} ${first ? "was first at" : "solved"} No. ${grouped(number)}`;
}

/** With the stream lost, nobody is known to be here. */
function forgetCompany() {
  for (const section of known.values()) section.present = 0;
  show();
}

/** It takes the bar's own place, so it covers no board and takes no focus. @param {number} section */
function celebrate(section) {
  if (!findBar()) return;
  const make = (/** @type {string} */ tag, /** @type {object} */ properties) => Object.assign(document.createElement(tag), properties);
  const confetti = Array.from({ length: CONFETTI }, (_, place) => make("i", {
    style: `left: ${(96 * place) / CONFETTI + 2}%; --fall: ${60 + 260 * Math.random()}px; background: var(--${GRADES[place % GRADES.length]})`,
  }));
  const finish = part("finish");
  finish.replaceChildren(make("strong", { textContent: `Section ${grouped(section)} is finished!` }), make("a", { textContent: "See its mosaic", href: pageOf(section) }), ...confetti);
  clearTimeout(finishing);
  finishing = setTimeout(() => finish.replaceChildren(), FINISH_MILLISECONDS);
}

/** @type {Record<string, (detail: any) => void>} */
const HEARD = {
  "live:solved": noteSolve,
  "live:section": noteSection,
  "live:lost": forgetCompany,
  "wall:section": ({ section }) => show(section),
  "foothold:ended": ({ subject, outcome }) => outcome === "won" && own.add(subject),
};
for (const [name, hear] of Object.entries(HEARD)) document.addEventListener(name, (event) => hear(/** @type {CustomEvent} */ (event).detail));
show();
