// Play on a wall: which card is live, what begins another, and where a win goes on to.

import { tab } from "../gallery/js/memory.js";
import { duration } from "../play/clock.js";
import { playOnWall } from "../play/offline/stock.js";
import { scriptAt } from "../play/play.js";
import { noteSkip, outbox } from "../play/server.js";
import { closest, dataOf, part, parts } from "../play/state.js";
import { setting } from "../players/settings.js";
import { isBoard, isOpen, linkOf, noteSeen, numberOf, sectionOf, seriesOf, showsAnswer, wasSeen, win } from "./cards.js";
import { seat, sheetOf, unseat } from "./seat.js";

// The finished picture is seen for a moment before play goes on.
const ADMIRE_MILLISECONDS = 550;
// A board that has just moved under a finger takes no press for so long.
const SETTLE_MILLISECONDS = 300;
// Two who were led to one board find out within this time, and then part for one of the next few.
const [YIELD_MILLISECONDS, YIELD_AMONG] = [3000, 4];
const CLEARANCE_PIXELS = 6;
const narrow = matchMedia("(width < 600px)");
const still = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {(series: string, number: number) => unknown} The number is 0 when no board is live. */
const tellPlaying = (series, number) => document.dispatchEvent(new CustomEvent("wall:playing", { detail: { series, number } }));

export class Game {
  /** @type {HTMLElement | null} The live card. */
  card = null;
  /** @type {Play | null} */
  #play = null;
  /** @type {HTMLElement | null} What the tray says of the last win. */
  #lastWin = null;
  /** When the wall chose the live card, if it did and the player has not touched it. */
  #ledAt = -Infinity;
  /** @type {HTMLElement | null} The last card that Next chose at the player's level. */
  #atLevel = null;
  #pressedAt = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  // The tray is of no use, and in the way, while its board is off the screen.
  #watcher = new IntersectionObserver((seen) => seen.forEach(({ target, isIntersecting }) => target.classList.toggle("offscreen", !isIntersecting)), { threshold: 0.25 });
  // A hint or a loss makes the tray taller, and the board must stay clear of it.
  #trayWatcher = new ResizeObserver(([{ target: tray }]) => {
    if (!this.card || !tray.querySelector(".hint, .result") || this.card.matches(".offscreen, .leaving")) return;
    const [board, { top, left, right }] = [part(this.card, ".face").getBoundingClientRect(), tray.getBoundingClientRect()];
    if (board.right > left && board.left < right && board.bottom > top) scrollBy(0, board.bottom - top + CLEARANCE_PIXELS);
  });

  /** @param {import("./wall.js").Wall} wall */
  constructor(wall) {
    this.wall = wall;
    wall.addEventListener("pointerdown", (event) => this.#pressed(event), { capture: true });
    wall.addEventListener("click", (event) => this.#clicked(event));
    wall.addEventListener("contextmenu", (event) => closest(event, ".face") && event.preventDefault());
    wall.addEventListener("keydown", (event) => this.#typed(event));
    wall.addEventListener("foothold:ended", () => this.#ended());
    wall.addEventListener("foothold:changed", () => this.#tell());
  }

  /** Load the games' scripts, without which a first press would be lost, and make a board live. */
  async start() {
    const { wall } = this;
    const links = this.#shells.flatMap(({ content }) => parts(content, "link[data-input]"));
    await Promise.all(links.map((link) => scriptAt(new URL(link.getAttribute("href") ?? "", location.href).href)));
    if (this.card || !wall.isConnected) return;
    const left = wall.cards.find((card) => card.dataset.subject === history.state?.live && isBoard(card));
    const card = left ?? this.#candidates()[0];
    if (!card) return;
    this.begin(card, { isLed: !left });
    if (wall.endless && (!left || card.getBoundingClientRect().top < innerHeight)) card.scrollIntoView({ block: "nearest" });
  }

  /** Make a card the live one. @param {HTMLElement} card */
  begin(card, { isLed = false } = {}) {
    const shell = this.#shells.find(({ dataset }) => dataset.shell === card.dataset.game);
    if (card === this.card || !shell) return;
    this.rest();
    if (showsAnswer(card)) noteSeen(card);
    // Puzzles for offline are taken at random, so that wins along the wall do not use them up.
    const [, filters = ""] = this.wall.dataset.url?.split("?") ?? [];
    const sheet = sheetOf(card, shell, `/${seriesOf(card)}/random/?${filters}`);
    [this.card, this.#play, this.#ledAt] = [card, seat(card, shell), isLed ? performance.now() : -Infinity];
    this.#play.addEventListener("foothold:moving", () => playOnWall(sheet), { once: true });
    this.#watcher.observe(card);
    this.#trayWatcher.observe(part(card, ".tray"));
    this.#tell();
    this.wall.offerToTab(card);
    this.hideRunOut();
    tellPlaying(seriesOf(card), numberOf(card));
  }

  /** No card is live any more. Its moves are sent, and it can be taken up again. */
  rest() {
    clearTimeout(this.#timer);
    if (!this.card || !this.#play) return;
    this.#watcher.disconnect();
    this.#trayWatcher.disconnect();
    unseat(this.card, this.#play);
    tellPlaying(seriesOf(this.card), 0);
    [this.card, this.#play] = [null, null];
  }

  /** Make a card live, in view and ready for the keys. @param {HTMLElement} card */
  goTo(card, { isLed = false, takesFocus = true } = {}) {
    this.begin(card, { isLed });
    // On a phone the cards have just changed places, and there is no smooth way there.
    const isSudden = narrow.matches || still.matches;
    card.scrollIntoView({ block: narrow.matches ? "center" : "nearest", behavior: isSudden ? "instant" : "smooth" });
    if (narrow.matches) {
      card.classList.add("settling");
      setTimeout(() => card.classList.remove("settling"), SETTLE_MILLISECONDS);
    }
    this.wall.endless?.remember();
    if (takesFocus) this.#play?.focus();
  }

  /** Go on to the next board that the view shows as unsolved. */
  async goOn({ finishesSection = false, from = this.card } = {}) {
    const { wall, card } = this;
    const { endless } = wall;
    const found = () => this.#candidates(from, finishesSection)[0];
    if (!found()) await endless?.extend("after", { isAsked: true });
    const ahead = found();
    const meetsCrowd = ahead && from && wall.matches("[data-sections][data-view=together]") && sectionOf(ahead) !== sectionOf(from) && wall.crowded.get(sectionOf(ahead));
    if ((!ahead || meetsCrowd) && endless?.goesOn && card === this.card) {
      const pick = wall.dataset.view === "together" ? "nobody" : "unsolved";
      const after = meetsCrowd ? numberOf(ahead) - 1 : from && numberOf(from);
      if (await endless.jump({ pick, ...(after && { after }) })) from = null;
    }
    // The player may have chosen for themselves meanwhile.
    if (this.card && card !== this.card) return;
    const next = found() ?? wall.cards.find((one) => isOpen(one) && one !== from);
    if (next) this.goTo(next, { isLed: true });
    else this.#runOut();
  }

  /** Others' boards have changed. One who was only just led to such a board leaves it to them. */
  giveWay() {
    const { card } = this;
    if (!card?.matches("[data-view=together] :is(.playing, .fallen)") || performance.now() - this.#ledAt > YIELD_MILLISECONDS) return;
    const others = this.#candidates(card).slice(0, YIELD_AMONG);
    const other = others[Math.floor(Math.random() * others.length)];
    if (other) this.goTo(other, { isLed: true, takesFocus: card.contains(document.activeElement) });
  }

  hideRunOut() {
    for (const notice of parts(this.wall, ".run-out")) notice.hidden = true;
  }

  get #shells() {
    return /** @type {HTMLTemplateElement[]} */ (parts(this.wall, "template[data-shell]"));
  }

  /**
   * The boards to go on to, the nearest first. Those that others are playing are passed over.
   * @param {HTMLElement | null} [from]
   */
  #candidates(from = null, finishesSection = false) {
    const { cards } = this.wall;
    const unsent = outbox.unsentWins;
    const isFree = (/** @type {HTMLElement} */ card) => isOpen(card) && !card.matches("[data-view=together] .playing") && !unsent.includes(dataOf(card).subject);
    const place = from ? cards.indexOf(from) : -1;
    const later = cards.slice(place + 1).filter(isFree);
    if (!from || !finishesSection || !("sections" in this.wall.dataset)) return later;
    // What was passed over in a section comes before the next section.
    const inSection = (/** @type {HTMLElement} */ card) => sectionOf(card) === sectionOf(from);
    const isLeaving = later.length > 0 && !inSection(later[0]);
    return isLeaving ? [...cards.slice(0, Math.max(0, place)).filter(inSection).filter(isFree), ...later] : later;
  }

  /** A mouse begins a card as it goes down, in time for the board to take this very press. @param {PointerEvent} event */
  #pressed(event) {
    const card = closest(event, ".face")?.parentElement;
    this.#pressedAt = event.timeStamp;
    if (!card) return;
    this.#ledAt = -Infinity;
    if (card === this.card || event.pointerType !== "mouse" || narrow.matches || !isBoard(card)) return;
    this.begin(card);
    this.wall.endless?.remember();
  }

  /** A finger may mean to scroll, so it begins a card only once the browser calls it a tap. @param {MouseEvent} event */
  async #clicked(event) {
    if (closest(event, "[data-next]")) return this.#next();
    const card = closest(event, ".card");
    if (!card || card === this.card || !isBoard(card) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const cell = event.timeStamp - this.#pressedAt < setting("longPress") && closest(event, "[data-shows]");
    this.goTo(card);
    if (!cell) return;
    // The game is ready a moment after it joins the page.
    await new Promise((resolve) => setTimeout(resolve));
    cell.focus({ preventScroll: true });
    cell.click();
  }

  /** @param {KeyboardEvent} event */
  #typed(event) {
    this.#ledAt = -Infinity;
    const isNext = event.key.toLowerCase() === "n" && !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
    // A wall of large boards has no shell, and no card of it is ever live.
    if (isNext && this.#shells.length) this.#next();
  }

  /** Next goes along the wall, unless the player has chosen another way. */
  async #next() {
    const { wall, card } = this;
    const [way] = /** @type {HTMLSelectElement[]} */ (parts(document, ".filters select[data-way]"));
    noteSkip(this.#play, card === this.#atLevel);
    if (!wall.endless || !way || way.value === "order") return this.goOn();
    const place = { pick: way.value, ...(card && { after: numberOf(card) }) };
    const hasJumped = await wall.endless.jump(place);
    if (wall.endless.isCutOff) return this.goOn();
    if (!hasJumped || !isBoard(wall.cards[0])) return this.#runOut();
    this.#atLevel = way.value === "level" ? wall.cards[0] : null;
    return this.goTo(wall.cards[0]);
  }

  #ended() {
    const { wall, card } = this;
    const go = this.#play?.session.go;
    if (!card || !go) return;
    const isNew = go.outcome === "won" && !card.matches(".solved");
    tab.keep("run", go.outcome === "won" ? this.#run + Number(isNew) : 0);
    this.#lastWin = null;
    if (isNew) {
      const wasNobodys = !card.matches(".fallen");
      win(card);
      wall.dispatchEvent(new CustomEvent("wall:won", { bubbles: true, detail: { subject: card.dataset.subject, wasNobodys } }));
      const words = `Solved${go.clicks > 1 ? ` in ${duration(go.clock.reading)}` : ""}`;
      this.#lastWin = Object.assign(document.createElement("a"), { href: linkOf(card).href, textContent: `${words}: see the result` });
      this.#lastWin.toggleAttribute("data-play", true);
      part(wall, "[data-said]").textContent = `Number ${numberOf(card)}: ${words}. ${this.#run} in a row.`;
    }
    this.#tell();
    if (!isNew || !setting("goOn")) return;
    card.classList.add("leaving");
    this.#timer = setTimeout(() => this.goOn({ finishesSection: true }), ADMIRE_MILLISECONDS);
  }

  /** @returns {number} How many have been won on walls since the last loss. */
  get #run() {
    return tab.recall("run") ?? 0;
  }

  /** Bring the tray's line up to date. */
  #tell() {
    const { card } = this;
    if (!card) return;
    const isSeen = wasSeen(dataOf(card).subject);
    part(card, "[data-seen]").hidden = !isSeen;
    part(card, "[data-run]").textContent = this.#run ? `${this.#run} in a row` : "";
    const line = part(card, "[data-last]");
    line.hidden = isSeen;
    if (this.#lastWin && !line.contains(this.#lastWin)) line.replaceChildren(this.#lastWin);
  }

  #runOut() {
    const { wall, card } = this;
    const end = part(wall, wall.endless?.isCutOff ? "[data-cut-off]" : "[data-run-out]");
    if (card?.matches(".solved")) this.rest();
    this.hideRunOut();
    end.hidden = false;
    end.focus();
  }
}
