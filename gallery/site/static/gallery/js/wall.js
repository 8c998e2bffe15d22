// Walls: the address keeps the filters and the place, and a card is ticked off when it is won.

import { moveTo } from "../../play/theatre.js";

const SETTLE_MILLISECONDS = 150;

document.addEventListener("foothold:won", ({ detail: { subject } }) => {
  for (const card of document.querySelectorAll(`.card[data-subject="${subject}"]`)) {
    htmx.ajax("get", `${card.pathname}card/${card.search}`, { source: card, target: card, swap: "outerHTML" });
  }
});

// Back takes a page from the browser's cache without asking, and its ticks may be out of date.
const [arrival] = performance.getEntriesByType("navigation");
if (arrival?.type === "back_forward" && !arrival.transferSize && document.querySelector("main .card")) location.reload();

function rememberPlace() {
  const results = document.getElementById("results");
  const cards = [...results.querySelectorAll(".card")];
  const first = cards.find((card) => card.getBoundingClientRect().bottom > 0);
  if (!first) return;
  const url = new URL(results.dataset.url, location);
  if (first !== results.querySelector(".wall > :first-child")) url.searchParams.set("at", first.dataset.number);
  moveTo(url, "replaceState");
}

function watch(filters) {
  const wide = matchMedia("(width >= 900px)");
  const fit = () => (filters.open = wide.matches);
  wide.addEventListener("change", fit);
  fit();

  // On a narrow screen the open filters hide the wall.
  filters.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-show]")) return;
    filters.open = false;
    filters.querySelector("summary").focus({ preventScroll: true });
    filters.scrollIntoView();
  });

  // Before htmx reads the form: "with" and "without" exclude each other.
  filters.addEventListener("change", ({ target }) => {
    for (const input of target.closest("[data-either]")?.querySelectorAll("input") ?? []) {
      if (input !== target) input.checked = false;
    }
  }, { capture: true });

  // What the visitor has folded or unfolded arrives that way with the new counts.
  filters.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
    for (const part of detail.fragment.querySelectorAll("details[id]")) part.open = document.getElementById(part.id).open;
  });

  // The form's defaults are the filters of the puzzles on show, and a failed change returns to them.
  const form = filters.querySelector("form");
  for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
    form.addEventListener(failure, () => form.reset());
  }

  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target.id !== "results") return;
    for (const option of form.elements.sort.options) option.defaultSelected = option.selected;
    moveTo(target.dataset.url, "pushState");
    if (target.getBoundingClientRect().top < 0) target.scrollIntoView();
  });

  // A wall that is loaded again begins at its remembered card, so old offsets mean nothing.
  history.scrollRestoration = "manual";
  if (new URLSearchParams(location.search).has("at")) document.querySelector("[data-endless]")?.scrollIntoView();
  let timer;
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(rememberPlace, SETTLE_MILLISECONDS);
  });
}

const filters = document.querySelector(".filters");
if (filters) watch(filters);
