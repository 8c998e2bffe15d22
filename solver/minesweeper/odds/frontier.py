"""What the numbers of a position ask of its covered cells."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from solver.core.limits import Meter
from solver.minesweeper.position import UNREVEALED, Position
from solver.minesweeper.puzzle import neighbours_in

Known = Mapping[int, bool]
"""For each covered cell that is proved, whether it is a mine."""

CELL_COST = 12
CLUE_COST = 40


class Demand(NamedTuple):
    """A clue, less what is known: exactly so many mines among these cells."""

    cells: frozenset[int]
    mines: int

    def given(self, known: Known) -> "Demand":
        proved = [cell for cell in self.cells if cell in known]
        return Demand(self.cells.difference(proved), self.mines - sum(known[c] for c in proved))

    @property
    def is_possible(self) -> bool:
        return 0 <= self.mines <= len(self.cells)


def demand_of(position: Position, number: int) -> Demand:
    """The demand of the number at an index."""
    view, around = position.view, neighbours_in(position.size)[number]
    cells = frozenset(near for near in around if view[near] in UNREVEALED)
    return Demand(cells, int(view[number]))


def demands_of(position: Position, meter: Meter) -> dict[int, Demand]:
    """The demand of every number that makes one, by index."""
    meter.spend(position.size.area * CELL_COST)
    numbers = (index for index, symbol in enumerate(position.view) if symbol not in UNREVEALED)
    demands = ((number, demand_of(position, number)) for number in numbers)
    return {number: demand for number, demand in demands if demand.cells or demand.mines}


def reduced(demands: Mapping[int, Demand], known: Known, meter: Meter) -> dict[int, Demand]:
    """The demands that are not yet met, less what is known."""
    meter.spend(len(demands) * CLUE_COST)
    left = ((clue, demand.given(known)) for clue, demand in demands.items())
    return {clue: demand for clue, demand in left if demand.cells or demand.mines}


def watchers_of(demands: Mapping[int, Demand]) -> dict[int, list[int]]:
    """For each cell, the clues whose demands include it."""
    watchers = defaultdict(list)
    for clue, demand in demands.items():
        for cell in demand.cells:
            watchers[cell].append(clue)
    return dict(watchers)


def count_out(demands: Mapping[int, Demand], known: Known, meter: Meter) -> dict[int, bool]:
    """What is known, and all that follows from it by one number at a time."""
    proved, watchers, pending = dict(known), watchers_of(demands), set(demands)
    while pending:
        meter.spend(CLUE_COST)
        cells, mines = demands[pending.pop()].given(proved)
        if mines in (0, len(cells)):
            for cell in cells:
                proved[cell] = mines > 0
                pending.update(watchers[cell])
    return proved


def spread(
    clues: Iterable[int], demands: Mapping[int, Demand], watchers: Mapping[int, list[int]]
) -> Iterator[int]:
    """These clues and all that are linked to them by shared cells, nearest first."""
    reached = list(clues)
    seen = set(reached)
    for clue in reached:
        yield clue
        fresh = {near for cell in demands[clue].cells for near in watchers[cell]} - seen
        seen |= fresh
        reached += sorted(fresh)
