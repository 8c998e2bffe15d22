// A hint, unfolded a stage at a time: where to look, which technique, and why.

import "../gallery/js/reason.js";
import { request } from "../gallery/js/requests.js";
import { changedCells } from "./narrator.js";
import { noteIn } from "./signs.js";
import { dataOf, part, parts } from "./state.js";

/** @typedef {HTMLElement & {step: {moves: Move[], clues: never[]}, turn(by: number): boolean, showOn(board: Board): void}} Reason */

export class Hints {
  #asking = false;
  #viewAsked = "";

  /** @param {Play} play */
  constructor(play) {
    this.play = play;
    this.box = part(play, "[data-hint]");
  }

  get isOpen() {
    return this.box.childElementCount > 0;
  }

  get #reason() {
    return /** @type {Reason | null} */ (this.box.querySelector("foothold-reason"));
  }

  /** The cells that the hint's moves are made on. */
  get #targets() {
    return (this.#reason?.step.moves ?? []).map(([, ...place]) => this.play.board.index(...place));
  }

  /** Unfold the hint that is showing, or else fetch one. */
  async ask() {
    if (this.#reason) this.more();
    else if (this.play.takesMoves && !this.play.input.isSupposing) await this.#fetch("hint");
  }

  /** The hint that a ranked game was warned of. */
  async forfeit() {
    await this.#fetch("hint", { forfeit: true });
  }

  /** The board as it was before the move that lost, while that is being explained. */
  get earlierView() {
    return parts(this.box, "[data-before]").at(0)?.dataset.before;
  }

  /** After a loss: why the move lost, or with `instead` what could have been played. */
  async why(values = {}) {
    await this.#fetch("why", values);
  }

  more() {
    const [next, ...later] = parts(this.box, "[data-stage][hidden]");
    if (next) next.hidden = false;
    else this.#reason?.turn(1);
    if (!next) return;
    if (!later.length) this.#conclude();
    this.#show();
    // Only the words scroll, and by whole stages: the conclusion and the buttons stay where they are.
    const words = part(this.box, ".words");
    if (words.scrollHeight <= words.clientHeight) return;
    next.style.minHeight = `${words.clientHeight}px`;
    words.scrollTop += next.getBoundingClientRect().top - words.getBoundingClientRect().top;
  }

  follow() {
    const moves = this.#reason?.step.moves ?? [];
    this.clear();
    if (this.play.input.follow) this.play.input.follow(moves);
    else this.play.move(moves);
  }

  /** A hint stays while the player works through it, and goes when they turn elsewhere. @param {Move[]} moves */
  moved(moves) {
    const [{ board, session, view }, targets] = [this.play, this.#targets];
    const isElsewhere = moves.some(([, ...place]) => !targets.includes(board.index(...place)));
    // A cell may be told to rule out several colours, and then takes as many moves.
    const isMade = (this.#reason?.step.moves ?? []).every((move) => session.rules.apply(view, move) === view);
    const changed = changedCells(this.#viewAsked, view);
    if (isElsewhere || isMade || targets.every((index) => changed.includes(index) && !noteIn(board.signs[index]))) this.clear();
  }

  clear() {
    if (!this.isOpen) return;
    if (this.box.contains(document.activeElement)) this.play.focus();
    const wasEarlier = this.earlierView;
    this.box.replaceChildren();
    if (wasEarlier) this.play.paint();
    for (const name of ["concluded", "slipped"]) this.play.board.only(name, []);
    this.play.board.highlight();
  }

  /**
   * @param {"hint" | "why"} action
   * @param {object} [values]
   */
  async #fetch(action, values) {
    if (this.#asking) return;
    const { play, box } = this;
    const { outcome } = play.dataset;
    const wasOnButton = document.activeElement?.matches(`[data-command="${action}"], [data-command="forfeit"], [data-command="instead"]`);
    [this.#asking, box.ariaBusy] = [true, "true"];
    // One half of a loss stays until the other comes, so that the result does not flash by.
    if (!this.earlierView) this.clear();
    const isSaved = await play.session.save();
    if (play.dataset.outcome === outcome && box.isConnected) {
      this.#viewAsked = play.view;
      const url = dataOf(play.session.state.element)[`${action}Url`];
      const { status } = isSaved ? await request("post", url, { source: box, target: box, values }) : { status: 0 };
      if (!status) box.replaceChildren(/** @type {HTMLTemplateElement} */ (part(play, "template[data-no-hint]")).content.cloneNode(true));
      // It is true only of the board that it was asked on.
      if (play.view !== this.#viewAsked) this.clear();
      // The hint takes its button's place, and so its focus.
      if (wasOnButton) (parts(box, ".hint > .button").at(0) ?? this.#button("dismiss"))?.focus({ preventScroll: true });
      if (this.isOpen) this.#show();
    }
    [this.#asking, box.ariaBusy] = [false, "false"];
  }

  #show() {
    const [reason, { board }] = [this.#reason, this.play];
    /** @type {[number, number][]} */
    const fatal = JSON.parse(parts(this.box, "[data-fatal]").at(0)?.dataset.fatal ?? "[]");
    if (!this.play.isPlaying) this.play.paint();
    board.only("slipped", fatal.map((place) => board.index(...place)));
    if (reason?.closest("[hidden]") === null) reason.showOn(board);
    else board.highlight({ clues: reason?.step.clues });
    part(this.play, ".toolbar").scrollIntoView({ block: "nearest" });
    this.box.scrollIntoView({ block: "nearest" });
  }

  #conclude() {
    const [more, { board }] = [this.#button("more"), this.play];
    // They stay ringed while a long reason is read a part at a time.
    board.only("concluded", this.#targets);
    for (const [action, ...place] of this.#reason?.step.moves ?? []) board.cells[board.index(...place)].dataset.move = action;
    part(this.box, "[data-conclusion]").hidden = false;
    if (more && document.activeElement === more) this.#button("follow")?.focus({ preventScroll: true });
    if (more) more.hidden = true;
  }

  #button(/** @type {string} */ command) {
    return parts(this.box, `[data-command="${command}"]`).at(0);
  }
}
