// A colour nonogram's input: a nonogram's, with a palette, and notes that rule a colour out.

import { SIGNS } from "../../signs.js";
import { part, parts } from "../../state.js";
import { Input as BlackAndWhite } from "../nonogram/input.js";
import { isOpen } from "../nonogram/lines.js";
import { Rules } from "./rules.js";

export { Rules };

export class Input extends BlackAndWhite {
  /** The colour that was chosen last. It is kept while another tool is in hand. */
  #colour = 1;
  #isNoting = false;
  /** Whether the next digit ticks a clue's number, and so chooses no colour. */
  #isTicking = false;
  /** @type {HTMLElement | null} The number whose press was the last thing done on the board. */
  #picked = null;

  /** @param {Play} play */
  constructor(play) {
    super(play);
    this.swatches = parts(play, ".swatch");
    this.#colour = this.swatches.findIndex(({ dataset }) => dataset.tool === play.tool) + 1 || 1;
    this.swatches.forEach((swatch, place) => swatch.addEventListener("click", () => (this.#colour = place + 1)));
    this.pad.element.style.cssText = part(play, ".palette").style.cssText;
    this.commands.note = () => this.#note(!this.#isNoting);
  }

  get paint() {
    return SIGNS[this.#colour];
  }

  /**
   * A note goes only on cells that are still open. A stroke that begins on that note takes it back.
   * @type {BlackAndWhite["brush"]}
   */
  brush(first, sign) {
    this.#picked = null;
    if (!this.#isNoting) return super.brush(first, sign);
    const [rules, value] = [/** @type {Rules} */ (this.rules), 1 << SIGNS.indexOf(sign)];
    const isTakenBack = isOpen(first) && !(rules.valuesAt(first) & value);
    return (mark) => (isOpen(mark) ? rules.markFor(isTakenBack ? rules.valuesAt(mark) | value : rules.valuesAt(mark) & ~value) : mark);
  }

  /** In words, a clue would take several lines and push the pad about. @type {BlackAndWhite["onPad"]} */
  onPad({ name, head, numbers }) {
    const line = Object.assign(document.createElement("span"), { role: "img", ariaLabel: head.ariaLabel });
    line.append(name, ...numbers.map((number) => number.cloneNode(true)));
    return line;
  }

  /** A press on a clue's number picks its colour, and a second press ticks it. @param {HTMLElement} number */
  clicked(number) {
    if (!this.clues.numbers.includes(number) || !this.play.takesMoves) return;
    const colour = Number(number.dataset.colour);
    if (!colour || (number === this.#picked && this.play.tool === `paint-${colour}`)) this.tick(number);
    else this.#choose(colour);
    this.#picked = number;
  }

  /** @param {KeyboardEvent} event */
  typed(event) {
    const [key, digit] = [event.key.toLowerCase(), event.code.match(/^(?:Digit|Numpad)(\d)$/)?.[1]];
    if (event.ctrlKey || event.metaKey || key === "shift" || !this.play.takesMoves) return super.typed(event);
    const wasTicking = this.#isTicking;
    this.#isTicking = key === "t";
    if (key === "n") this.commands.note();
    else if (digit && !wasTicking) this.#chooseByKey(Number(digit) || 10, event.shiftKey);
    else return this.#isTicking || super.typed(event);
    return true;
  }

  forget() {
    super.forget();
    if (this.#isNoting) this.#note(false);
  }

  /** Some keyboards need Shift for any digit, so it counts only where there is such a colour. @type {(number: number, isShifted: boolean) => void} */
  #chooseByKey(number, isShifted) {
    this.#choose(isShifted && this.swatches[number + 9] ? number + 10 : number);
  }

  #choose(/** @type {number} */ colour) {
    const swatch = this.swatches[colour - 1];
    swatch?.click();
    if (swatch) this.play.narrator.say([`${swatch.ariaLabel}.`]);
  }

  #note(/** @type {boolean} */ isNoting) {
    this.#isNoting = this.play.toggleAttribute("data-noting", isNoting);
    part(this.play, '[data-command="note"]').ariaPressed = String(isNoting);
    if (this.play.isPlaying) this.play.narrator.say([isNoting ? "Ruling out." : "Painting."]);
  }
}
