"""Whether given cells are provable, and from which clues, without revealing anything."""

from collections.abc import Callable, Mapping, Set

from solver.limits import Meter
from solver.minesweeper.bounds import COUNTER
from solver.minesweeper.frontier import Demand, Known, count_out, reduced, spread, watchers_of
from solver.minesweeper.odds import Layouts, analysis
from solver.minesweeper.position import Position
from solver.minesweeper.regions import regions_of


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
    """All that consistent demands prove without the counter."""
    known: dict[int, bool] = {}
    for region in regions_of(demands, meter):
        certain = (0, sum(region.ways.values()))
        mined = region.mined(dict.fromkeys(region.ways, 1), meter)
        known |= {cell: count > 0 for cell, count in mined.items() if count in certain}
    return known


def clearing_numbers(cell: int, demands: Mapping[int, Demand], meter: Meter) -> list[int] | None:
    """Nearby numbers, none spare, that prove a cell safe. None if that takes the counter."""

    def suffice(clues: list[int]) -> bool:
        chosen = {clue: demands[clue] for clue in clues}
        left = reduced(chosen, count_out(chosen, {cell: True}, meter), meter)
        possible = all(demand.is_possible for demand in left.values())
        return not (possible and all(region.ways for region in regions_of(left, meter)))

    meter.spend(len(demands) * 20)
    watchers = watchers_of(demands)
    nearest_first = spread(watchers.get(cell, ()), demands, watchers)
    return _fewest(nearest_first, suffice) if suffice(nearest_first) else None


def clearing_clues(
    cell: int, position: Position, demands: Mapping[int, Demand], known: Known, meter: Meter
) -> list[int]:
    """The counter, and the numbers, none spare, with which it proves a cell safe."""

    def suffice(clues: list[int]) -> bool:
        meter.spend(position.size.area)
        chosen = {clue: demands[clue] for clue in clues}
        return not Layouts(position, chosen, {**known, cell: True}, meter).count

    return [*_fewest(list(reduced(demands, known, meter)), suffice), COUNTER]


def _fewest(clues: list[int], suffice: Callable[[list[int]], bool]) -> list[int]:
    """Of clues that suffice, some from near the front that still do, with none to spare."""
    taken = 1
    while taken < len(clues) and not suffice(clues[:taken]):
        taken *= 2
    kept = clues[:taken]
    for clue in kept[::-1]:
        others = [other for other in kept if other != clue]
        if suffice(others):
            kept = others
    return kept
