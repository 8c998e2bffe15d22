// <foothold-play>: a session on the page, with its board, its tools and its result.
//
// These events bubble from it, each with the subject, the view and the outcome as its detail:
//   foothold:moving    before a gesture, with its `moves` too. Cancelling it drops the gesture.
//   foothold:changed   the view has changed
//   foothold:answered  the server has been heard from
//   foothold:ended     the game is won or lost, as far as the page knows
//   foothold:won       the server has recorded the win. If the board has gone, the document gets it.

import { share } from "../gallery/js/copying.js";
import { isOldPage } from "../gallery/js/memory.js";
import { Board } from "../gallery/js/play/board.js";
import { Cursor } from "../gallery/js/play/cursor.js";
import { offerTools } from "../gallery/js/play/tools.js";
import { zoomable } from "../gallery/js/play/zoom.js";
import { complaint, toast } from "../gallery/js/requests.js";
import { duration, face, readingOf } from "./clock.js";
import { feel } from "./effects.js";
import { Hints } from "./hints.js";
import { changedCells, marked, Narrator } from "./narrator.js";
import { shield } from "./presses.js";
import { announce, ask, outbox } from "./server.js";
import { Session } from "./session.js";
import { closest, dataOf, part, parts, stateIn } from "./state.js";

const NO_SCRIPT = "The board’s controls could not be loaded. Please reload the page.";
const TICK_MILLISECONDS = 200;

/** @type {Map<string, GameScript | null>} Even a module that is loaded would take a frame to ask for again. */
const scripts = new Map();

/** @param {string} url */
export async function scriptAt(url) {
  if (!scripts.get(url)) scripts.set(url, await import(url).catch(() => null));
  return scripts.get(url);
}

export class Play extends HTMLElement {
  board = new Board(this);
  cursor = new Cursor(this.board);
  hints = new Hints(this);
  narrator = new Narrator(this);
  zoom = zoomable(this.board, /** @type {any} */ (`zoom:${this.dataset.game}:${this.board.width}x${this.board.height}`));
  /** @type {Input} */
  input = {};
  /** It is there once the element has data-ready. */
  session = /** @type {Session} */ (/** @type {unknown} */ (null));
  /** What the player has made of the board, whether or not the server has it yet. */
  view = "";
  #ordinal = 0;
  #leaving = new AbortController();
  #isRestarting = false;

  /** @type {Record<string, (button: HTMLElement) => unknown>} */
  #commands = {
    hint: () => this.hints.ask(),
    forfeit: () => this.hints.forfeit(),
    more: () => this.hints.more(),
    follow: () => this.hints.follow(),
    dismiss: () => this.hints.clear(),
    why: () => this.hints.why(),
    instead: () => this.hints.why({ instead: 1 }),
    pause: () => this.#togglePause(),
    restart: () => this.restart(),
    "give-up": () => (this.session.go.clock.reading || this.session.go.clock.isRunning ? this.#question(true) : this.restart()),
    "play-on": () => this.#question(false),
    share: () => share(part(this, ".result [data-copied]"), new URL(dataOf(this).url, location.href).href),
  };

  async connectedCallback() {
    Object.assign(this.board, { makeRoomFor: (/** @type {Element[]} */ cells) => this.hints.isOpen && this.zoom.frame(cells) });
    offerTools(this);
    const script = await scriptAt(/** @type {HTMLLinkElement} */ (part(this, "link[data-input]")).href);
    if (!script) return this.#warn(NO_SCRIPT);
    if (!this.isConnected) return;
    this.session = new Session(script.Rules, /** @type {State} */ (stateIn(this)), outbox, this);
    this.dataset.outcome = this.session.go.outcome;
    this.#ordinal = this.session.go.ordinal;
    this.input = new script.Input(this);
    this.#listen();
    this.toggleAttribute("data-ready", true);
    this.paint();
    this.#goToStart();
    // What the device remembers may be newer than the page, or may have been deleted since.
    const { go, state } = this.session;
    const isOld = isOldPage && !this.closest("dialog, foothold-wall");
    if (isOld || (go.count && go.id !== state.id)) this.#refresh({ reloadsIfGone: isOld });
  }

  disconnectedCallback() {
    this.session?.leave();
    this.#leaving.abort();
  }

  get isPlaying() {
    return this.dataset.outcome === "playing";
  }

  get takesMoves() {
    return this.session.takesMoves && !this.#isRestarting;
  }

  get tool() {
    return this.dataset.tool;
  }

  focus() {
    this.cursor.focus(undefined, { preventScroll: true });
  }

  /**
   * Make the moves of one gesture.
   * @param {Move[]} moves
   */
  move(moves) {
    if (!this.takesMoves || !moves.length || !this.#announce("moving", { moves })) return;
    this.session.move(moves);
    this.paint();
    this.hints.moved(moves);
  }

  /** Make the page show the session as it stands. */
  paint() {
    const { input, session, view: before } = this;
    const { view, outcome, ordinal, clock } = session.go;
    const hasTurned = outcome !== this.dataset.outcome || ordinal !== this.#ordinal;
    if (hasTurned && outcome !== "playing") shield(this.board.boxOf());
    [this.view, this.dataset.outcome, this.#ordinal] = [view, outcome, ordinal];
    if (hasTurned) input.forget?.();
    this.board.paint((input.tentative ?? []).reduce((shown, move) => session.rules.apply(shown, move), this.hints.earlierView ?? view));
    const flags = { paused: clock.isPaused, finished: session.isFinished, ranked: session.state.isRanked };
    for (const [name, isOn] of Object.entries(flags)) this.toggleAttribute(`data-${name}`, isOn);
    part(this, '.toolbar [data-command="pause"]').toggleAttribute("disabled", !clock.isRunning);
    this.#showTime();
    this.#showState();
    input.painted?.();
    if (hasTurned) this.#tellOutcome(before);
    else if (before && view !== before) this.tell(before, view);
    if (view !== before) this.#announce("changed");
    if (hasTurned) this.#turn();
  }

  /** Let a change of the board be heard and felt. @type {(before: View, after: View) => void} */
  tell(before, after) {
    const { sentences, effect } = this.#news(before, after);
    this.narrator.say(sentences);
    if (effect) feel(effect);
  }

  /** @type {(before: View, after: View) => News} */
  #news(before, after) {
    return this.input.news?.(before, after) ?? { sentences: marked(this.board, changedCells(before, after), after), effect: "move" };
  }

  /** @param {View} before */
  #tellOutcome(before) {
    const { outcome, clock, hasJumped } = this.session.go;
    if (outcome === "playing") return this.narrator.say(["A new game has begun."]);
    this.narrator.say(outcome === "won" ? [hasJumped ? "You won." : `You won, in ${duration(clock.reading)}.`] : [...this.#news(before, this.view).sentences, "You lost."]);
    feel(outcome);
  }

  /** @type {GoListener["answered"]} */
  answered({ state, refusal }, inStep) {
    this.troubled("");
    if (!state) this.#warn(refusal ?? "");
    if (!inStep) this.hints.clear();
    this.paint();
    this.#announce("answered");
    if (state?.outcome === "won") this.#announce("won");
  }

  /** An open game goes on without the server, so only a closed one raises an alarm. @param {string} message */
  troubled(message) {
    const isCalm = this.session.go.isOpen && (!this.session.go.account || this.session.go.account === outbox.account);
    this.toggleAttribute("data-away", Boolean(message) && isCalm);
    this.#warn(isCalm ? "" : message);
  }

  #warn(/** @type {string} */ message) {
    const box = part(this, "[data-trouble]");
    box.hidden = !message;
    if (box.textContent !== message) box.textContent = message;
  }

  #announce(/** @type {string} */ what, more = {}) {
    return announce(this, what, { subject: this.dataset.subject, view: this.view, outcome: this.dataset.outcome, ...more });
  }

  #listen() {
    const { signal } = this.#leaving;
    const ticker = setInterval(() => this.#showTime(), TICK_MILLISECONDS);
    signal.addEventListener("abort", () => clearInterval(ticker));
    this.addEventListener("click", (event) => {
      const button = closest(event, "button[data-command]");
      if (button) (this.#commands[dataOf(button).command] ?? this.input.commands?.[dataOf(button).command])?.(button);
    });
    this.addEventListener("foothold:zoomed", () => this.#takeScreen());
    // A tool leaves the focus on the board, so that the keys go on working.
    this.addEventListener("mousedown", (event) => closest(event, ":is(.toolbar, .dock, .minor, .pad) button") && event.preventDefault());
    document.addEventListener("keydown", (event) => this.#typed(event), { signal });
    document.addEventListener("settings:changed", () => this.paint(), { signal });
    document.addEventListener("foothold:delivered", (event) => this.session.offer(/** @type {CustomEvent} */ (event).detail), { signal });
    // The player may have gone on with it on another device.
    document.addEventListener("visibilitychange", () => document.hidden || !this.isPlaying || this.#refresh(), { signal });
    screen.orientation?.addEventListener("change", () => requestAnimationFrame(() => this.#takeScreen()), { signal });
  }

  /** Read the state afresh from the game's own page. */
  async #refresh({ reloadsIfGone = false } = {}) {
    if (!(await outbox.deliver())) return;
    const { count } = this.session.go;
    const { xhr, content } = await ask("get", dataOf(this).url);
    const state = stateIn(content);
    if (state && this.isConnected && count === this.session.go.count) this.session.offer(state);
    if (reloadsIfGone && xhr.status === 404) location.reload();
  }

  #showTime() {
    const [timer, time] = [part(this, "[role=timer]"), face(readingOf(this.session.go.clock))];
    if (timer.textContent !== time) timer.textContent = time;
  }

  /** The server's word on this go if that has come, and until then the page's own result. */
  #showState() {
    const { go, state, isConfirmed } = this.session;
    const box = part(this, "[data-state]");
    if (isConfirmed || (this.isPlaying && state.outcome === "playing")) {
      if (box.firstElementChild !== state.element) box.replaceChildren(state.element);
    } else if (this.isPlaying) {
      box.replaceChildren();
    } else if (!box.querySelector(`.result.${go.outcome} .awaited`)) {
      box.replaceChildren(/** @type {HTMLTemplateElement} */ (part(this, `template[data-result="${go.outcome}"]`)).content.cloneNode(true));
      const [, row, column] = go.gestures.at(-1)?.moves.at(-1) ?? [];
      Object.assign(part(box, ".result").dataset, { row, column });
      for (const time of parts(box, "[data-time]")) time.textContent = go.hasJumped ? "–" : duration(go.clock.reading);
      for (const moves of parts(box, "[data-moves-made]")) moves.textContent = String(go.clicks);
    }
  }

  /** A zoomed board opens scrolled to where there is something to do. */
  #goToStart() {
    const index = Math.max(0, this.input.start?.() ?? 0);
    if (!this.cursor.index) this.cursor.rest(index);
    if (this.board.table.contains(document.activeElement)) this.focus();
    this.board.bringIntoView(this.#fatalCell ?? this.board.cells[index], { centre: true });
    requestAnimationFrame(() => this.#takeScreen());
  }

  /** Scroll the page's headings away as far as the board and its tools need. */
  #takeScreen() {
    if (!this.closest("article.board-page") || !this.isPlaying || this.hints.isOpen) return;
    const [{ viewport }, dock] = [this.board, part(this, ".dock")];
    for (const each of [viewport, dock, part(this, ".toolbar")]) each.scrollIntoView({ block: "nearest" });
    // On a phone a zoom may take the whole screen, and must not then push the buttons up.
    if (scrollY && viewport.querySelector(".zoomable") && matchMedia("(width < 720px)").matches) part(this, ".toolbar").scrollIntoView();
    const spare = innerHeight - dock.getBoundingClientRect().bottom - parseFloat(getComputedStyle(dock).scrollMarginBottom);
    this.style.setProperty("--floor", `${viewport.offsetHeight + spare}px`);
  }

  /** The game has ended, or begun again. */
  #turn() {
    this.#question(false);
    this.hints.clear();
    const [onward] = parts(this, `[data-onward][data-when~="${this.dataset.outcome}"]`);
    // Never a button, which one more Space would press before the result has been read.
    if (onward?.matches("a")) onward.focus({ preventScroll: true });
    else this.focus();
    this.board.bringIntoView(this.#fatalCell);
    // The way on sticks to the foot of the screen, so the board and the result may have the rest.
    for (const each of [onward, ...parts(this, ".result"), part(this, ".toolbar")]) each?.scrollIntoView({ block: "nearest" });
    part(this, ".talk").scrollTop = 0;
    this.#takeScreen();
    if (!this.isPlaying) this.#announce("ended");
  }

  get #fatalCell() {
    const { row, column } = parts(this, ".result.lost")[0]?.dataset ?? {};
    return this.board.cells[this.board.index(Number(row), Number(column))];
  }

  #togglePause() {
    const pausing = !this.session.go.clock.isPaused;
    if (!this.session.pause(pausing)) return;
    this.hints.clear();
    this.paint();
    if (pausing) part(this, ".paused button").focus({ preventScroll: true });
    else this.focus();
  }

  #question(/** @type {boolean} */ asking) {
    const box = part(this, "[data-question]");
    if (box.contains(document.activeElement)) this.focus();
    box.hidden = !asking;
    if (asking) part(box, '[data-command="play-on"]').focus();
  }

  /** An open game begins again at once. A closed one is dealt, or opened, by the server. */
  async restart() {
    const { session } = this;
    if (this.#isRestarting) return;
    if (session.go.isOpen) {
      session.restart();
    } else {
      this.#isRestarting = true;
      if (await session.save()) {
        const { xhr, content } = await ask("post", dataOf(session.state.element).restartUrl);
        const state = stateIn(content);
        if (state) session.offer(state);
        else toast(complaint(xhr));
      } else {
        toast(complaint({ status: 0 }));
      }
      this.#isRestarting = false;
    }
    this.paint();
  }

  /** @param {KeyboardEvent} event */
  #typed(event) {
    const target = /** @type {Element} */ (event.target);
    // The focus falls back to the body when its button goes away.
    const isOurs = this.contains(target) || target.contains(this);
    if (!isOurs || this.closest("dialog:not([open])") || event.altKey || target.matches("input, textarea, select")) return;
    const key = event.ctrlKey || event.metaKey ? "" : event.key.toLowerCase();
    if (key === "h") this.hints.ask();
    else if (key === "c" && this.input.read && !this.session.go.clock.isPaused) this.narrator.say(this.input.read(this.cursor.index));
    else if (key === "p") this.#togglePause();
    else if (key === "r" && !this.isPlaying && parts(this, '.actions [data-command="restart"]').length) this.restart();
    else if (key === "escape" && this.hints.isOpen) this.hints.clear();
    else if (!this.input.typed?.(event)) return;
    // Or Escape would close the dialog, and Space would scroll.
    event.preventDefault();
  }
}

customElements.define("foothold-play", Play);
