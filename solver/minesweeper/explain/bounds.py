"""Reasoning as people do it: taking what one clue says of some cells away from another clue.

If a 1 has its mine in two cells, a 2 that sees both has at most one mine in its other cells.
That is a bound, and it can be taken from a third clue in turn. Mines and safe cells play the same
part, since "at least one mine in three cells" is "at most two safe cells in three".
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from solver.core.limits import Meter
from solver.minesweeper.odds.frontier import Demand

COUNTER = -1
"""Stands for the counter among clues, which are otherwise the indexes of numbers."""

BEAM = 48
"""How many part-finished bounds of one clue are followed at a time."""

BOUND_COST = 12


class Bound(NamedTuple):
    """At most so many of a clue's remaining cells are mines or, if not `of_mines`, are safe."""

    clue: int
    of_mines: bool
    cells: frozenset[int]
    most: int
    parts: tuple["Part", ...]
    """What was taken from the clue to leave these cells."""
    clues: frozenset[int]
    """Every clue that it rests on."""

    @property
    def settles(self) -> bool:
        return self.most == 0 and bool(self.cells)

    @property
    def is_conflict(self) -> bool:
        return self.most < 0

    @property
    def is_exact(self) -> bool:
        """Whether "at most" may be read as "exactly"."""
        return all(part.is_exact for part in self.parts)

    @property
    def freed(self) -> frozenset[int]:
        """The other cells that are safe if it settles its own: see `all_parts`."""
        outsides = (part.outside for _, part in self.all_parts() if part.source.of_mines)
        return frozenset[int]().union(*outsides)

    @property
    def forced(self) -> frozenset[int]:
        """Those that are mines."""
        outsides = (part.outside for _, part in self.all_parts() if not part.source.of_mines)
        return frozenset[int]().union(*outsides)

    def all_parts(self) -> Iterator[tuple[int, "Part"]]:
        """Every part that it rests on, after the clue from which that was taken.

        A bound that settles cells has nothing to spare. So each part holds all that its source
        allows, which settles the source's cells outside it too.
        """
        for part in self.parts:
            yield self.clue, part
            yield from part.source.all_parts()

    def less(self, source: "Bound") -> "Bound | None":
        """What is left when a bound of the other kind is taken away, if that says anything."""
        shared = self.cells & source.cells
        taken = len(shared) - source.most
        if taken < 1 or not self.clues.isdisjoint(source.clues):
            return None
        parts, clues = (*self.parts, Part(source, shared)), self.clues | source.clues
        return Bound(self.clue, self.of_mines, self.cells - shared, self.most - taken, parts, clues)


class Part(NamedTuple):
    source: Bound
    cells: frozenset[int]
    """The cells that the source shares with the clue from which it is taken."""

    @property
    def mines(self) -> int:
        """The most mines in the cells if the source bounds mines, and otherwise the fewest."""
        return self.source.most if self.source.of_mines else len(self.cells) - self.source.most

    @property
    def outside(self) -> frozenset[int]:
        return self.source.cells - self.cells

    @property
    def is_exact(self) -> bool:
        return self.cells == self.source.cells and self.source.is_exact


def decisive(demands: Mapping[int, Demand], rounds: int, meter: Meter) -> Bound | None:
    """The shortest bound found that settles cells or cannot hold, at most `rounds` links deep."""
    meter.spend(len(demands) * 4 * BOUND_COST)
    plain = [
        Bound(clue, of_mines, cells, most, (), frozenset([clue]))
        for clue, (cells, mines) in demands.items()
        for of_mines, most in ((False, len(cells) - mines), (True, mines))
    ]
    bounds = plain
    for _ in range(rounds):
        if _shortest(bounds):
            break
        wider = [bound for whole in plain for bound in _remainders(whole, bounds, meter)]
        if wider == bounds:
            break
        bounds = wider
    return _shortest(bounds)


def _shortest(bounds: Iterable[Bound]) -> Bound | None:
    return min(
        (bound for bound in bounds if bound.settles or bound.is_conflict),
        key=lambda bound: (not bound.is_conflict, len(bound.clues), bound.of_mines),
        default=None,
    )


def _remainders(whole: Bound, bounds: list[Bound], meter: Meter) -> list[Bound]:
    """A clue's plain bound, and the tightest that are left when others are taken from it."""
    meter.spend(len(bounds) * 2)
    sources = [b for b in bounds if b.of_mines != whole.of_mines and whole.less(b)]
    beam = [whole]
    for turn, source in enumerate(sources, 1):
        meter.spend(len(beam) * (2 * BOUND_COST + len(whole.cells) // 2))
        beam += filter(None, [bound.less(source) for bound in beam])
        beam.sort(key=lambda bound: (max(bound.most, -1), len(bound.clues), -len(bound.cells)))
        # The counter has too many remainders to keep: only what later sources can take matters.
        telling = whole.cells
        if whole.clue == COUNTER:
            telling = frozenset().union(*(later.cells for later in sources[turn:]))
        tightest: dict[tuple[frozenset[int], bool], Bound] = {}
        for bound in beam:
            tightest.setdefault((bound.cells & telling, bool(bound.cells)), bound)
        beam = list(tightest.values())[:BEAM]
    return [whole, *(bound for bound in beam if bound.parts)]
