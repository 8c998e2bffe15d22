"""Which cells are provable as the board stands, found with no more work than it takes."""

from collections.abc import Mapping, Set

from solver.core.limits import Meter
from solver.minesweeper.odds.chances import analysis
from solver.minesweeper.odds.frontier import Demand, count_out, reduced
from solver.minesweeper.odds.regions import regions_of
from solver.minesweeper.position import Position


def prove(
    cells: Set[int], position: Position, demands: Mapping[int, Demand], meter: Meter
) -> dict[int, bool]:
    """Proved cells of a consistent position, among them all of `cells` that are provable.

    It works no harder than it must: by counting, else by the numbers, else by all the clues.
    """
    known = count_out(demands, {}, meter)
    if not cells <= known.keys():
        known |= by_numbers(reduced(demands, known, meter), meter)
    if not cells <= known.keys():
        known |= analysis(position, meter).known
    return known


def by_numbers(demands: Mapping[int, Demand], meter: Meter) -> dict[int, bool]:
    """All that consistent demands prove without the counter, the plainest first."""
    known = count_out(demands, {}, meter)
    for region in regions_of(reduced(demands, known, meter), meter):
        certain = (0, sum(region.ways.values()))
        mined = region.mined(dict.fromkeys(region.ways, 1), meter)
        known |= {cell: count > 0 for cell, count in mined.items() if count in certain}
    return known
