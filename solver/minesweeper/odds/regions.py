"""Counting the arrangements of a region: a set of numbers linked by the cells that they share.

Cells that touch the same numbers form a pool, in which only the count of mines matters. A sweep
takes the pools in turn. Its state is what each half-swept number still needs, so arrangements
that agree on that are counted together, and a long frontier costs little more than a short one.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import comb
from random import Random
from typing import NamedTuple, TypeVar

from solver.core.limits import Meter, OutOfBudget
from solver.minesweeper.odds.frontier import Demand, spread, watchers_of

Ways = dict[int, int]
"""For each count of mines, the number of ways to place them."""

Choice = TypeVar("Choice")

NEED_BITS = 4
NEED_MASK = (1 << NEED_BITS) - 1

POOL_COST = 200
STATE_COST = 30
TERM_COST = 4

STATE_BYTES = 260
TERM_BYTES = 80
MAX_REGION_BYTES = 60_000_000
"""However large the budget, a region whose tables would pass about this size is given up."""


class Pool(NamedTuple):
    """Cells that touch the same numbers.

    A state packs each half-swept number's need into a slot of NEED_BITS bits.
    """

    cells: list[int]
    opens: int
    """The needs of the numbers first met here, to be added to the state."""
    unit: int
    """What one mine here takes from the state."""
    limits: list[tuple[int, int]]
    """For each number that it touches: its slot's shift, and its cells in later pools."""

    def choices(self, state: int) -> Iterator[tuple[int, int, int]]:
        """Each count of mines that fits, the ways to place them, and the state that follows."""
        state += self.opens
        least, most = 0, len(self.cells)
        for shift, room in self.limits:
            need = state >> shift & NEED_MASK
            least, most = max(least, need - room), min(most, need)
        for mines in range(least, most + 1):
            yield mines, comb(len(self.cells), mines), state - mines * self.unit


class Region:
    def __init__(self, pools: list[Pool], meter: Meter) -> None:
        self.pools = pools
        self.layers: list[dict[int, Ways]] = [{0: {0: 1}}]
        """Before each pool and after the last: the ways to reach each state."""
        swept = stored = 0
        for pool in pools:
            swept += len(pool.cells)
            layer: dict[int, Ways] = {}
            for state, ways in self.layers[-1].items():
                meter.spend(STATE_COST + state.bit_length() // 8)
                for mines, placings, after in pool.choices(state):
                    meter.spend(len(ways) * term_cost(swept))
                    reached = layer.setdefault(after, {})
                    for before, count in ways.items():
                        reached[before + mines] = reached.get(before + mines, 0) + count * placings
            self.layers.append(layer)
            stored += sum(STATE_BYTES + TERM_BYTES * len(ways) for ways in layer.values())
            if stored > MAX_REGION_BYTES:
                raise OutOfBudget
        self.ways = self.layers[-1].get(0, {})

    def mined(self, outside: Ways, meter: Meter) -> dict[int, int]:
        """For each cell, the number of layouts with a mine there.

        `outside` gives the ways to fill the rest of the board, by the count of mines in here.
        """
        mined: dict[int, int] = {}
        cost = 2 * term_cost(max(outside.values()).bit_length() + len(self.pools))
        onward = {0: outside}
        for pool, layer in zip(self.pools[::-1], self.layers[-2::-1], strict=True):
            earlier: dict[int, Ways] = {}
            total = 0
            for state, ways in layer.items():
                meter.spend(STATE_COST)
                for mines, placings, after in pool.choices(state):
                    if after in onward:
                        meter.spend(len(ways) * cost)
                        endings = earlier.setdefault(state, {})
                        for before, count in ways.items():
                            rest = placings * onward[after].get(before + mines, 0)
                            endings[before] = endings.get(before, 0) + rest
                            total += count * mines * rest
            mined |= dict.fromkeys(pool.cells, total // len(pool.cells))
            onward = earlier
        return mined

    def draw(self, mines: int, rng: Random) -> Iterator[int]:
        """The mined cells of one arrangement of so many mines, all being equally likely."""
        state = 0
        for pool, layer in zip(self.pools[::-1], self.layers[-2::-1], strict=True):
            sources = {}
            for here in range(len(pool.cells) + 1):
                before = state + here * pool.unit - pool.opens
                for choice, placings, _ in pool.choices(before) if before in layer else ():
                    if choice == here:
                        sources[here, before] = placings * layer[before].get(mines - here, 0)
            here, state = pick(sources, rng)
            mines -= here
            yield from rng.sample(pool.cells, here)


def term_cost(bits: int) -> int:
    """The work of one count of so many bits.

    Adding and storing a count costs more as the counts grow long.
    """
    return TERM_COST + bits // 200


def pick(weights: Mapping[Choice, int], rng: Random) -> Choice:
    """A weighted choice in exact integers; `Random.choices` would round them to floats."""
    ticket = rng.randrange(sum(weights.values()))
    for choice, weight in weights.items():
        ticket -= weight
        if ticket < 0:
            return choice
    raise AssertionError("the ticket is below the sum of the weights")


def regions_of(demands: Mapping[int, Demand], meter: Meter) -> Iterator[Region]:
    pooled: dict[tuple[int, ...], list[int]] = defaultdict(list)
    watching = watchers_of(demands)
    for cell, clues in sorted(watching.items()):
        pooled[tuple(clues)].append(cell)
    meter.spend(len(pooled) * POOL_COST)
    unswept = {clue: list[tuple[int, ...]]() for clue in demands}
    for watchers in pooled:
        for clue in watchers:
            unswept[clue].append(watchers)
    for clue in demands:
        if unswept[clue]:
            *_, far_end = spread([clue], demands, watching)
            order = _sweep_order(far_end, unswept, meter)
            yield Region(list(_pools([(key, pooled[key]) for key in order], demands)), meter)


def _sweep_order(
    first: int, unswept: dict[int, list[tuple[int, ...]]], meter: Meter
) -> Iterator[tuple[int, ...]]:
    """Use up one region's pools, always for the number that is nearest to being finished."""
    begun = {first: unswept[first]}
    while begun:
        meter.spend(len(begun))
        watchers = min(begun.values(), key=len)[0]
        yield watchers
        for clue in watchers:
            begun[clue] = unswept[clue]
            unswept[clue].remove(watchers)
            if not unswept[clue]:
                del begun[clue]


def _pools(
    order: Sequence[tuple[tuple[int, ...], list[int]]], demands: Mapping[int, Demand]
) -> Iterator[Pool]:
    """Lend each number a slot of the state from its first pool to its last."""
    shifts: dict[int, int] = {}
    room: dict[int, int] = {}
    spare: list[int] = []
    for watchers, cells in order:
        opens = 0
        for clue in watchers:
            if clue not in shifts:
                shifts[clue] = spare.pop() if spare else len(shifts) * NEED_BITS
                room[clue] = len(demands[clue].cells)
                opens += demands[clue].mines << shifts[clue]
            room[clue] -= len(cells)
        limits = [(shifts[clue], room[clue]) for clue in watchers]
        yield Pool(cells, opens, sum(1 << shift for shift, _ in limits), limits)
        spare += [shifts.pop(clue) for clue in watchers if not room[clue]]
