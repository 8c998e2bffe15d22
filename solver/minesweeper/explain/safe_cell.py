"""Why one chosen cell is safe, from the flags up and without revealing anything on the way."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from solver.limits import Meter
from solver.minesweeper.explain.bounds import COUNTER
from solver.minesweeper.explain.naming import MOST_NAMED, Namer
from solver.minesweeper.explain.step_hint import Explainer
from solver.minesweeper.odds.chances import Layouts
from solver.minesweeper.odds.frontier import (
    Known,
    count_out,
    demands_of,
    reduced,
    spread,
    watchers_of,
)
from solver.minesweeper.odds.provable import by_numbers
from solver.minesweeper.odds.regions import regions_of
from solver.minesweeper.position import Position
from solver.play import Hint


class SafeCellExplainer:
    def __init__(self, position: Position, flags: Known, meter: Meter) -> None:
        self._position = position
        self._flags = flags
        self._meter = meter
        self._demands = reduced(demands_of(position, meter), flags, meter)
        self._watchers = watchers_of(self._demands)
        self.by_numbers = by_numbers(self._demands, meter)

    def why_safe(self, cell: int) -> Hint:
        """The hint for a cell that is provably safe."""
        return self._from_numbers(cell) if cell in self.by_numbers else self._from_counter(cell)

    def _from_numbers(self, cell: int) -> Hint:
        meter = self._meter

        def suffice(clues: list[int]) -> bool:
            chosen = {clue: self._demands[clue] for clue in clues}
            left = reduced(chosen, count_out(chosen, {cell: True}, meter), meter)
            possible = all(demand.is_possible for demand in left.values())
            return not (possible and all(region.ways for region in regions_of(left, meter)))

        numbers = _fewest(spread(self._watchers[cell], self._demands, self._watchers), suffice)
        return Explainer(self._position, self._flags, meter).safe_cell(cell, numbers)

    def _from_counter(self, cell: int) -> Hint:
        """A count rests on every mine found, and proving each unflagged one would bury it."""
        position, meter = self._position, self._meter
        unflagged = [mine for mine, is_mine in self.by_numbers.items() if is_mine]
        known = {**self._flags, **dict.fromkeys(unflagged, True)}

        def suffice(clues: list[int]) -> bool:
            meter.spend(position.size.area)
            chosen = {clue: self._demands[clue] for clue in clues}
            return not Layouts(position, chosen, {**known, cell: True}, meter).count

        numbers = _fewest(iter(reduced(self._demands, known, meter)), suffice)
        why = Explainer(position, known, meter).safe_cell(cell, [*numbers, COUNTER])
        if not unflagged:
            return why
        mines = Namer(position).verdict(unflagged, True)
        if len(unflagged) > MOST_NAMED:
            mines = f"{len(unflagged)} of the highlighted cells are mines that have no flag yet"
        cells = {*why.cells, *(divmod(mine, position.size.width) for mine in unflagged)}
        reason = (f"First, the numbers alone prove that {mines}.", *why.reason)
        return replace(why, reason=reason, cells=tuple(sorted(cells)))


def _fewest(clues: Iterator[int], suffice: Callable[[list[int]], bool]) -> list[int]:
    """Of clues that suffice, some from near the front that still do, with none to spare."""
    kept: list[int] = []
    while not suffice(kept) and (more := list(islice(clues, len(kept) + 1))):
        kept += more
    for clue in kept[::-1]:
        others = [other for other in kept if other != clue]
        if suffice(others):
            kept = others
    return kept
