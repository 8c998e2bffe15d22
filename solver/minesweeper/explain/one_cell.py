"""Why one chosen cell is safe or a mine, from the flags up and without revealing anything."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice, takewhile

from solver.core.limits import Meter
from solver.core.phrases import is_long
from solver.core.play import Hint
from solver.minesweeper.explain.bounds import COUNTER
from solver.minesweeper.explain.step_hint import Explainer
from solver.minesweeper.odds.chances import Layouts
from solver.minesweeper.odds.frontier import (
    Demand,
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

Teller = Callable[[Explainer, list[int]], Hint]
"""Words the argument from some clues."""


class CellExplainer:
    def __init__(self, position: Position, flags: Known, meter: Meter) -> None:
        self._position = position
        self._flags = flags
        self._meter = meter
        self._demands = reduced(demands_of(position, meter), flags, meter)
        self._watchers = watchers_of(self._demands)
        self.by_numbers = by_numbers(self._demands, meter)

    def why_safe(self, cell: int) -> Hint:
        """The hint for a cell that is provably safe."""
        return self.why_not({cell: True}, lambda teller, clues: teller.safe_cell(cell, clues))

    def why_wrong(self, cell: int) -> Hint:
        """The hint for a flag on such a cell."""
        return self.why_not({cell: True}, lambda teller, clues: teller.wrong_flag(cell, clues))

    def why_not(self, wrong: Known, tell: Teller) -> Hint:
        """Find few clues that rule out some values, which no layout has together, and tell them.

        A long way through mines with no flag starts instead from those that counting proves.
        """
        if len(wrong) == 1:
            numbers_suffice = wrong.keys() <= self.by_numbers.keys()
        else:
            numbers_suffice = self._rule_out(self._demands, wrong)
        if not numbers_suffice:
            return self._from_counter(wrong, tell)
        told = self._from_numbers(wrong, {}, tell)
        # What counting finds only after the cell may rest on it, and so cannot prove it.
        earlier = takewhile(lambda cell: cell not in wrong, self._counted)
        if is_long(told.reason) and (mines := {at: True for at in earlier if self._counted[at]}):
            shorter = self._from_numbers(wrong, mines, tell)
            return min(told, shorter, key=lambda hint: len(hint.reason))
        return told

    @cached_property
    def _counted(self) -> Known:
        return count_out(self._demands, {}, self._meter)

    def _rule_out(self, demands: dict[int, Demand], wrong: Known) -> bool:
        meter = self._meter
        left = reduced(demands, count_out(demands, wrong, meter), meter)
        possible = all(demand.is_possible for demand in left.values())
        return not (possible and all(region.ways for region in regions_of(left, meter)))

    def _from_numbers(self, wrong: Known, given: Known, tell: Teller) -> Hint:
        meter = self._meter
        demands = reduced(self._demands, given, meter) if given else self._demands
        watchers = watchers_of(demands) if given else self._watchers
        nearest = dict.fromkeys(clue for cell in wrong for clue in watchers.get(cell, ()))
        numbers = _fewest(
            spread(nearest, demands, watchers),
            lambda clues: self._rule_out({clue: demands[clue] for clue in clues}, wrong),
        )
        explainer = Explainer(self._position, {**self._flags, **given}, meter, by_counting=True)
        return tell(explainer, numbers)

    def _from_counter(self, wrong: Known, tell: Teller) -> Hint:
        """The same, where it takes the counter.

        A count rests on every mine found, and proving each unflagged one would bury it.
        """
        position, meter = self._position, self._meter
        known = {**self._flags, **{at: True for at, is_mine in self.by_numbers.items() if is_mine}}

        def suffice(clues: list[int]) -> bool:
            meter.spend(position.size.area)
            chosen = {clue: self._demands[clue] for clue in clues}
            return not Layouts(position, chosen, {**known, **wrong}, meter).count

        numbers = _fewest(iter(reduced(self._demands, known, meter)), suffice)
        return tell(Explainer(position, known, meter), [*numbers, COUNTER])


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
