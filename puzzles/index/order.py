"""The orders in which a series can be listed."""

from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from puzzles.index.populations import Index
from solver.difficulty import HARDEST
from solver.profile import EFFORT_SHIFT


class Order(StrEnum):
    """Puzzles come tier by tier, and by number within a tier."""

    NUMBER = "number"
    HARDEST = "hardest"
    RISING = "difficulty"
    FALLING = "-difficulty"

    @property
    def label(self) -> str:
        return {
            Order.NUMBER: "By number",
            Order.HARDEST: "Hardest grade first",
            Order.RISING: "Difficulty, low to high",
            Order.FALLING: "Difficulty, high to low",
        }[self]

    def tiers(self, index: Index) -> NDArray[np.uint32]:
        """The tier of each group, from 0."""
        if self is Order.NUMBER or not len(index.codes):
            return np.zeros(len(index.codes), np.uint32)
        if self is Order.HARDEST:
            # A tier is a grade and an effort, with which codes ascend.
            steps = np.cumsum(np.diff(index.profiles >> EFFORT_SHIFT, prepend=0) > 0)
            return np.asarray(index.for_groups((steps[-1] - steps).astype(np.uint32)))
        difficulties = index.groups.difficulties
        return np.asarray(
            difficulties if self is Order.RISING else HARDEST - difficulties, np.uint32
        )
