// The signs of a view in colour, as solver/colour_nonogram/rules.py has them. A note takes two
// units of a string, so a view is spread before it is indexed.

/** The sign of each value: blank, and then the colours. */
export const SIGNS = "xabcdefghijklmnop";
/** A note is this code point plus the set of the values that it rules out. */
export const NOTES = 0xf0000;

/** @type {(sign: string) => number} The set that a sign rules out, if it is a note. */
export const noteIn = (sign) => Math.max(0, Number(sign.codePointAt(0)) - NOTES);

/** @type {(set: number) => number[]} */
export const members = (set) => [...Array(32 - Math.clz32(set)).keys()].filter((value) => (set >> value) & 1);
