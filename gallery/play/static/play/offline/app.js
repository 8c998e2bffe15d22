// The site as an app: its service worker, and the buttons that keep puzzles for later.

import { toast } from "../../gallery/js/requests.js";
import { site } from "../server.js";
import { closest, dataOf } from "../state.js";
import * as stock from "./stock.js";

const NOT_KEPT = "These puzzles could not be kept. The server cannot be reached, or the device is full.";

/** Resolves once the worker has all of this release's files. */
function installed() {
  return new Promise((resolve) => {
    const check = () => caches.match(site.offlineUrl, { cacheName: `foothold-${site.release}`, ignoreVary: true }).then((page) => page && resolve(page));
    navigator.serviceWorker.addEventListener("controllerchange", check);
    navigator.serviceWorker.ready.then(check);
    navigator.serviceWorker.register(site.workerUrl).then((registration) => registration?.update()).catch(() => {});
  });
}

async function start() {
  await installed();
  await stock.beginStoring();
  document.documentElement.toggleAttribute("data-app-ready", true);
  // Someone who only browses is sent no puzzles.
  const isPlayer = () => matchMedia("(display-mode: standalone)").matches || [...stock.runs.values()].some((run) => run.playedAt || run.isKept);
  const freshen = () => !document.hidden && isPlayer() && stock.fillDailies();
  document.addEventListener("foothold:moving", () => navigator.onLine && stock.fillDailies());
  document.addEventListener("visibilitychange", freshen);
  addEventListener("online", freshen);
  await stock.renew().catch(() => {});
  freshen();
}

/** @param {HTMLElement} button */
async function keep(button) {
  button.ariaBusy = "true";
  await started;
  const count = await stock.keep(dataOf(button).keep);
  button.ariaBusy = null;
  // Or the browser may clear them to make room.
  if (count) navigator.storage?.persist?.();
  toast(count === null ? NOT_KEPT : `${count} unsolved puzzle${count === 1 ? " is" : "s are"} kept on this device, to play offline.`);
}

// Browsers keep service workers from sites without HTTPS.
const isApp = document.documentElement.toggleAttribute("data-app", "serviceWorker" in navigator);
const started = isApp && start();

document.addEventListener("click", (event) => {
  const button = closest(event, "button[data-keep]");
  if (button && !button.ariaBusy) keep(button);
});
