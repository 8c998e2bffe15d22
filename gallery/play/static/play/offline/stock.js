// The puzzles on this device: runs, the boards that were last opened, and the day's dailies.
// Once the service worker is there they are stored beside its files, in a cache for each release.

import { ask, outbox, site } from "../server.js";
import { parsed, parts } from "../state.js";
import { Run, wayOf } from "./run.js";
import { sheetsIn } from "./sheets.js";

export const [OPENED, DAILIES] = ["opened", "dailies"];
const CACHE = `foothold-${site.release}`;
const KEY = `${site.offlineUrl}?run=`;
// A run is refilled ten short of its size, which leaves over thirty besides the puzzle in play.
const [PLAYED_SIZE, KEPT_SIZE] = [42, 100];
const [MOST_PLAYED, MOST_OPENED] = [2, 5];
// How long going on waits for the true next puzzle, when another is at hand.
const PATIENCE_MILLISECONDS = 1500;

/** @type {Map<string, Run>} By way. */
export const runs = new Map();
/** @type {Map<Run, Promise<boolean>>} */
const trips = new Map();
/** What was won here, whether or not the server has it yet. */
const won = new Set(outbox.unsentWins);
/** @type {Run | undefined} */
let current;
let [isStored, isCleared, isFillingDailies] = [false, false, false];

/** @type {(name: string) => Promise<[string, Run][]>} */
async function storedIn(name) {
  if (!(await window.caches?.has(name))) return [];
  const cache = await caches.open(name);
  const keys = (await cache.keys()).filter(({ url }) => url.includes(KEY));
  return Promise.all(keys.map(async (key) => [
    decodeURIComponent(key.url.split(KEY)[1]),
    Object.assign(new Run(""), await (await cache.match(key))?.json()),
  ]));
}

const loaded = storedIn(CACHE).then((stored) => {
  for (const [way, run] of isCleared ? [] : stored) runs.set(way, run);
}, () => {});

/** @type {(way: string, from?: string) => Run} */
function runAt(way, from = way) {
  const run = runs.get(way) ?? new Run(from);
  runs.set(way, run);
  return run;
}

/** Store a run as it stands, or remove one that is gone. A full device still has it in memory. */
async function save(/** @type {string} */ way) {
  if (!isStored) return false;
  const [cache, key] = [await caches.open(CACHE), KEY + encodeURIComponent(way)];
  const run = runs.get(way);
  const isWanted = run && (run.size || way === OPENED || way === DAILIES);
  return (isWanted ? cache.put(key, new Response(JSON.stringify(run))) : cache.delete(key)).then(() => true, () => false);
}

/** @type {(root: ParentNode, address?: string) => Sheet[]} */
const usable = (root, address) => sheetsIn(root, address).filter(({ release, subject }) => release === site.release && !won.has(subject));

/** Fetch what a run lacks. Resolves to whether it could. */
function fill(/** @type {Run} */ run) {
  const fetchAll = async () => {
    for (let goesOn = true; goesOn && run.wanted; ) {
      const { end } = run;
      const { xhr, content } = await ask("get", end, { ahead: run.wanted });
      // Anything else is another release's, or a network's own page.
      if (xhr.status !== 200 || (xhr.responseText && !content.querySelector(`[data-release="${site.release}"]`))) return false;
      if (end === run.end) goesOn = run.extend(usable(content));
      await save(wayOf(run.from));
    }
    return true;
  };
  const trip = trips.get(run) ?? fetchAll().finally(() => trips.delete(run));
  trips.set(run, trip);
  return trip;
}

/** @param {Sheet} sheet */
function keepOpened(sheet) {
  const opened = runAt(OPENED);
  opened.sheets = [sheet, ...opened.sheets.filter(({ subject }) => subject !== sheet.subject)].slice(0, MOST_OPENED);
  save(OPENED);
}

/** A puzzle is on the screen. @param {Sheet} sheet */
export async function arrive(sheet) {
  await loaded;
  keepOpened(sheet);
  current = sheet.next ? runAt(wayOf(sheet.next)) : undefined;
  current?.arrive(sheet);
  refresh();
}

/** Fill the run in play. What is at a player's level changes with each result, so that is asked for afresh. */
function refresh() {
  if (current?.from.includes("/level/")) current.linked = 0;
  if (current) fill(current);
}

/** A board is being played in its card. The wall leads on from it, so its run is only stocked. @param {Sheet} sheet */
export async function playOnWall(sheet) {
  await loaded;
  keepOpened(sheet);
  stockUp((current = runAt(wayOf(sheet.next), sheet.next)));
}

/** The puzzle that a sheet's way on leads to, if it is here. @param {Sheet} sheet */
export async function following({ subject, next }) {
  const run = runs.get(wayOf(next));
  if (run && !run.linked) await Promise.race([fill(run), new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS))]);
  return run?.sheets.find((sheet) => sheet.subject !== subject);
}

/** The puzzle at an address, if it is here. @param {string} url */
export async function sheetAt(url) {
  await loaded;
  const all = [runAt(OPENED), ...runs.values()].flatMap((run) => run.sheets);
  return all.find((sheet) => sheet.url.split("?")[0] === url.split("?")[0]);
}

/**
 * What to show for a link that cannot be followed: its own puzzle, or one that its way leads to.
 * @param {string} url
 * @param {Sheet} [showing]
 */
export async function standInFor(url, showing) {
  return (await sheetAt(url)) ?? runs.get(wayOf(url))?.sheets.find(({ subject }) => subject !== showing?.subject);
}

/** Keep a wall or a collection. Resolves to how many puzzles that is, or to null if it could not. @param {string} url */
export async function keep(url) {
  await loaded;
  const run = Object.assign(runAt(wayOf(url), url), { isKept: true, size: KEPT_SIZE });
  return (await fill(run)) && (await save(wayOf(url))) ? run.sheets.length : null;
}

/** @param {string} way */
export function drop(way) {
  runs.delete(way);
  return save(way);
}

/** Their run's `fetchedAt` is when their day ends. */
export const areDailiesToday = () => Date.now() < runAt(DAILIES).fetchedAt;

/** The dailies are fetched once a day. */
export async function fillDailies() {
  const run = runAt(DAILIES);
  if (!isStored || isFillingDailies || areDailiesToday()) return;
  isFillingDailies = true;
  const { content } = await ask("get", site.dailiesUrl);
  const [day] = parts(content, "[data-until]");
  isFillingDailies = false;
  if (day) [run.sheets, run.fetchedAt] = [usable(content), Date.parse(day.dataset.until ?? "")];
  await save(DAILIES);
}

/** The service worker has this release's files, so puzzles are worth storing. */
export async function beginStoring() {
  await loaded;
  isStored = true;
  save(OPENED);
  if (current?.playedAt) stockUp(current);
}

/**
 * Fetch afresh what older releases had stored, and only then delete it. Until then the older
 * offline page is the one that opens, with puzzles that it knows.
 */
export async function renew() {
  const names = (await caches.keys()).filter((name) => name.startsWith("foothold-"));
  for (const name of names.slice(0, names.indexOf(CACHE))) {
    for (const [way, { from, size, isKept, playedAt, sheets }] of await storedIn(name)) {
      if (way === DAILIES) await fillDailies();
      else if (way === OPENED) await Promise.all(sheets.map(reopen));
      else if (!(await fill(Object.assign(runAt(way, from), { size, isKept, playedAt }))) && !navigator.onLine) return;
      await save(way);
    }
    await caches.delete(name);
  }
}

/** @param {Sheet} sheet */
async function reopen({ url }) {
  const [fresh] = usable(parsed(await (await fetch(url)).text()), url);
  const { sheets } = runAt(OPENED);
  if (fresh && !sheets.some(({ subject }) => subject === fresh.subject)) sheets.push(fresh);
}

export async function clearStock() {
  isCleared = true;
  runs.clear();
  won.clear();
  for (const name of (await window.caches?.keys()) ?? []) {
    const cache = await caches.open(name);
    for (const key of await cache.keys()) if (key.url.includes(KEY)) await cache.delete(key);
  }
}

/** What is being played is stocked for offline, in place of what was played longest ago. @param {Run} run */
function stockUp(run) {
  run.playedAt = Date.now();
  if (!isStored || run.size) return;
  run.size = PLAYED_SIZE;
  const played = [...runs].filter(([, other]) => other.size && !other.isKept).sort(([, one], [, other]) => other.playedAt - one.playedAt);
  for (const [way] of played.slice(MOST_PLAYED)) drop(way);
  fill(run).then(() => save(wayOf(run.from)));
}

/** @type {(subject: string, spared?: string) => void} */
function strike(subject, spared) {
  won.add(subject);
  for (const [way, run] of runs) if (way !== spared && run.remove(subject)) save(way);
}

/** @type {(what: string, listener: (detail: {subject: string, outcome: Outcome}) => void) => void} */
const on = (what, listener) => document.addEventListener(`foothold:${what}`, (event) => listener(/** @type {CustomEvent} */ (event).detail));
on("moving", () => current && stockUp(current));
// Until the server has the win, a reload shows it from the board that was opened.
on("ended", ({ subject, outcome }) => outcome === "won" && strike(subject, OPENED));
on("won", ({ subject }) => {
  strike(subject);
  if (current?.from.includes("/level/")) refresh();
});
