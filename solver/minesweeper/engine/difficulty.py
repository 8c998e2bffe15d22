"""What each kind of Minesweeper step weighs in the formula of `solver.core.difficulty`."""

from solver.core.difficulty import cost_of
from solver.minesweeper.engine.board import DEEP, MINE_COUNT, SUBTRACTION
from solver.runtime.kernels import OUTER, kernel

# By the number of clues.
NUMBERS_ALONE = (0, 1, 10, 80)
WITH_THE_COUNTER = (0, 5, 30, 100)
ANY_OTHER_PAIR = 20
A_CLUE_OF_A_DEEP_STEP = 100


@kernel(**OUTER)
def round_cost(size: int, technique: int, offers: int) -> int:
    """What a round adds to the strain. Deep steps overlap so much that they count as one offer."""
    if size >= DEEP:
        return cost_of(A_CLUE_OF_A_DEEP_STEP * size, 1)
    weight = WITH_THE_COUNTER[size] if technique == MINE_COUNT else NUMBERS_ALONE[size]
    return cost_of(ANY_OTHER_PAIR if technique == SUBTRACTION else weight, offers)
