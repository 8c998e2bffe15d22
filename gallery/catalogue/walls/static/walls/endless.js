// A wall without end. It holds only the cards near the screen, and its address follows its place.

import { complaint, toast } from "../gallery/js/requests.js";
import { ask } from "../play/server.js";
import { closest, dataOf, part, parts } from "../play/state.js";
import { moveTo } from "../play/theatre.js";
import { numberOf, sectionOf } from "./cards.js";

const MOST_CARDS = 120;
// Cards are fetched when the last is within so many screens, and dropped only when they are further off.
const [NEAR_SCREENS, FAR_SCREENS] = [1, 2];
const SETTLE_MILLISECONDS = 150;

/** @typedef {"before" | "after"} End */

export class Endless {
  /** @type {Promise<unknown>} Each change of the cards waits for the last, since it goes on from it. */
  #turn = Promise.resolve();
  #isFilling = false;
  #scrolledTo = scrollY;
  #told = "";
  /** Whether the last request for cards failed. There may then be more than it found. */
  isCutOff = false;

  /** @param {import("./wall.js").Wall} wall */
  constructor(wall) {
    this.wall = wall;
    this.ends = { before: part(wall, "[data-end=before]"), after: part(wall, "[data-end=after]") };
    const options = { signal: wall.signal, passive: true };
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    addEventListener("scroll", () => {
      if (scrollY !== this.#scrolledTo) this.#fill(scrollY < this.#scrolledTo ? "before" : "after");
      this.#scrolledTo = scrollY;
      clearTimeout(timer);
      timer = setTimeout(() => this.remember(), SETTLE_MILLISECONDS);
    }, options);
    // The top of the page cannot scroll, and yet the wall may go on above it.
    wall.addEventListener("wheel", ({ deltaY }) => deltaY < 0 && this.#fill("before"), options);
    wall.addEventListener("pointercancel", () => scrollY <= 0 && this.#fill("before"), options);
    wall.addEventListener("click", (event) => {
      const link = closest(event, "[data-end]");
      if (!link) return;
      event.preventDefault();
      this.extend(/** @type {End} */ (link.dataset.end), { isAsked: true });
    });
    // A wall that is loaded again begins at its remembered card, so old offsets mean nothing.
    history.scrollRestoration = "manual";
    this.#fill("after");
    this.#tellSection();
  }

  /** Whether the wall has cards that are not here. */
  get goesOn() {
    return !this.ends.before.hidden || !this.ends.after.hidden;
  }

  /** The first card that is mostly below the wall's head, which sticks to the top of the screen. */
  get firstInView() {
    const { cards } = this.wall;
    const top = Math.max(0, ...parts(document, ".wall-head").map((head) => head.getBoundingClientRect().bottom));
    return cards.find((card) => card.getBoundingClientRect().top + card.offsetHeight / 2 > top) ?? cards[cards.length - 1];
  }

  /** Put the place in the address, and the board in play in the history. */
  remember() {
    const { wall, firstInView } = this;
    if (!wall.isConnected) return;
    moveTo(this.#url({ at: numberOf(firstInView) }), "replaceState", { live: wall.game.card?.dataset.subject });
    wall.offerToTab(firstInView);
    this.#tellSection();
  }

  /**
   * Add the cards beyond one end. Resolves to whether there were any.
   * @param {End} end
   */
  extend(end, { isAsked = false } = {}) {
    return this.#inTurn(async () => {
      const { wall, ends } = this;
      const edge = wall.cards.at(end === "after" ? -1 : 0);
      const found = edge && !ends[end].hidden && (await this.#fetch({ [end]: numberOf(edge) }, isAsked));
      if (!found) return false;
      const { cards, goesOn } = found;
      const hadFocus = document.activeElement === ends[end];
      this.#keepingPlace(() => {
        // Whole rows only, or every card would change its column.
        if (end === "before") wall.grid.prepend(...cards.slice(goesOn.before ? cards.length % wall.columns : 0));
        else wall.grid.append(...cards);
        ends[end].hidden = !goesOn[end];
        this.#trim(end === "after" ? "before" : "after");
      });
      wall.welcome(cards);
      this.#tellSection();
      if (hadFocus) wall.focusOn(cards.at(end === "after" ? 0 : -1));
      return cards.length > 0;
    });
  }

  /**
   * Show another stretch of the wall instead. Resolves to whether there was one.
   * @param {Record<string, string | number>} place
   */
  jump(place, { isAsked = true } = {}) {
    return this.#inTurn(async () => {
      const { wall, ends } = this;
      const found = await this.#fetch(place, isAsked);
      if (!found?.cards.length) return false;
      wall.game.rest();
      wall.grid.replaceChildren(...found.cards);
      [ends.before.hidden, ends.after.hidden] = [!found.goesOn.before, !found.goesOn.after];
      wall.welcome(found.cards);
      scrollTo(0, (this.#scrolledTo = 0));
      this.remember();
      return true;
    });
  }

  /** Fetch the cards in view again, for news that was missed. The board in play stays. */
  renew() {
    return this.#inTurn(async () => {
      const found = await this.#fetch({ at: numberOf(this.firstInView) }, false);
      for (const card of found?.cards ?? []) this.wall.replace(card);
    });
  }

  /** @type {<T>(change: () => Promise<T>) => Promise<T>} */
  #inTurn(change) {
    return (this.#turn = this.#turn.then(change, change));
  }

  /** @param {End} end */
  async #fill(end) {
    const box = this.wall.grid.getBoundingClientRect();
    const beyond = end === "after" ? box.bottom - innerHeight : -box.top;
    if (this.#isFilling || this.ends[end].hidden || beyond > NEAR_SCREENS * innerHeight) return;
    this.#isFilling = true;
    const hasGrown = await this.extend(end);
    this.#isFilling = false;
    if (hasGrown) this.#fill(end);
  }

  /** @param {Record<string, string | number>} place */
  #url(place) {
    const url = new URL(dataOf(this.wall).url, location.href);
    for (const [name, value] of Object.entries(place)) url.searchParams.set(name, String(value));
    return url;
  }

  /** @type {(place: Record<string, string | number>, isAsked: boolean) => Promise<{cards: HTMLElement[], goesOn: Record<End, boolean>} | null>} */
  async #fetch(place, isAsked) {
    const { xhr, content } = await ask("get", this.#url(place).href);
    this.isCutOff = ![200, 204].includes(xhr.status);
    if (isAsked && this.isCutOff) toast(complaint(xhr));
    if (!content.querySelector(".wall") || !this.wall.isConnected) return null;
    const has = (/** @type {End} */ end) => !part(content, `[data-end=${end}]`).hidden;
    return { cards: parts(content, ".card"), goesOn: { before: has("before"), after: has("after") } };
  }

  /** Drop whole rows from one end, while there are too many. @param {End} end */
  #trim(end) {
    const { wall } = this;
    const { cards, columns } = wall;
    const isFar = (/** @type {HTMLElement} */ card) => Math.abs(card.getBoundingClientRect().top - innerHeight / 2) > FAR_SCREENS * innerHeight;
    const spare = (end === "before" ? cards : cards.reverse()).slice(0, Math.max(0, cards.length - MOST_CARDS)).filter(isFar);
    for (const card of spare.slice(0, spare.length - (spare.length % columns))) {
      if (card === wall.game.card) wall.game.rest();
      card.remove();
      this.ends[end].hidden = false;
    }
  }

  /** Not every browser holds the page still by itself when what is above the screen changes. @param {() => void} change */
  #keepingPlace(change) {
    const anchor = this.firstInView;
    const { top } = anchor.getBoundingClientRect();
    change();
    const shift = anchor.getBoundingClientRect().top - top;
    if (shift) scrollBy(0, shift);
    this.#scrolledTo = scrollY;
  }

  /** The section in view is that of the board in play, while that can be seen. */
  #tellSection() {
    const { wall } = this;
    const { card } = wall.game;
    const { top = Infinity, bottom = 0 } = card?.getBoundingClientRect() ?? {};
    const section = sectionOf(card && bottom > 0 && top < innerHeight ? card : this.firstInView);
    // A filter spreads the cards over many sections. Rounding up saves telling at every scroll.
    const reach = 2 ** Math.ceil(Math.log2(Math.max(1, ...wall.cards.map((one) => Math.abs(sectionOf(one) - section)))));
    if (`${section} ${reach}` === this.#told) return;
    this.#told = `${section} ${reach}`;
    document.dispatchEvent(new CustomEvent("wall:section", { detail: { series: wall.dataset.series, section, reach } }));
  }
}
