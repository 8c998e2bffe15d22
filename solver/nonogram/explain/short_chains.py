"""Finding a contradiction that takes few line steps to tell.

The engine follows an assumption in waves, and keeps the first conflict that it meets. A reader
pays for each line step and not for each wave, so this search follows the cheapest marks first.
"""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import count

import numpy as np

from solver.core.grid import Cell
from solver.nonogram.engine.bits import Integers, load, pairs, positions_in, store
from solver.nonogram.engine.board import Board
from solver.nonogram.engine.lines import possible
from solver.nonogram.engine.steps import Chain, LineStep, Settled
from solver.runtime.kernels import OUTER, kernel

LINE_COST = 300
"""In nodes, of solving one line from Python."""
MOST_LINES = 1_000
"""How many lines one search may solve."""
FEWEST_STEPS = 3
"""Where no line settles a cell, it takes these and the broken line to close a loop."""

Route = tuple[int, ...]
"""Lines in the order in which they are looked at."""


@kernel(**OUTER)
def _narrow(clue: Integers, length: int, line: Integers, scratch: Integers) -> bool:
    """Replace a line's marks by the cells that they settle. Returns whether it has a placement."""
    empty, filled = load(line, 0, 0), load(line, 0, 1)
    may_empty, may_fill = possible(clue, length, empty, filled, scratch)
    store(line, 0, 0, may_empty & ~(may_fill | empty))
    store(line, 0, 1, may_fill & ~(may_empty | filled))
    return bool(may_empty | may_fill)


class Shortener:
    """Shortens chains on one board, whose marks must stay as they are."""

    def __init__(self, board: Board) -> None:
        self._board, self._line = board, pairs(1)
        self._solved: dict[tuple[int, frozenset[tuple[int, int]]], Settled | None] = {}
        self.spent = 0

    def replayed(self, chain: Chain) -> Chain:
        """The chain without whatever the board already shows, or makes needless."""
        route = (*(step.line for step in chain.steps), chain.broken_line)
        followed = self._follow(chain.cell, chain.assumed, route)
        assert followed, "more marks never mend a conflict"
        return followed

    def shortened(self, chain: Chain) -> Chain:
        """A chain from the same assumption, with fewer steps if any is found."""
        if len(chain.steps) <= FEWEST_STEPS:
            return chain
        route = self._search(chain.cell, chain.assumed, len(chain.steps))
        found = route and self._follow(chain.cell, chain.assumed, route)
        return found if found and len(found.steps) < len(chain.steps) else chain

    def _search(self, cell: Cell, value: int, most: int) -> Route | None:
        """Dijkstra's search over marks, each of which costs the lines that lead to it."""
        limit, turn = self.spent + MOST_LINES * LINE_COST, count()
        marks: dict[int, Settled] = {}
        routes: dict[Cell, Route] = {}
        queue: list[tuple[int, int, Route, Cell | None, int]] = [(0, next(turn), (), cell, value)]
        while queue and self.spent < limit:
            _, _, route, reached, value = heappop(queue)
            if reached is None:
                return route
            if reached in routes:
                continue
            routes[reached] = route
            for line, position in self._places(reached):
                along = marks.setdefault(line, {})
                along[position] = value
                settled = self._settle(line, along)
                for goal in [None] if settled is None else settled.items():
                    target = None if goal is None else self._cell(line, goal[0])
                    if target in routes:
                        continue
                    needed = self._needed(line, along, dict([goal]) if goal else None)
                    before = (routes[self._cell(line, at)] for at in needed)
                    onward = (*dict.fromkeys(one for each in before for one in each), line)
                    if len(onward) + (goal is not None) <= most:
                        entry = (len(onward), next(turn), onward, target, goal[1] if goal else 0)
                        heappush(queue, entry)
        return None

    def _follow(self, cell: Cell, value: int, route: Sequence[int]) -> Chain | None:
        """Solve these lines in turn, and keep only the marks on which their conflict rests."""
        marks: dict[int, Settled] = {line: {at: value} for line, at in self._places(cell)}
        taken: list[tuple[int, Settled, Settled]] = []
        for line in route:
            given = dict(marks.get(line, {}))
            settled = self._settle(line, given)
            if settled is None:
                return Chain(cell, value, self._blamed(line, given, taken), line)
            taken.append((line, given, settled))
            for position, proved in settled.items():
                for other, at in self._places(self._cell(line, position)):
                    marks.setdefault(other, {})[at] = proved
        return None

    def _blamed(
        self, broken: int, given: Settled, taken: list[tuple[int, Settled, Settled]]
    ) -> list[LineStep]:
        wanted = {self._cell(broken, at) for at in self._needed(broken, given, None)}
        steps = []
        for line, before, settled in reversed(taken):
            if used := {at: v for at, v in settled.items() if self._cell(line, at) in wanted}:
                wanted |= {self._cell(line, at) for at in self._needed(line, before, used)}
                steps.append(LineStep(line, used))
        return steps[::-1]

    def _needed(self, line: int, given: Settled, goals: Settled | None) -> Settled:
        """The marks without which a line would not settle the goals or, with none, not break."""
        for position in reversed(list(given)):
            fewer = {at: value for at, value in given.items() if at != position}
            settled = self._settle(line, fewer)
            if settled is None if goals is None else goals.items() <= (settled or {}).items():
                given = fewer
        return given

    def _settle(self, line: int, given: Settled) -> Settled | None:
        """What a line settles with these marks besides the board's, or None if they break it."""
        key = (line, frozenset(given.items()))
        if key not in self._solved:
            self.spent += LINE_COST
            board, table = self._board, self._line
            table[0] = board.known[line]
            words = table.view(np.uint64)
            for at, value in given.items():
                words[0, value, at >> 6] |= 1 << (at & 63)
            clue = board.blocks[board.bounds[line] : board.bounds[line + 1]]
            length = board.width if line < board.height else board.height
            fits = _narrow(clue, length, table, board.scratch)
            settled = {at: value for value in (0, 1) for at in positions_in(table, 0, value)}
            self._solved[key] = settled if fits else None
        return self._solved[key]

    def _places(self, cell: Cell) -> tuple[tuple[int, int], ...]:
        """A cell's two lines, each with its position there."""
        row, column = cell
        return (row, column), (self._board.height + column, row)

    def _cell(self, line: int, position: int) -> Cell:
        height = self._board.height
        return (line, position) if line < height else (position, line - height)
