// A run: the puzzles that one way on leads to, such as Next on a wall with its filters.
// They are fetched before they are wanted, so that going on never waits for the network.

// How many puzzles that truly follow a run holds at least, and how many it then asks for.
const [FEWEST_LINKED, BATCH] = [3, 10];
// Where the way on changes with each result, a few are enough.
const DRIFTING_BATCH = 4;
// A run is refilled to its size when it has fallen this far below it.
const SLACK = 10;
const MOST_AT_ONCE = 50;
const STALE_MILLISECONDS = 30 * 60_000;

/**
 * What all the puzzles of a run have in common: their way on, without its place.
 * @param {string} url
 */
export function wayOf(url) {
  const [path, query] = url.split("?");
  const filters = new URLSearchParams(query);
  filters.delete("after");
  filters.sort();
  return `${path}?${filters}`;
}

export class Run {
  /** @type {Sheet[]} In the order of their play. */
  sheets = [];
  /** How many of the first are known to follow `from`. The rest are for when nothing else can be had. */
  linked = 0;
  /** How many it should hold for play offline. */
  size = 0;
  /** Whether the player asked for it to be kept. */
  isKept = false;
  /** Whether the server has no more. */
  isWhole = false;
  playedAt = 0;
  fetchedAt = 0;

  /** @param {string} from The way on from where the player stands. */
  constructor(from) {
    this.from = from;
  }

  /** The address that leads on from the last puzzle that is known to follow. */
  get end() {
    return this.sheets[this.linked - 1]?.next ?? this.from;
  }

  /** How many puzzles to ask for at `end`. */
  get wanted() {
    const drifts = this.sheets[0]?.drifts;
    const batch = drifts ? DRIFTING_BATCH : this.playedAt ? BATCH : FEWEST_LINKED;
    const fewest = this.isWhole ? 1 : FEWEST_LINKED - Number(Boolean(drifts));
    const lacking = this.isWhole ? 0 : this.size - this.sheets.length;
    return Math.min(MOST_AT_ONCE, Math.max(this.linked < fewest ? batch : 0, lacking >= SLACK ? lacking : 0));
  }

  /**
   * The player has come to a puzzle. It goes to the back, with any that were passed over.
   * @param {Sheet} sheet
   */
  arrive({ subject, next }) {
    const passed = this.sheets.findIndex((sheet) => sheet.subject === subject) + 1;
    const isOnTheWay = passed > 0 && passed <= this.linked && Date.now() - this.fetchedAt < STALE_MILLISECONDS;
    this.sheets.push(...this.sheets.splice(0, passed));
    this.linked = isOnTheWay ? this.linked - passed : 0;
    this.isWhole &&= isOnTheWay;
    this.from = next;
  }

  /**
   * Take the puzzles that follow `end`. Returns whether it is worth asking for more.
   * @param {Sheet[]} fresh
   */
  extend(fresh) {
    const before = this.sheets.length;
    const all = [...this.sheets.slice(0, this.linked), ...fresh];
    const unique = (/** @type {Sheet[]} */ some) => some.filter((one, place) => some.findIndex(({ subject }) => subject === one.subject) === place);
    const linked = unique(all);
    this.isWhole = linked.length === this.linked;
    this.sheets = unique([...linked, ...(fresh.length ? this.sheets : [])]).slice(0, Math.max(linked.length, this.size + SLACK));
    const drifts = fresh[0]?.drifts;
    this.linked = drifts ? Math.min(linked.length, DRIFTING_BATCH) : linked.length;
    this.fetchedAt = Date.now();
    return drifts ? this.sheets.length > before : !this.isWhole;
  }

  /** @param {string} subject */
  remove(subject) {
    const place = this.sheets.findIndex((sheet) => sheet.subject === subject);
    if (place < 0) return false;
    this.sheets.splice(place, 1);
    if (place < this.linked) this.linked--;
    return true;
  }
}
