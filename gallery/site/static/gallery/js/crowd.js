// Shared progress: a poll that rests while nobody is looking, and marks cards as they fall.

import { renewFeed, renewMap } from "./crowd-renewal.js";

const MOST_WATCHED = 150;
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

const crowd = document.querySelector(".crowd");
const theatre = document.getElementById("theatre");
const refresh = () => htmx.trigger(crowd, "foothold:stale");

/** The unsolved cards in view or near it. Others are caught up with when they come near. */
function watched() {
  const near = [...document.querySelectorAll(".card[data-number]:not(.solved, .fallen)")].filter((card) => {
    const { top, bottom } = card.getBoundingClientRect();
    return bottom > -innerHeight / 4 && top < 1.5 * innerHeight;
  });
  const numbers = {};
  for (const { dataset } of near.slice(0, MOST_WATCHED)) {
    (numbers[dataset.subject.replace(/\/\d+$/, "")] ??= []).push(dataset.number);
  }
  return Object.entries(numbers).map((group) => group.join(":")).join(" ");
}

crowd.addEventListener("htmx:configRequest", (event) => {
  if (document.hidden || theatre.open) event.preventDefault();
  else event.detail.parameters.cards = watched();
});

// A link that is in use must not be replaced, or it would lose its click or the focus.
crowd.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const inUse = matchMedia("(hover)").matches ? "a:hover, a:focus" : "a:focus";
  if (theatre.open) {
    detail.shouldSwap = false;
  } else if (detail.target.querySelector(inUse)) {
    const renew = detail.target.id === "crowd-map" ? renewMap : renewFeed;
    renew(detail.target, detail.fragment.querySelector(`#${detail.target.id}`));
    detail.shouldSwap = false;
  }
});

// Cards are marked where they stand, so that none loses the focus or a click.
crowd.addEventListener("htmx:afterRequest", () => {
  const { dataset, firstElementChild: tick } = document.getElementById("crowd-fallen");
  for (const address of dataset.addresses.split(" ")) {
    for (const card of document.querySelectorAll(`.card[data-subject="${address}"]:not(.solved, .fallen)`)) {
      card.classList.add("fallen", "falling");
      card.append(tick.cloneNode(true));
    }
  }
});

// The map is one stop for the Tab key.
crowd.addEventListener("keydown", (event) => {
  if (!event.target.matches("#crowd-map a") || event.altKey || event.metaKey) return;
  const parts = [...event.target.parentElement.children];
  const place = { Home: 0, End: parts.length - 1 }[event.key] ?? parts.indexOf(event.target) + STEPS[event.key];
  if (!parts[place]) return;
  event.preventDefault();
  event.target.tabIndex = -1;
  parts[place].tabIndex = 0;
  parts[place].focus();
});

document.addEventListener("visibilitychange", refresh);
theatre.addEventListener("close", refresh);
