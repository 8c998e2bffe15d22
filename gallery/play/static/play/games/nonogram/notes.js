// What the browser keeps of a nonogram beside its marks: undo, ticks and a what-if.

import { settings } from "../../../gallery/js/memory.js";

/** @typedef {{done: Change[], undone: Change[]}} Changes */

const PREFIX = "notes:";
const [MOST_GAMES, MOST_CHANGES] = [20, 300];

/** @type {() => Changes} */
export const newHistory = () => ({ done: [], undone: [] });

/**
 * Undo or redo: move the last change from one list to the other, and give it reversed.
 * @type {(from: Change[], to: Change[]) => Change}
 */
export function reverse(from, to) {
  /** @type {Change} */
  const reversed = (from.pop() ?? []).map(([index, before, after]) => [index, after, before]);
  to.push(reversed.reverse());
  return reversed;
}

export class Notes {
  history = newHistory();
  /** @type {Changes | null} The history of what is being supposed, while something is. */
  whatIf = null;
  /** @type {number[]} */
  ticks = [];
  /** The marks that the histories lead on from. */
  view = "";

  /** @param {Go} go */
  constructor({ subject, ordinal }) {
    this.key = `${PREFIX}${subject}`;
    this.ordinal = ordinal;
  }

  /** Take up what was kept. Histories of another view than this one would not lead back from it. */
  agreeWith(/** @type {View} */ view) {
    if (view === this.view) return;
    const kept = settings.recall(this.key);
    if (kept?.ordinal === this.ordinal) Object.assign(this, kept);
    if (view !== this.view) Object.assign(this, { view, history: newHistory(), whatIf: null });
  }

  keep() {
    const { ordinal, view, history, whatIf, ticks } = this;
    history.done = history.done.slice(-MOST_CHANGES);
    if (!this.date) makeRoom();
    this.date = Date.now();
    settings.keep(this.key, { ordinal, view, history, whatIf, ticks, date: this.date });
  }

  discard() {
    settings.keep(this.key, null);
  }
}

/** Forget the games that were left longest ago, since the outbox needs the same storage. */
function makeRoom() {
  const dated = settings.keys(PREFIX).map((key) => ({ key, date: settings.recall(key)?.date ?? 0 }));
  for (const { key } of dated.sort((one, other) => other.date - one.date).slice(MOST_GAMES - 1)) settings.keep(key, null);
}
