// Playing in place: a link or form with data-play opens its puzzle in a dialog over the page.
// The address bar follows, so a reload gives the puzzle's own page and Back closes the dialog.

const theatre = document.getElementById("theatre");
const stage = document.getElementById("stage");
const pageTitle = document.title;
let pageUrl = location.pathname + location.search;
let askedWhileOpen = false;

/** Tell the theatre, and the browser, that the page behind now has another address. */
export function moveTo(url, method) {
  if (theatre.open) return;
  history[method](null, "", url);
  pageUrl = location.pathname + location.search;
}

function open(event, url) {
  // On a puzzle's own page there is nothing behind to come back to.
  if (document.querySelector("main foothold-play")) return;
  event.preventDefault();
  htmx.trigger(stage, "htmx:abort");
  askedWhileOpen = theatre.open;
  htmx.ajax("get", url, { source: stage, target: stage }).catch(() => {});
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-play]");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) open(event, link.href);
});

document.addEventListener("submit", (event) => {
  const form = event.target.closest("form[data-play]");
  if (form) open(event, `${form.action}?${new URLSearchParams(new FormData(form))}`);
});

// What was asked for in the dialog is not wanted once that has closed. The event "close" comes
// a moment late, so an answer is checked as well.
stage.addEventListener("htmx:beforeSwap", ({ target, detail }) => {
  if (target === stage && askedWhileOpen && !theatre.open) detail.shouldSwap = false;
});

stage.addEventListener("htmx:afterSwap", (event) => {
  if (event.target !== stage) return;
  const { url, title } = stage.firstElementChild.dataset;
  history[theatre.open ? "replaceState" : "pushState"]({ theatre: true }, "", url);
  document.title = title;
  if (!theatre.open) theatre.showModal();
  theatre.scrollTop = 0;
  stage.querySelector("foothold-play")?.focus();
});

theatre.addEventListener("close", () => {
  if (askedWhileOpen) htmx.trigger(stage, "htmx:abort");
  document.title = pageTitle;
  // The card that opened it may have been replaced by a ticked one, or left behind by "next".
  const subject = stage.querySelector("foothold-play")?.dataset.subject;
  document.querySelector(`main .card[data-subject="${subject}"]`)?.focus({ preventScroll: true });
  if (history.state?.theatre) history.back();
});

// Only a press that begins outside closes it: a drag on the board may well end there.
theatre.addEventListener("pointerdown", ({ target, clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = theatre.getBoundingClientRect();
  if (target === theatre && (x < left || x > right || y < top || y > bottom)) theatre.close();
});

addEventListener("popstate", () => {
  if (location.pathname + location.search === pageUrl) theatre.close();
  else location.reload();
});

// A page that comes back from the browser's cache would show old ticks and an old board.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
