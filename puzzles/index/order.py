"""The orders in which a series can be listed."""

from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from solver.difficulty import HARDEST
from solver.groups import Groups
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

    def tiers(self, groups: Groups) -> NDArray[np.int64]:
        """The tier of each group, from 0."""
        if self is Order.NUMBER or not len(groups.codes):
            return np.zeros(len(groups.codes), np.int64)
        if self is Order.HARDEST:
            # A tier is a grade and an effort, with which codes ascend.
            steps = np.cumsum(np.diff(groups.codes >> EFFORT_SHIFT, prepend=0) > 0)
            return np.asarray(steps[-1] - steps)
        difficulties = groups.difficulties.astype(np.int64)
        return difficulties if self is Order.RISING else HARDEST - difficulties
