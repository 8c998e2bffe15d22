// The rules of solver/colour_nonogram/rules.py. A cell's mark is the set of values that it may still have.

import { members, noteIn, NOTES, SIGNS } from "../../signs.js";
import { EMPTY, isOpen, OPEN } from "../nonogram/lines.js";
import { Rules as BlackAndWhite } from "../nonogram/rules.js";

export class Rules extends BlackAndWhite {
  /** @param {ConstructorParameters<typeof BlackAndWhite>[0] & {colours: string[]}} puzzle */
  constructor(puzzle) {
    super(puzzle);
    this.everything = (2 << puzzle.colours.length) - 1;
  }

  /** @type {(mark: string) => number} */
  valuesAt(mark) {
    return isOpen(mark) ? this.everything ^ noteIn(mark) : 1 << SIGNS.indexOf(mark);
  }

  /** @type {(values: number) => string} */
  markFor(values) {
    if (values === this.everything) return OPEN;
    return values & (values - 1) ? String.fromCodePoint(NOTES + (this.everything ^ values)) : SIGNS[Math.log2(values)];
  }

  /** @param {[length: number, colour: number]} block */
  painted([length, colour]) {
    return SIGNS[colour].repeat(length);
  }

  /** @type {BlackAndWhite["marked"]} */
  marked(mark, action) {
    const [verb, value] = action.split("-");
    if (verb === "not") return this.markFor(this.valuesAt(mark) & ~(1 << Number(value)) || this.valuesAt(mark));
    return verb === "paint" ? SIGNS[Number(value)] : super.marked(mark, action);
  }

  /** @type {BlackAndWhite["between"]} */
  between(before, after) {
    if (after === OPEN || after === EMPTY) return super.between(before, after);
    if (!noteIn(after)) return [`paint-${SIGNS.indexOf(after)}`];
    // No action gives one value back, so such a note is made again from the start.
    const isNarrower = !(this.valuesAt(after) & ~this.valuesAt(before));
    const notes = members(noteIn(after) & (isNarrower ? this.valuesAt(before) : this.everything)).map((value) => `not-${value}`);
    return isNarrower ? notes : ["clear", ...notes];
  }
}
