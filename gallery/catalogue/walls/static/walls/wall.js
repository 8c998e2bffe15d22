// <foothold-wall>: cards that are played where they stand, and that change as others play.
//
// It tells the document "wall:playing" when its live board changes, "wall:section" when
// another section comes into view, and "wall:won". It hears of other people through live.js.

import { remember } from "../play/theatre.js";
import { outbox } from "../play/server.js";
import { closest, part, parts } from "../play/state.js";
import { on } from "./card-events.js";
import { cardsAt, fall, isBoard, isOpen, linkOf, numberOf, seriesOf } from "./cards.js";
import { Endless } from "./endless.js";
import "./filters.js";
import { Game } from "./game.js";

const MOST_LATELY = 100;
// By then every script of the page listens.
const loaded = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
const theatre = /** @type {HTMLDialogElement} */ (part(document, "#theatre"));
/** @type {Map<string, number[]>} What others are playing, by series. */
const inPlay = new Map();
/** @type {any[]} The latest solves, which cards that were on their way have missed. */
let lately = [];

export class Wall extends HTMLElement {
  #leaving = new AbortController();
  signal = this.#leaving.signal;
  game = new Game(this);
  /** @type {Endless | undefined} */
  endless;
  /** @type {Map<number, boolean>} Whether each section nearby has no room for one more player. */
  crowded = new Map();

  async connectedCallback() {
    await loaded;
    const { game, signal } = this;
    if (signal.aborted) return;
    if (this.dataset.url) this.endless = new Endless(this);
    this.welcome(this.cards);
    this.offerToTab(this.cards[0]);
    this.addEventListener("keydown", (event) => this.#step(event));
    on("live:solved", (news) => {
      lately = [...lately, news].slice(-MOST_LATELY);
      for (const card of cardsAt(this, `${news.series}/${news.number}`)) fall(card, news);
      game.giveWay();
    }, signal);
    on("live:playing", ({ series, numbers }) => {
      inPlay.set(series, numbers);
      this.#markPlaying(this.cards);
      game.giveWay();
    }, signal);
    on("live:section", ({ section, crowded }) => this.crowded.set(section, crowded), signal);
    on("live:stale", () => this.endless?.renew(), signal);
    on("change", (_, event) => closest(event, "[name=view]") && this.#show(/** @type {HTMLInputElement} */ (event.target).value), signal);
    this.#restBehindTheatre();
    game.start();
  }

  disconnectedCallback() {
    this.#leaving.abort();
    this.game.rest();
  }

  get grid() {
    return part(this, ".wall");
  }

  get cards() {
    return parts(this.grid, ":scope > .card");
  }

  get columns() {
    return getComputedStyle(this.grid).gridTemplateColumns.split(" ").length;
  }

  /** Cards have joined the wall. @param {HTMLElement[]} cards */
  welcome(cards) {
    for (const news of lately) for (const card of cardsAt(this, `${news.series}/${news.number}`)) fall(card, news);
    this.#markPlaying(cards);
    if (this.matches(".living")) for (const card of cards) linkOf(card).tabIndex = -1;
  }

  /** Put a fresh card in the place of its puzzle's old one, unless that is in play and still unsolved. @param {HTMLElement} fresh */
  replace(fresh) {
    const [old] = cardsAt(this, fresh.dataset.subject ?? "");
    const wasLive = old === this.game.card;
    if (!old || ((wasLive || old.matches(".solved")) && isBoard(fresh))) return;
    const hadFocus = old.contains(document.activeElement);
    if (wasLive) this.game.rest();
    old.replaceWith(fresh);
    this.welcome([fresh]);
    if (wasLive) this.game.goOn({ from: fresh });
    else if (hadFocus) this.focusOn(fresh);
  }

  /** A wall of boards is one stop for the Tab key: its live card, or else this one. @param {HTMLElement} [card] */
  offerToTab(card) {
    const stop = this.game.card ?? card;
    if (!stop || !this.matches(".living")) return;
    for (const link of this.cards.map(linkOf)) link.tabIndex = link === linkOf(stop) ? 0 : -1;
  }

  /** @param {HTMLElement} [card] */
  focusOn(card) {
    if (card) linkOf(card).focus();
  }

  /** @param {HTMLElement[]} cards */
  #markPlaying(cards) {
    for (const card of cards) {
      card.classList.toggle("playing", Boolean(inPlay.get(seriesOf(card))?.includes(numberOf(card))) && !card.matches(".solved"));
    }
  }

  /** The arrow keys go from one card's link to another's. @param {KeyboardEvent} event */
  #step(event) {
    const card = closest(event, "a.card, a.caption")?.closest(".card");
    if (!(card instanceof HTMLElement) || event.altKey || event.metaKey) return;
    const { cards, columns } = this;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!step) return;
    event.preventDefault();
    this.focusOn(cards[cards.indexOf(card) + step]);
  }

  /** @param {string} view */
  #show(view) {
    const { game } = this;
    remember("view", (this.dataset.view = view));
    game.hideRunOut();
    const first = this.endless?.firstInView;
    const card = this.cards.slice(first ? this.cards.indexOf(first) : 0).find(isOpen);
    if (card && !(game.card && isOpen(game.card))) game.goTo(card, { takesFocus: false });
  }

  /** One game at a time takes the keys, and the dialog may hold the live card's own puzzle. */
  #restBehindTheatre() {
    const { game } = this;
    /** @type {HTMLElement | null} */
    let left = null;
    const watcher = new MutationObserver(() => {
      if (theatre.open) left = game.card;
      if (theatre.open) game.rest();
      // One that was won in the dialog waits for its card to be fetched again.
      else if (left?.isConnected && isBoard(left) && outbox.goes.findLast((go) => go.subject === left?.dataset.subject)?.outcome !== "won") game.begin(left);
    });
    watcher.observe(theatre, { attributeFilter: ["open"] });
    this.signal.addEventListener("abort", () => watcher.disconnect());
  }
}

customElements.define("foothold-wall", Wall);

on("click", (_, event) => {
  const [play] = closest(event, "[data-to-board]") ? parts(document, ".seated") : [];
  if (!play) return;
  event.preventDefault();
  play.closest(".card")?.scrollIntoView({ block: "nearest" });
  play.focus();
});
