// A wall's filters: a sheet on a small screen, an address that keeps them, and counts that follow play.

import { closest, dataOf, part, parts } from "../play/state.js";
import { moveTo } from "../play/theatre.js";

// A run of wins asks for its counts once, when it pauses.
const RECOUNT_MILLISECONDS = 2000;
const wide = matchMedia("(width >= 900px)");

/** @type {(event: Event) => any} */
const detailOf = (event) => /** @type {CustomEvent} */ (event).detail;

/** @param {HTMLElement} filters */
function offerSheet(filters) {
  const opener = part(document, "[data-filters]");
  const behind = () => parts(document, "body > :not(main, .toast), .wall-head, #results");
  const show = (/** @type {boolean} */ isShown) => {
    filters.toggleAttribute("data-open", isShown);
    document.documentElement.classList.toggle("filtering", isShown);
    for (const covered of behind()) covered.inert = isShown;
  };
  const close = () => {
    if (!filters.matches("[data-open]")) return;
    show(false);
    opener.focus({ preventScroll: true });
  };
  opener.addEventListener("click", (event) => {
    event.preventDefault();
    show(!wide.matches);
    filters.focus({ preventScroll: true });
  });
  filters.addEventListener("click", (event) => (event.target === filters || closest(event, "[data-show]")) && close());
  filters.addEventListener("submit", close);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  document.addEventListener("htmx:afterSwap", () => show(filters.matches("[data-open]")));
  wide.addEventListener("change", close);
}

/** @param {HTMLFormElement} form */
function followChanges(form) {
  // Before htmx reads the form: "with" and "without" exclude each other.
  form.addEventListener("change", (event) => {
    for (const input of closest(event, "[data-either]")?.querySelectorAll("input") ?? []) input.checked &&= input === event.target;
  }, { capture: true });

  // What the visitor has folded or unfolded arrives that way with the new counts.
  form.addEventListener("htmx:oobBeforeSwap", (event) => {
    for (const fold of parts(detailOf(event).fragment, "details[id]")) fold.toggleAttribute("open", part(form, `#${fold.id}`).hasAttribute("open"));
  });

  // The form's defaults are the filters of the puzzles on show, and a failed change returns to them.
  for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) form.addEventListener(failure, () => form.reset());

  let shown = dataOf(part(document, "#results")).url;
  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (!(target instanceof HTMLElement) || target.id !== "results") return;
    for (const option of form.sort.options) option.defaultSelected = option.selected;
    if (dataOf(target).url === shown) return;
    moveTo((shown = dataOf(target).url), "pushState");
    scrollTo(0, 0);
  });
}

/** A win changes the counts. The cards stay, so that none moves from under the player. @param {HTMLFormElement} form */
function followPlay(form) {
  const chosen = () => /** @type {RadioNodeList} */ (form.elements.namedItem("status")).value;
  /** What was won on its own card, and so is known to pass the filters. */
  const counted = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  // The wall of what was solved gains a card, and has no game on it to disturb.
  const recount = () => (chosen() === "solved" ? htmx.trigger(form, "change") : htmx.trigger(part(document, "#counts"), "recount"));
  /** @type {(name: string, by: number) => void} */
  const add = (name, by) => {
    const count = part(form, `#status-${name} ~ .count`);
    count.textContent = (Number(count.textContent?.replaceAll(",", "")) + by).toLocaleString("en");
  };
  document.addEventListener("wall:won", (event) => {
    counted.add(detailOf(event).subject);
    add("solved", 1);
    add("unsolved", -1);
    add("nobody", -Number(detailOf(event).wasNobodys));
  });
  let isStale = false;
  // Only a filter on progress makes the other counts depend on it.
  document.addEventListener("foothold:won", (event) => (isStale ||= !counted.has(detailOf(event).subject) || Boolean(chosen())));
  // This comes after a win, once no dialog covers the page.
  document.addEventListener("foothold:progressed", () => {
    if (!isStale) return;
    isStale = false;
    clearTimeout(timer);
    timer = setTimeout(recount, RECOUNT_MILLISECONDS);
  });
}

const [filters] = parts(document, ".browser > .filters");
if (filters) {
  const form = /** @type {HTMLFormElement} */ (part(filters, "form[hx-get]"));
  offerSheet(filters);
  followChanges(form);
  followPlay(form);
}
