"""Which cells are provable as the board stands, found with no more work than it takes."""

from collections.abc import Collection, Mapping, Set

from solver.core.limits import Meter
from solver.minesweeper.odds.chances import analysis
from solver.minesweeper.odds.frontier import CELL_COST, Demand, count_out, demand_of, reduced
from solver.minesweeper.odds.regions import regions_of
from solver.minesweeper.position import Position

REACH = 4
"""How many rows and columns away a number is still nearby."""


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


def prove_nearby(cells: Collection[int], position: Position, meter: Meter) -> dict[int, bool]:
    """What the numbers near some touching cells prove. Its cost does not grow with the board."""
    (width, height), (row, column) = position.size, divmod(min(cells), position.size.width)
    window = [
        down * width + across
        for down in range(max(0, row - REACH), min(height, row + REACH + 1))
        for across in range(max(0, column - REACH), min(width, column + REACH + 1))
    ]
    meter.spend(len(window) * CELL_COST)
    demands = {at: demand_of(position, at) for at in window if position.view[at].isdigit()}
    known = count_out(demands, {}, meter)
    return known if known.keys() >= set(cells) else by_numbers(demands, meter)


def by_numbers(demands: Mapping[int, Demand], meter: Meter) -> dict[int, bool]:
    """All that consistent demands prove without the counter, the plainest first."""
    known = count_out(demands, {}, meter)
    for region in regions_of(reduced(demands, known, meter), meter):
        certain = (0, sum(region.ways.values()))
        mined = region.mined(dict.fromkeys(region.ways, 1), meter)
        known |= {cell: count > 0 for cell, count in mined.items() if count in certain}
    return known
