// Playing in place: a link or form with data-play opens its puzzle in a dialog over the page, or
// on a puzzle's own page in that puzzle's place. The address bar follows, so a reload gives the
// puzzle's own page and Back closes the dialog.

import { complaint, toast } from "../gallery/js/requests.js";
import { sheetsIn } from "./offline/sheets.js";
import * as stock from "./offline/stock.js";
import { announce, ask, noteSkip, site } from "./server.js";
import { closest, part, parts } from "./state.js";

const YEAR_SECONDS = 365 * 24 * 3600;
const theatre = /** @type {HTMLDialogElement} */ (part(document, "#theatre"));
const [stage, main] = [part(document, "#stage"), part(document, "main")];
const pageTitle = document.title;
const here = () => location.pathname + location.search;
let pageUrl = here();
/** @type {Sheet | undefined} */
let showing = sheetsIn(main)[0];
/** Counts what has been asked for, since only the last answer is wanted. */
let asked = 0;
let hasProgressed = false;

/**
 * Tell the theatre, and the browser, that the page behind now has another address.
 * @param {string | URL} url
 * @param {"pushState" | "replaceState"} method
 * @param {object | null} [state]
 */
export function moveTo(url, method, state = null) {
  if (theatre.open) return;
  history[method](state, "", url);
  pageUrl = here();
}

/**
 * Remember a choice by which the server draws later pages.
 * @param {"view" | "way"} name
 * @param {string} value
 */
export function remember(name, value) {
  document.cookie = `${name}=${value}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
}

/**
 * Put a puzzle in the place of all that the page or the dialog holds.
 * @param {Sheet} sheet
 */
export function show(sheet, holder = main) {
  // This page's scripts may not know another release's boards. Its unsent moves are in storage.
  if (sheet.release !== site.release) return location.assign(sheet.url);
  showing = sheet;
  holder.innerHTML = sheet.html;
  htmx.process(holder);
  document.title = sheet.title;
  if (holder === stage) {
    history[theatre.open ? "replaceState" : "pushState"]({ theatre: true }, "", sheet.url);
    if (!theatre.open) theatre.showModal();
    theatre.scrollTop = 0;
  } else {
    if (sheet.url !== here()) history.pushState(null, "", sheet.url);
    pageUrl = here();
    scrollTo(0, 0);
  }
  part(holder, "foothold-play").focus();
  stock.arrive(sheet);
}

/** @type {(event: Event, address: string) => Promise<void>} */
async function open(event, address) {
  const isOwnPage = Boolean(main.querySelector("foothold-play:not(.seated)"));
  event.preventDefault();
  const [turn, { pathname, search }] = [++asked, new URL(address)];
  const url = pathname + search;
  let sheet = url === showing?.next ? await stock.following(showing) : undefined;
  if (!sheet) {
    const { xhr, content } = await ask("get", url);
    sheet = sheetsIn(content)[0] ?? (xhr.status ? undefined : await stock.standInFor(url, showing));
    if (!sheet && xhr.status !== 200 && turn === asked) toast(complaint(xhr));
  }
  if (sheet && turn === asked) show(sheet, isOwnPage ? main : stage);
}

/** What a page shows of its player's progress is fetched again only when it can be seen. */
function catchUp() {
  if (!hasProgressed || theatre.open) return;
  hasProgressed = false;
  announce(document, "progressed");
}

if (showing) stock.arrive(showing);

document.addEventListener("click", (event) => {
  const link = /** @type {HTMLAnchorElement | null} */ (closest(event, "a[data-play]"));
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.matches("[data-by-way]")) noteSkip(link.closest("foothold-play"), Boolean(showing?.url.includes("via=level")));
  open(event, link.href);
});

// Another way of choosing changes where Next leads, here and from now on.
document.addEventListener("change", (event) => {
  const select = /** @type {HTMLSelectElement | null} */ (closest(event, "select[data-way]"));
  if (!select) return;
  const { url = "" } = select.selectedOptions[0].dataset;
  const play = select.closest("foothold-play");
  remember("way", select.value);
  for (const link of parts(play ?? select.parentElement ?? select, "a[data-by-way]")) link.setAttribute("href", url);
  if (play && showing) stock.arrive((showing = { ...showing, next: url, drifts: select.value !== "order" }));
});

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement | null} */ (closest(event, "form[data-play]"));
  if (form) open(event, `${form.action}?${new URLSearchParams(/** @type {any} */ (new FormData(form)))}`);
});

for (const news of ["foothold:won", "foothold:delivered"]) {
  document.addEventListener(news, () => {
    hasProgressed = true;
    // Several games may arrive together.
    setTimeout(catchUp);
  });
}

// What was asked for in the dialog is not wanted once that has closed. The event "close" comes a moment late.
new MutationObserver(() => theatre.open || asked++).observe(theatre, { attributeFilter: ["open"] });

theatre.addEventListener("close", () => {
  if (theatre.open) return;
  document.title = pageTitle;
  stage.replaceChildren();
  // The card that opened it may have been replaced by a ticked one, or left behind by "next".
  parts(main, `a.card[data-subject="${showing?.subject}"], .card[data-subject="${showing?.subject}"] > a`)[0]?.focus({ preventScroll: true });
  showing = undefined;
  if (history.state?.theatre) history.back();
  catchUp();
});

// Only a press that begins outside closes it: a drag on the board may well end there.
theatre.addEventListener("pointerdown", ({ target, clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = theatre.getBoundingClientRect();
  if (target === theatre && (x < left || x > right || y < top || y > bottom)) theatre.close();
});

addEventListener("popstate", () => {
  if (here() === pageUrl) theatre.close();
  else location.reload();
});

// A page that comes back from the browser's cache would show old ticks and an old board.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
