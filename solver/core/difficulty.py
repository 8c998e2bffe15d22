"""How hard a puzzle's thinking is, from 1 to 100. docs/researcher/difficulty.md has an example.

Each round *costs* the weight of its kind of step, shared among the places that offer one. A
puzzle's *strain* is the sum of its rounds' costs, and its difficulty is 1 + 8 log2(1 + strain),
rounded down. Each game gives its own weights, where 1 is a step that is seen at a glance.

Costs are counted in whole sixtieths, so that every machine gets the same answer.
"""

import numpy as np

from solver.runtime.kernels import OUTER, kernel

EASIEST, HARDEST = 1, 100
UNIT = 60
POINTS_A_DOUBLING = 8


def _least_strain(points: int) -> int:
    """The least strain that earns so many points, found without floating point."""
    low, high = 0, UNIT << points // POINTS_A_DOUBLING + 1
    while low < high:
        middle = (low + high) // 2
        enough = (UNIT + middle) ** POINTS_A_DOUBLING >= UNIT**POINTS_A_DOUBLING << points
        low, high = (low, middle) if enough else (middle + 1, high)
    return low


THRESHOLDS = np.array([_least_strain(points) for points in range(HARDEST)])
"""The least strain of each difficulty, from the easiest."""


@kernel(**OUTER)
def cost_of(weight: int, offers: int) -> int:
    """What a round adds to the strain, when so many places offer a step of this weight."""
    return UNIT * weight // offers


@kernel(**OUTER)
def difficulty_of(strain: int) -> int:
    low, high = EASIEST, HARDEST
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if strain >= THRESHOLDS[middle] else (low, middle)
    return low
