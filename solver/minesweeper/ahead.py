"""What a page may be told ahead of a move: the cells that counting alone proves safe."""

import numpy as np

from solver.core.play import View
from solver.generation.mending import around
from solver.minesweeper.puzzle import Minefield

ROUNDS = 3
"""A quick player on a slow line is two moves ahead of the server's last answer."""


def ahead(puzzle: Minefield, view: View) -> View:
    """The view after some rounds of counting. Flags prove nothing, and so play no part."""
    truth, seen = (
        np.frombuffer(text.encode(), np.uint8).reshape(-1, puzzle.size.width)
        for text in (puzzle.numbers, view)
    )
    numbers, shown = truth - ord("0"), (ord("0") <= seen) & (seen <= ord("8"))
    for _ in range(ROUNDS):
        mines = ~shown & (around(shown & (numbers == around(~shown))) > 0)
        fresh = ~shown & ~mines & (around(shown & (numbers == around(mines))) > 0)
        while fresh.any():
            shown |= fresh
            fresh = ~shown & (around(fresh & (numbers == 0)) > 0)
    return np.where(shown, truth, seen).tobytes().decode()
