"""Whether a nonogram that logic does not finish has no solution, one or several.

Depth-first search answers most at once. MiniSat is slower to set up, but decides in moments some
that would keep the search busy for minutes. Either can be the luckier, so a hard puzzle gets both.
"""

from solver.core.limits import Meter, OutOfBudget
from solver.core.play import View
from solver.nonogram.engine import sat
from solver.nonogram.engine.board import MARKED, NODES_LEFT, undo
from solver.nonogram.engine.search import Search
from solver.nonogram.puzzle import OPEN, Nonogram

TRIAL_NODES, TRIAL_NODES_AN_OPEN_CELL = 25_000, 250
"""The search goes first, for about as long as it takes to set up MiniSat."""


def two_solutions(puzzle: Nonogram, stuck: View, search: Search) -> tuple[tuple[View, ...], bool]:
    """Up to two solutions, and whether that is decisive: there are two, or there is no other.

    The trial and MiniSat get a quarter as many nodes as the board has left. If they fail, the
    search starts again with all that it has left.
    """
    left = search.board.tally.item(NODES_LEFT)
    extra, trial = left // 4, TRIAL_NODES + TRIAL_NODES_AN_OPEN_CELL * stuck.count(OPEN)
    found: tuple[View, ...] = ()
    if trial < extra:
        found, is_decisive = _searched(search, trial)
        if is_decisive:
            return found, True
        try:
            for view in sat.solutions(puzzle, stuck, Meter(extra - trial)):
                if len(found := _distinct(*found, view)) == 2:
                    break
        except OutOfBudget:
            pass
        else:
            return found, True
    more, is_decisive = _searched(search, left)
    found = _distinct(*more, *found)[:2]
    return found, is_decisive or len(found) == 2


def _distinct(*views: View) -> tuple[View, ...]:
    return tuple(dict.fromkeys(views))


def _searched(search: Search, budget: int) -> tuple[tuple[View, ...], bool]:
    """Search within a budget. If that is not decisive, all is left ready to search again."""
    board, gains = search.board, search.gains.copy()
    marked, board.tally[NODES_LEFT] = board.tally[MARKED], budget
    found = search.solutions()
    if len(found) == 2 or board.tally[NODES_LEFT] >= 0:
        return found, True
    undo(board, marked)
    search.gains = gains
    return found, False
