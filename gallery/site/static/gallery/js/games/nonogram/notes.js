// What the browser keeps of a nonogram beside the server's marks: undo, ticks and a what-if.
// A change is a list of [index, mark before, mark after]. A history has changes done and undone.

import { settings } from "../../memory.js";

const PREFIX = "notes:";
const [MOST_GAMES, MOST_CHANGES] = [20, 300];

export const newHistory = () => ({ done: [], undone: [] });

/** Undo or redo: move the last change from one list to the other, and give it reversed. */
export function reverse(from, to) {
  to.push(from.pop().map(([index, before, after]) => [index, after, before]).reverse());
  return to.at(-1);
}

export class Notes {
  history = newHistory();
  /** The history of what is being supposed, while something is. */
  whatIf = null;
  ticks = [];
  /** The marks that the histories lead on from. */
  view = null;

  constructor(subject, ordinal) {
    this.key = `${PREFIX}${subject}`;
    this.ordinal = ordinal;
  }

  /** Take up what was kept. Histories of another view than this one would not lead back from it. */
  agreeWith(view) {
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
  const dated = settings.keys(PREFIX).map((key) => [settings.recall(key)?.date ?? 0, key]);
  for (const [, key] of dated.sort(([one], [other]) => other - one).slice(MOST_GAMES - 1)) settings.keep(key, null);
}
