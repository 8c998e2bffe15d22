"""Why one chosen cell is safe, from the flags up and without revealing anything on the way."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice

from solver.core.limits import Meter
from solver.core.phrases import is_long
from solver.core.play import Hint
from solver.minesweeper.explain.bounds import COUNTER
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

Teller = Callable[[Explainer, int, list[int]], Hint]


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
        return self._told(cell, Explainer.safe_cell)

    def why_wrong(self, cell: int) -> Hint:
        """The hint for a flag on such a cell."""
        return self._told(cell, Explainer.wrong_flag)

    def _told(self, cell: int, tell: Teller) -> Hint:
        """A long way through mines with no flag starts instead from those that counting proves."""
        if cell not in self.by_numbers:
            return self._from_counter(cell, tell)
        told = self._from_numbers(cell, {}, tell)
        if is_long(told.reason) and self._counted:
            shorter = self._from_numbers(cell, self._counted, tell)
            return min(told, shorter, key=lambda hint: len(hint.reason))
        return told

    @cached_property
    def _counted(self) -> Known:
        proved = count_out(self._demands, {}, self._meter)
        return {cell: True for cell, is_mine in proved.items() if is_mine}

    def _from_numbers(self, cell: int, given: Known, tell: Teller) -> Hint:
        meter = self._meter
        demands = reduced(self._demands, given, meter) if given else self._demands
        watchers = watchers_of(demands) if given else self._watchers

        def suffice(clues: list[int]) -> bool:
            chosen = {clue: demands[clue] for clue in clues}
            left = reduced(chosen, count_out(chosen, {cell: True}, meter), meter)
            possible = all(demand.is_possible for demand in left.values())
            return not (possible and all(region.ways for region in regions_of(left, meter)))

        numbers = _fewest(spread(watchers[cell], demands, watchers), suffice)
        explainer = Explainer(self._position, {**self._flags, **given}, meter, by_counting=True)
        return tell(explainer, cell, numbers)

    def _from_counter(self, cell: int, tell: Teller) -> Hint:
        """Why a cell is safe, where that takes the counter.

        A count rests on every mine found, and proving each unflagged one would bury it.
        """
        position, meter = self._position, self._meter
        known = {**self._flags, **{at: True for at, is_mine in self.by_numbers.items() if is_mine}}

        def suffice(clues: list[int]) -> bool:
            meter.spend(position.size.area)
            chosen = {clue: self._demands[clue] for clue in clues}
            return not Layouts(position, chosen, {**known, cell: True}, meter).count

        numbers = _fewest(iter(reduced(self._demands, known, meter)), suffice)
        return tell(Explainer(position, known, meter), cell, [*numbers, COUNTER])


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
