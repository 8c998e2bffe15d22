"""A second opinion of a puzzle's patterns, for `verify` and the tests.

It replays a certificate with the checker, looks for each round's steps by trying sets of numbers,
and names them from the published definitions. It shares no code with the engine or the tagger, so
a fault in one cannot hide a fault in the other.
"""

from collections.abc import Iterator
from copy import copy
from itertools import combinations, groupby, permutations

from solver.core.certification import Certificate, Record, Rejected
from solver.core.limits import Meter
from solver.minesweeper.checker import Cell, Replay, follows

TRIANGLES = {(1, 1): "t1", (1, 2): "t2", (2, 3): "t3", (2, 4): "t4"}
CORNERS = {(1, 3, 1): "one-three-one-corner", (2, 2, 2): "two-two-two-corner"}
EXACT_DEPTH_CELLS = 25


def judge(record: Record, certificate: Certificate, budget: int) -> set[str]:
    """The slugs of a puzzle's patterns. Raises Rejected at a step whose own are wrong."""
    game, meter, found = Replay(record), Meter(budget), set[str]()
    for _, group in groupby(enumerate(certificate, 1), lambda pair: pair[1]["round"]):
        steps, before = dict(group), copy(game)
        game.covered, game.marked, game.numbers = {*game.covered}, {*game.marked}, {**game.numbers}
        for step in steps.values():
            game.settle(set(map(tuple, step["safe"])), set(map(tuple, step["mines"])))
        start = _Round(before, before.covered - game.covered, meter)
        for number, step in steps.items():
            if (names := start.names_of(step)) != set(step["patterns"]):
                raise Rejected(f"step {number}: its patterns should be {sorted(names)}")
            found |= names
        found |= start.names_on_offer(next(iter(steps.values())), found)
    return found


def _apart(first: Cell, second: Cell) -> int:
    """The square of the distance: 1 for cells that share a side, and 2 for only a corner."""
    return (first[0] - second[0]) ** 2 + (first[1] - second[1]) ** 2


class _Round:
    def __init__(self, game: Replay, settled: set[Cell], meter: Meter) -> None:
        """`settled` holds every cell that the round uncovers or marks, cascades included."""
        self.game, self.settled, self.meter = game, settled, meter
        self.near = self.numbers_around(settled)

    def sees(self, number: Cell) -> set[Cell]:
        return self.game.around[number] & self.game.covered

    def names_of(self, step: Record) -> set[str]:
        if step["counter"]:
            return {self.counter_name(tuple(cell)) for cell in step["safe"] + step["mines"]}
        return set(self.names(list(map(tuple, step["clues"]))))

    def names_on_offer(self, step: Record, known: set[str]) -> set[str]:
        """The names of all steps of the same kind as one, though it may leave out those known."""
        size = len(step["clues"])
        if step["counter"]:
            wanted = {cell for cell in self.settled if self.counter_name(cell) not in known}
            return set(self.counter_names(size, wanted))
        if size == 1:
            singles = (n for n in self.near if self.game.need(n) in (0, len(self.sees(n))))
            return {name for number in singles for name in self.names([number])}
        chains = {frozenset([number]) for number in self.near}
        for _ in range(min(size, 4) - 1):
            self.meter.spend(len(chains))
            chains = {chain | {other} for chain in chains for other in self.partners(chain)}
        found = set[str]()
        for numbers in map(list, chains):
            fresh = set(self.names(numbers)) - known - found
            if fresh and self.same_rank(numbers, step) and self.settles(numbers, self.settled):
                found |= fresh
        return found

    def partners(self, chain: frozenset[Cell]) -> set[Cell]:
        return self.numbers_around({cell for number in chain for cell in self.sees(number)}) - chain

    def numbers_around(self, cells: set[Cell]) -> set[Cell]:
        game = self.game
        return {near for cell in cells for near in game.around[cell] if near in game.numbers}

    def same_rank(self, numbers: list[Cell], step: Record) -> bool:
        """The 1-1 and 1-2 family makes a round of its own, before other pairs."""
        is_subtraction = self.game.technique(numbers) == "subtraction"
        return is_subtraction is (step["technique"] == "subtraction")

    def settles(self, numbers: list[Cell], cells: set[Cell], counter: bool = False) -> bool:
        game = self.game
        clues = [(self.sees(number), game.need(number)) for number in numbers]
        if counter:
            clues.append((game.covered, len(game.layout) - len(game.marked)))
        # Cells that the same clues see are interchangeable, so one stands for them all.
        pools = {tuple(cell in seen for seen, _ in clues): cell for cell in cells}
        return any(
            follows(clues, {cell} - game.layout, {cell} & game.layout, self.meter)
            for seen_by, cell in pools.items()
            if any(seen_by)
        )

    def counter_name(self, cell: Cell) -> str:
        is_seen = self.game.around[cell] & self.game.numbers.keys()
        return "combinations" if is_seen else "mine-counting"

    def counter_names(self, size: int, cells: set[Cell]) -> Iterator[str]:
        frontier = [number for number in self.game.numbers if self.sees(number)]
        if size >= 3 and len(self.game.around) > EXACT_DEPTH_CELLS:
            size = len(frontier)  # A deep round on a large grid takes all that can be proved.
        for name, group in groupby(sorted(cells, key=self.counter_name), self.counter_name):
            named = set(group)
            if any(self.settles([*some], named, True) for some in combinations(frontier, size)):
                yield name

    def names(self, numbers: list[Cell]) -> Iterator[str]:
        if len(numbers) == 1:
            yield "b1" if self.game.need(numbers[0]) else "b2"
        elif len(numbers) == 2:
            yield from self.pair_names(*numbers)
        elif len(numbers) == 3:
            yield from self.triple_names(numbers)
        else:
            yield "dependency-chain"
            if len(numbers) == 4 and any(self.is_t(*order) for order in permutations(numbers)):
                yield "t-pattern"

    def pair_names(self, low: Cell, high: Cell) -> Iterator[str]:
        need, shown = self.game.need, self.game.numbers
        if (need(low), len(self.sees(high))) > (need(high), len(self.sees(low))):
            low, high = high, low
        reads, shared = (need(low), need(high)), self.sees(low) & self.sees(high)
        touching, freed = _apart(low, high) <= 2, len(self.sees(low) - shared)
        gap = _apart(*shared) if len(shared) == 2 else 0
        if touching and len(shared) == 3:
            yield from filter(None, ["triangle", TRIANGLES.get(reads)])
        elif reads == (1, 1) and gap and (gap > 2 or not touching):
            beside = [_apart(low, cell) for cell in shared] == [1, 1]
            yield from ["hole", "h3" if not touching else "h1" if beside else "h2"]
        elif reads == (1, 2) and gap > 2 and touching:
            yield "t5"
        elif reads[0] == 1:
            stem = "one-one" if reads == (1, 1) else "one-two"
            if reads == (1, 1):
                yield stem + "-plus" * (freed > 1)
            else:
                yield stem + "-c" * (freed > 0) + "-plus" * (reads[1] > 2)
            if reads[1] <= 2 and (shown[low], shown[high]) != reads:
                yield f"{stem}-r"
        technique = self.game.technique([low, high])
        if gap == 1 and technique in ("one-two-one", "one-two-two-one"):
            yield technique
            third = (2 * high[0] - low[0], 2 * high[1] - low[1])
            if technique == "one-two-one" and (shown[low], shown[high], shown[third]) != (1, 2, 1):
                yield "one-two-one-r"

    def triple_names(self, numbers: list[Cell]) -> Iterator[str]:
        for first, middle, last in permutations(numbers):
            reads = self.game.need(first), self.game.need(middle), self.game.need(last)
            sides = _apart(first, middle), _apart(middle, last), _apart(first, last)
            if sides == (1, 1, 2) and reads in CORNERS:
                yield CORNERS[reads]
            if reads == (1, 2, 1) and all(
                (cell in self.sees(first)) != (cell in self.sees(last))
                for cell in self.sees(middle)
            ):
                yield "two-between-ones"

    def is_t(self, three: Cell, its_one: Cell, two: Cell, other_one: Cell) -> bool:
        if [*map(self.game.need, (three, its_one, two, other_one))] != [3, 1, 2, 1]:
            return False
        a, b, c, d = map(self.sees, (three, its_one, two, other_one))
        return b <= a and d <= c and len((a - b) - (c - d)) == 1
