// What play does to cards, on any page. Only a page with a wall loads wall.js besides.

import { ask } from "../play/server.js";
import { closest, parts } from "../play/state.js";
import { setting } from "../players/settings.js";
import { cardsAt, linkOf, noteSeen, showsAnswer, states, wasSeen } from "./cards.js";

/** @type {(type: string, listener: (detail: any, event: Event) => unknown, signal?: AbortSignal) => void} */
export const on = (type, listener, signal) => document.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail, event), { signal });

// A puzzle that was won anywhere but on its card has that card fetched again.
on("foothold:won", async ({ subject }) => {
  for (const card of cardsAt(document, subject).filter((one) => !one.matches(".solved"))) {
    const { pathname, search } = linkOf(card);
    const [fresh] = parts((await ask("get", `${pathname}card/${search}`)).content, ".card");
    const wall = /** @type {(HTMLElement & {replace(card: HTMLElement): void}) | null} */ (card.closest("foothold-wall"));
    if (fresh && wall) wall.replace(fresh);
    else if (fresh) card.replaceWith(fresh);
  }
});

on("foothold:delivered", (state) => cardsAt(document, state.subject).forEach((card) => states.set(card, state.element)));

// The server is told of a game that was begun from its answer, and counts it as helped.
for (const type of ["click", "auxclick"]) {
  addEventListener(type, (event) => {
    const card = closest(event, ".card, a[data-shows-answer]");
    if (card && ("showsAnswer" in card.dataset || showsAnswer(card))) noteSeen(card);
  }, { capture: true });
}
on("foothold:moving", ({ subject }, { target }) => {
  const play = /** @type {Play} */ (target);
  if (wasSeen(subject)) play.session.go.isSpoiled = true;
  play.session.go.goesOn = Boolean(play.closest(".card")) && setting("goOn");
});

// Back takes a page from the browser's cache without asking, and its cards may be out of date.
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
if (arrival?.type === "back_forward" && !arrival.transferSize && document.querySelector("main .card")) location.reload();
