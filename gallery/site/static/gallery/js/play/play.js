// <foothold-play>: one game in play. It shows the server's view with the waiting moves on top.
//
// A game's input comes from the script that its board names. That script's default export is a
// class, which is made with this element and calls `move` once for each gesture. It may have:
//   foresee(view, moves)   the view with as much of the moves as the page can know
//   tentative              moves to paint that are not made yet, such as those of a drag
//   isSupposing            whether those make a board that a hint would not be true of
//   isFinished(view)       whether the view is sure to win
//   painted()              called after each painting, to update counters and clues
//   follow(moves)          make a hint's moves
//   start()                the index of the cell to begin at
//   forget()               called when a game ends or begins again
//   typed(event)           a key; returns whether it was used
//   commands               functions, by the data-command of their buttons
//
// The events foothold:changed, :answered, :won, :lost and :playing bubble from the element, each
// with the subject, the view and the outcome as its detail.

import { share } from "../copying.js";
import { announce } from "../outbox.js";
import { Board } from "./board.js";
import { Clock } from "./clock.js";
import { Courier } from "./courier.js";
import { Cursor } from "./cursor.js";
import { Hints } from "./hints.js";
import { offerSettings, offerTools } from "./tools.js";
import { zoomable } from "./zoom.js";

// Going back shows a page as it was first served, before any move.
const IS_OLD_PAGE = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
const NO_SCRIPT = "The board’s controls could not be loaded. Please reload the page.";

class Play extends HTMLElement {
  input = {};
  /** What the player has made of the board, whether or not the server has it yet. */
  view = null;
  #leaving = new AbortController();
  #isRestarting = false;

  #commands = {
    hint: () => this.hints.ask(),
    more: () => this.hints.more(),
    follow: () => this.hints.follow(),
    dismiss: () => this.hints.clear(),
    why: () => this.hints.why(),
    pause: () => this.#pause(!this.isPaused),
    restart: () => this.#restart(),
    "give-up": () => (this.courier.state.started === undefined && !this.courier.isWaiting ? this.#restart() : this.#question(true)),
    "play-on": () => this.#question(false),
    share: (button) => share(button.parentElement.querySelector("[data-copied]"), new URL(this.dataset.url, location).href),
  };

  async connectedCallback() {
    if (this.board) return;
    const { game, subject } = this.dataset;
    this.board = new Board(this);
    this.cursor = new Cursor(this.board);
    this.clock = new Clock(this.querySelector("[role=timer]"));
    this.courier = new Courier(this.querySelector("[data-state]"), subject, this);
    this.hints = new Hints(this);
    this.zoom = zoomable(this.board, `zoom:${game}:${this.board.width}x${this.board.height}`);
    this.board.makeRoomFor = (cells) => this.hints.isOpen && this.zoom.frame(cells);
    this.ordinal = this.courier.state.ordinal;
    offerTools(this);
    offerSettings(this, () => this.paint());
    if (IS_OLD_PAGE && !this.closest("dialog")) this.courier.refresh(this.dataset.url);

    const script = this.querySelector("link[data-input]").href;
    const { default: Input } = await import(script).catch(() => this.troubled(NO_SCRIPT) ?? {});
    if (!Input || !this.isConnected) return;
    this.input = new Input(this);
    this.addEventListener("click", (event) => this.#clicked(event));
    this.addEventListener("foothold:zoomed", () => this.#takeScreen());
    // A tool leaves the focus on the board, so that the keys go on working.
    this.addEventListener("mousedown", (event) => event.target.closest(".toolbar button, .dock button") && event.preventDefault());
    document.addEventListener("keydown", (event) => this.#typed(event), { signal: this.signal });
    screen.orientation?.addEventListener("change", () => requestAnimationFrame(() => this.#takeScreen()), { signal: this.signal });
    this.toggleAttribute("data-ready", true);
    this.answered(false);
    this.#goToStart();
  }

  disconnectedCallback() {
    this.clock.stop();
    this.courier.leave();
    this.#leaving.abort();
  }

  /** For listeners that must go when the element does. */
  get signal() {
    return this.#leaving.signal;
  }

  get isPlaying() {
    return this.dataset.outcome === "playing";
  }

  get isPaused() {
    return this.hasAttribute("data-paused");
  }

  get takesMoves() {
    return this.isPlaying && !this.#isRestarting && !this.matches("[data-paused], [data-finished]");
  }

  isSet(setting) {
    return this.querySelector(`[data-setting="${setting}"]`).checked;
  }

  focus() {
    this.cursor.focus(undefined, { preventScroll: true });
  }

  /** Make the moves of one gesture: each is [action, row, column]. */
  move(moves) {
    if (!this.takesMoves || !moves.length) return;
    this.clock.start();
    this.#send([{ moves, at: this.clock.reading }]);
    this.paint();
    this.hints.moved(moves);
  }

  /** Start the clock for thinking that is done on the board but makes no move. */
  startClock() {
    if (this.clock.isRunning) return;
    this.clock.start();
    this.#send([]);
  }

  paint() {
    const { input, courier } = this;
    const foresee = (view, moves) => input.foresee?.(view, moves) ?? view;
    const before = this.view;
    this.view = this.isPlaying ? foresee(courier.state.view, courier.pending) : courier.state.view;
    this.board.paint(input.tentative?.length ? foresee(this.view, input.tentative) : this.view);
    const isFinished = this.isPlaying && courier.isWaiting && Boolean(input.isFinished?.(this.view));
    if (this.toggleAttribute("data-finished", isFinished)) this.clock.stop();
    this.querySelector('.aids [data-command="pause"]').disabled = !this.clock.isRunning;
    input.painted?.();
    if (this.view !== before) this.#announce("changed");
  }

  /** `inStep` says that the answer only confirms what this page has done. */
  answered(inStep) {
    if (!this.hasAttribute("data-ready")) return;
    const { outcome, ordinal, ranked, started } = this.courier.state;
    const turned = outcome !== this.dataset.outcome || ordinal !== this.ordinal;
    this.dataset.outcome = outcome;
    this.ordinal = ordinal;
    this.toggleAttribute("data-ranked", ranked !== undefined);
    if (!inStep || (!this.courier.isWaiting && (ranked !== undefined || started === undefined))) {
      const { reading, isRunning, isPaused } = this.courier.clock;
      this.clock.set(reading, isRunning);
      this.toggleAttribute("data-paused", isPaused);
    }
    if (!inStep) this.hints.clear();
    if (turned) this.input.forget?.();
    this.paint();
    if (turned) this.#turn(outcome);
    this.#announce("answered");
  }

  troubled(message) {
    const box = this.querySelector("[data-trouble]");
    box.hidden = !message;
    if (box.textContent !== message) box.textContent = message;
  }

  #send(gestures) {
    const { reading, isRunning } = this.clock;
    this.courier.send(gestures, { reading, isRunning, isPaused: this.isPaused });
  }

  #announce(what) {
    announce(this, what, { subject: this.dataset.subject, view: this.view, outcome: this.dataset.outcome });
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
    const [{ viewport }, dock] = [this.board, this.querySelector(".dock")];
    for (const part of [viewport, dock]) part.scrollIntoView({ block: "nearest" });
    const spare = innerHeight - dock.getBoundingClientRect().bottom - parseFloat(getComputedStyle(dock).scrollMarginBottom);
    this.style.setProperty("--floor", `${viewport.offsetHeight + spare}px`);
  }

  /** The game has ended, or begun again. */
  #turn(outcome) {
    this.#question(false);
    this.#announce(outcome);
    const onward = this.querySelector(`[data-onward][data-when~="${outcome}"]`);
    // Never a button, which one more Space would press before the result has been read.
    if (onward?.matches("a")) onward.focus({ preventScroll: true });
    else this.focus();
    this.board.bringIntoView(this.#fatalCell);
    // The way on sticks to the foot of the screen, so the board and the result may have the rest.
    for (const part of [onward, this.querySelector(".result"), this.querySelector(".toolbar")]) part?.scrollIntoView({ block: "nearest" });
    this.querySelector(".talk").scrollTop = 0;
    this.#takeScreen();
  }

  get #fatalCell() {
    const { row, column } = this.querySelector(".result.lost")?.dataset ?? {};
    return this.board.cells[this.board.index(Number(row), Number(column))];
  }

  #pause(pausing) {
    const hasBegun = this.clock.isRunning || this.isPaused;
    if (!this.isPlaying || !hasBegun || this.matches("[data-ranked]")) return;
    this.hints.clear();
    this.toggleAttribute("data-paused", pausing);
    this.clock.set(this.clock.reading, !pausing);
    this.#send([]);
    this.paint();
    if (pausing) this.querySelector(".paused button").focus({ preventScroll: true });
    else this.focus();
  }

  #question(asking) {
    const box = this.querySelector("[data-question]");
    if (box.contains(document.activeElement)) this.focus();
    box.hidden = !asking;
    if (asking) box.querySelector('[data-command="play-on"]').focus();
  }

  async #restart() {
    if (this.#isRestarting) return;
    this.#isRestarting = true;
    await this.courier.restart();
    this.#isRestarting = false;
    this.paint();
  }

  #clicked({ target }) {
    const button = target.closest("button[data-command]");
    const name = button?.dataset.command;
    (this.#commands[name] ?? this.input.commands?.[name])?.(button);
  }

  #typed(event) {
    const { target, ctrlKey, metaKey, altKey } = event;
    // The focus falls back to the body when its button goes away.
    const isOurs = this.contains(target) || target.contains(this);
    if (!isOurs || this.closest("dialog:not([open])") || altKey || target.matches("input, textarea, select")) return;
    const key = ctrlKey || metaKey ? "" : event.key.toLowerCase();
    if (key === "h") this.hints.ask();
    else if (key === "p") this.#pause(!this.isPaused);
    else if (key === "r" && !this.isPlaying) this.#restart();
    else if (key === "escape" && this.hints.isOpen) this.hints.clear();
    else if (!this.input.typed?.(event)) return;
    // Or Escape would close the dialog, and Space would scroll.
    event.preventDefault();
  }
}

customElements.define("foothold-play", Play);
