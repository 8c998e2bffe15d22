"""Exact odds: how many layouts agree with a position, and how many of them mine each cell.

Regions are independent but for the total of mines, which they share with the sea: the covered
cells that touch no number. Every count is an exact integer.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from random import Random
from typing import Self

from solver.core.certification import Record
from solver.core.limits import Meter, Refusal
from solver.minesweeper.odds.frontier import Demand, Known, count_out, demands_of, reduced
from solver.minesweeper.odds.regions import Region, Ways, pick, regions_of, term_cost
from solver.minesweeper.position import Position
from solver.minesweeper.puzzle import MINE, SAFE

DECIMALS = 9


class Layouts:
    """All the layouts that have a position's total of mines, and meet some of its demands."""

    def __init__(
        self, position: Position, demands: Mapping[int, Demand], known: Known, meter: Meter
    ) -> None:
        self.position = position
        self._known = count_out(demands, known, meter)
        left = reduced(demands, self._known, meter)
        placed = set(self._known).union(*(demand.cells for demand in left.values()))
        self._sea = [cell for cell in position.covered if cell not in placed]
        self._mines = position.mines - sum(self._known.values())
        self._regions: list[Region] = []
        self._running: list[Ways] = [{0: 1}]
        """The ways to fill the first so many regions."""
        if all(demand.is_possible for demand in left.values()):
            for region in regions_of(left, meter):
                self._regions.append(region)
                self._running.append(_joined(self._running[-1], region.ways, meter))
        else:
            self._running = [{}]
        self._sea_ways = self._fill_sea(meter)
        self._totals = {used: self._running[-1][used] * n for used, n in self._sea_ways.items()}
        self.count = sum(self._totals.values())

    @classmethod
    def of(cls, position: Position, meter: Meter, empty: Iterable[int] = ()) -> Self:
        """The layouts that agree with a position, and leave the given covered cells empty."""
        return cls(position, demands_of(position, meter), dict.fromkeys(empty, False), meter)

    def _fill_sea(self, meter: Meter) -> Ways:
        """The ways to fill the sea, by the count of mines that the regions use."""
        sea = len(self._sea)
        fitting = [used for used in self._running[-1] if 0 <= self._mines - used <= sea]
        meter.spend(len(fitting) * (sea * sea // 5000 + 10))
        return {used: comb(sea, self._mines - used) for used in fitting}

    def mined(self, meter: Meter) -> dict[int, int]:
        """For each covered cell, in reading order, how many of the layouts have a mine there."""
        if not self.count:
            return {}
        mined = {cell: self.count * is_mine for cell, is_mine in self._known.items()}
        if self._sea:
            at_sea = sum((self._mines - used) * count for used, count in self._totals.items())
            mined |= dict.fromkeys(self._sea, at_sea // len(self._sea))
        onward = self._sea_ways
        for region, earlier in zip(self._regions[::-1], self._running[-2::-1], strict=True):
            mined |= region.mined(_completed(region.ways, earlier, onward, meter), meter)
            onward = _completed(earlier, region.ways, onward, meter)
        return dict(sorted(mined.items()))

    def draw(self, rng: Random) -> str:
        """One of the layouts, all being equally likely."""
        if not self.count:
            raise Refusal("no layout agrees with this position")
        used = pick(self._totals, rng)
        mines = {cell for cell, is_mine in self._known.items() if is_mine}
        mines.update(rng.sample(self._sea, self._mines - used))
        for region, earlier in zip(self._regions[::-1], self._running[-2::-1], strict=True):
            shares = {here: n * earlier.get(used - here, 0) for here, n in region.ways.items()}
            here = pick(shares, rng)
            mines.update(region.draw(here, rng))
            used -= here
        return "".join(MINE if cell in mines else SAFE for cell in range(self.position.size.area))


def _product_cost(first: Ways, second: Ways) -> int:
    short, long = sorted(max(ways.values(), default=0).bit_length() for ways in (first, second))
    return term_cost(long) + short * long // 50_000


def _joined(first: Ways, second: Ways, meter: Meter) -> Ways:
    """The ways to fill two independent parts."""
    meter.spend(len(first) * len(second) * _product_cost(first, second))
    both: Ways = {}
    for mines, count in first.items():
        for more, other in second.items():
            both[mines + more] = both.get(mines + more, 0) + count * other
    return both


def _completed(part: Ways, other: Ways, onward: Ways, meter: Meter) -> Ways:
    """For each count of mines in one part, the ways to fill the other and then all the rest."""
    meter.spend(len(part) * len(other) * _product_cost(other, onward))
    return {
        mines: sum(count * onward.get(mines + more, 0) for more, count in other.items())
        for mines in part
    }


@dataclass(frozen=True)
class Analysis:
    layouts: Layouts
    mined: dict[int, int]
    """For each covered cell's index, how many layouts have a mine there. Empty if none agrees."""

    @property
    def consistent(self) -> bool:
        return self.layouts.count > 0

    @property
    def known(self) -> dict[int, bool]:
        """For each cell that is provable, whether it is a mine."""
        certain = (0, self.layouts.count)
        return {cell: count > 0 for cell, count in self.mined.items() if count in certain}

    @property
    def safe(self) -> list[int]:
        return [cell for cell, count in self.mined.items() if not count]

    def chance(self, index: int) -> Fraction:
        """The exact chance that a covered cell is a mine."""
        return Fraction(self.mined[index], self.layouts.count)

    def record(self) -> Record:
        """`consistent` and, if so, `mine_chance`: rows of chances, with None where revealed."""
        if not self.consistent:
            return {"consistent": False}
        width, height = self.layouts.position.size
        rows: list[list[float | None]] = [[None] * width for _ in range(height)]
        for cell, count in self.mined.items():
            chance = count / self.layouts.count
            # Rounding must not pass a risk off as a certainty.
            rounded = round(chance, DECIMALS)
            rows[cell // width][cell % width] = rounded if 0 < rounded < 1 else chance
        return {"consistent": True, "mine_chance": rows}


def analysis(position: Position, budget: int | Meter) -> Analysis:
    """The odds of a position. Raises OutOfBudget when counting would cost more than the budget."""
    meter = budget if isinstance(budget, Meter) else Meter(budget)
    layouts = Layouts.of(position, meter)
    return Analysis(layouts, layouts.mined(meter))
