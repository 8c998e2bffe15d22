"""Whether a question's start also occurs in training.

Splits keep boards apart, but small Minesweepers of different families often look alike at first.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

import numpy as np

from solver.benchmark.questions import Question
from solver.core.families import family_fields
from solver.core.limits import COMMAND_BUDGET, MAX_CENSUS_CELLS
from solver.minesweeper.engine.grading import certify
from solver.minesweeper.game import MINESWEEPER
from solver.minesweeper.position import Position
from solver.minesweeper.puzzle import MINE, SAFE, Minefield, neighbours_in

NEW, SEEN = "new", "in-training"
NOTE = (
    "95% of the 5x5 Minesweeper test starts also occur in training, and 87% with the same total of "
    "mines too. For a model that was trained on the census, quote the score on new starts."
)


def start_of(question: Question) -> str | None:
    """SEEN if a training puzzle of the census opens with the same view and total of mines.

    None for other games and larger boards, whose training puzzles are not known here.
    """
    puzzle = question.puzzle
    if not isinstance(puzzle, Minefield) or puzzle.size.area > MAX_CENSUS_CELLS:
        return None
    return SEEN if _is_in_training(Position.of(puzzle, question.game.rules.start(puzzle))) else NEW


@lru_cache(maxsize=100_000)
def _is_in_training(start: Position) -> bool:
    return "0" in start.view and any(
        family_fields(MINESWEEPER, board)["split"] == "train"
        and certify(board, COMMAND_BUDGET, steps=False).profile is not None
        for board in _boards_behind(start)
    )


def _boards_behind(start: Position) -> Iterator[Minefield]:
    """Every board that opens so. Bit i of a choice says whether cell i of the edge is a mine."""
    size, view, near = start.size, start.view, neighbours_in(start.size)
    numbers = {cell: int(sign) for cell, sign in enumerate(view) if sign.isdigit()}
    edge = [cell for cell in start.covered if numbers.keys() & near[cell]]
    inside = [cell for cell in start.covered if cell not in edge]
    choices = np.arange(1 << len(edge))
    for cell, number in numbers.items():
        around = sum(1 << bit for bit, other in enumerate(edge) if other in near[cell])
        choices = choices[np.bitwise_count(choices & around) == number]
    for choice in choices[np.bitwise_count(choices) <= start.mines].tolist():
        outer = {cell for bit, cell in enumerate(edge) if choice >> bit & 1}
        for inner in combinations(inside, start.mines - len(outer)):
            mines = outer.union(inner)
            layout = "".join(MINE if cell in mines else SAFE for cell in range(size.area))
            yield Minefield(size, layout, divmod(view.index("0"), size.width))
