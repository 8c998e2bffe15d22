// A device with its storage, and a stand-in server that a test answers by hand.

import { clockAt } from "../../gallery/play/static/play/clock.js";
import { Rules } from "../../gallery/play/static/play/games/minesweeper/rules.js";
import { Outbox } from "../../gallery/play/static/play/outbox.js";
import { Session } from "../../gallery/play/static/play/session.js";

export const settled = () => new Promise(setImmediate);
export const [MINE, WINNING] = [["reveal", 0, 1], [["reveal", 0, 2], ["reveal", 0, 3]]];

/** One row with a mine in its second cell, and more mines after its fourth. */
export function stateOf(changes = {}, width = 4) {
  const [puzzle, start] = [{ width, height: 1, rows: [".*..".padEnd(width, "*")] }, "1".padEnd(width, "H")];
  const progress = { id: "", subject: "row/1", ordinal: 1, count: 0, view: start, outcome: "playing", clicks: 0, clock: clockAt(0) };
  return { ...progress, isOpen: true, shown: "stamp", puzzle, start, ahead: "", isRanked: false, ...changes };
}

export class Device {
  stored = new Map();
  requests = [];
  reported = [];
  memory = {
    recall: (key) => JSON.parse(this.stored.get(key) ?? "null"),
    keys: (prefix) => [...this.stored.keys()].filter((key) => key.startsWith(prefix)),
    keep: (key, value) => (value === null ? this.stored.delete(key) : this.stored.set(key, JSON.stringify(value))),
  };

  /** Open a page, which has an outbox of its own. */
  page(account = "") {
    const post = (form) => new Promise((reply) => this.requests.push({ account: form.account, games: JSON.parse(form.games), reply }));
    const outbox = Object.assign(new Outbox(this.memory, post, (answers) => this.reported.push(...answers)), { account });
    return { outbox, open: (state = stateOf()) => new Session(Rules, state, outbox, { answered() {}, troubled() {} }) };
  }

  /** The request that is on its way. */
  async request() {
    await settled();
    return this.requests.at(-1);
  }

  /** Answer the last request. Unless told otherwise, the server takes each game as it was sent. */
  async answer(changes = {}, status = 200) {
    const { account, games, reply } = await this.request();
    const stateAfter = ({ id, subject, first, moves }) => stateOf({ id, subject, count: first + moves.length, clock: clockAt(0, true), ...changes });
    reply({ account, answers: games.map((game) => ({ status, state: stateAfter(game) })) });
    await settled();
  }

  async fail(status = 0) {
    (await this.request()).reply({ status, trouble: "No." });
    await settled();
  }
}

export function win(session) {
  for (const move of WINNING) session.move([move]);
  return session;
}
