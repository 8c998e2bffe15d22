"""Two layouts that fit one position and are as alike as they can easily be made."""

from collections.abc import Collection, Iterator
from random import Random

from solver.core.limits import Meter
from solver.minesweeper.odds.chances import Layouts
from solver.minesweeper.odds.frontier import CELL_COST, demands_of
from solver.minesweeper.position import Position
from solver.minesweeper.puzzle import MINE, neighbours_in

Mines = frozenset[int]

DRAWS = 8


def contrast(
    position: Position, mine: int, cells: Collection[int], meter: Meter
) -> tuple[Mines, Mines]:
    """A layout with a mine in one of some cells, and one with all of them empty. Both must exist.

    They follow from the position alone, so they say nothing of where the mines really are.
    """
    rng, demands = Random(position.view), demands_of(position, meter)
    killing = Layouts(position, demands, {mine: True}, meter)
    sparing = Layouts(position, demands, dict.fromkeys(cells, False), meter)
    pairs = []
    for _ in range(DRAWS):
        meter.spend(position.size.area * CELL_COST)
        first, second = (_mines_of(layouts.draw(rng)) for layouts in (killing, sparing))
        pairs.append((first, first ^ _least_change(position, first, second, cells)))
    return min(pairs, key=lambda pair: len(pair[0] ^ pair[1]))


def _mines_of(layout: str) -> Mines:
    return frozenset(cell for cell, sign in enumerate(layout) if sign == MINE)


def _least_change(position: Position, first: Mines, second: Mines, cells: Collection[int]) -> Mines:
    """A part of the difference between two layouts that empties the cells and keeps the total.

    Each patch can change by itself without upsetting a number. Those that hold one of the cells
    must, and then the smallest and nearest that put the total right.
    """
    row, column = divmod(min(cells), position.size.width)

    def cost(patch: Mines) -> tuple[int, int]:
        places = (divmod(cell, position.size.width) for cell in patch)
        return len(patch), min(abs(down - row) + abs(across - column) for down, across in places)

    def gain(patch: Mines) -> int:
        return len(patch & second) - len(patch & first)

    patches = sorted(_patches(position, first ^ second), key=cost)
    needed = Mines().union(*(patch for patch in patches if not patch.isdisjoint(cells)))
    changes = {gain(needed): needed}
    for patch in (patch for patch in patches if patch.isdisjoint(cells)):
        if 0 in changes:
            break
        changes = {total + gain(patch): some | patch for total, some in changes.items()} | changes
    return changes[0]


def _patches(position: Position, cells: Mines) -> Iterator[Mines]:
    """The cells, in groups that share no number with one another."""
    neighbours, left = neighbours_in(position.size), set(cells)
    for start in sorted(cells):
        if start in left:
            patch = [start]
            left.remove(start)
            for cell in patch:
                numbers = (near for near in neighbours[cell] if position.view[near].isdigit())
                linked = left & {other for number in numbers for other in neighbours[number]}
                left -= linked
                patch += linked
            yield frozenset(patch)
