"""The puzzles at which people fare most unlike they do at others of about the same difficulty."""

import math
from dataclasses import dataclass

import numpy as np

from gallery.editing.calibration.figures import Figures
from gallery.editing.calibration.tries import Tries

LEAST_OWN = 5
"""First tries at the puzzle itself."""
LEAST_ALIKE = 20
"""First tries at the others."""
NEAR = 5
"""How far the others' difficulties may be from its own."""
LEAST_SURPRISE = 3
LEAST_SPREAD = 0.1
"""Of log times, so that where all the others took alike, a blink more is no surprise."""


@dataclass(frozen=True)
class Outlier:
    number: int
    difficulty: int
    own: Figures
    alike: Figures
    measure: str
    """What is out of line: `solve rate` or `time`."""
    surprise: float
    """In standard errors. Above 0, people find it harder than its difficulty says."""

    @property
    def verdict(self) -> str:
        return f"{'harder' if self.surprise > 0 else 'easier'} by its {self.measure}"


def outliers_in(tries: Tries) -> tuple[int, list[Outlier]]:
    """How many puzzles could be compared, and those that are out of line, the furthest first."""
    compared, outliers = 0, []
    numbers, counts = np.unique(tries.numbers, return_counts=True)
    often = tries.where(np.isin(tries.numbers, numbers[counts >= LEAST_OWN]))
    for difficulty in np.unique(often.difficulties).tolist():
        near = tries.where(abs(tries.difficulties - difficulty) <= NEAR)
        for number in np.unique(often.numbers[often.difficulties == difficulty]).tolist():
            own, alike = near.where(near.numbers == number), near.where(near.numbers != number)
            if len(alike.numbers) < LEAST_ALIKE:
                continue
            compared += 1
            found = {"solve rate": _by_rate(own, alike), "time": _by_time(own, alike)}
            measure, surprise = max(found.items(), key=lambda pair: abs(pair[1]))
            if abs(surprise) >= LEAST_SURPRISE:
                figures = Figures.of(own), Figures.of(alike)
                outliers.append(Outlier(number, difficulty, *figures, measure, surprise))
    return compared, sorted(outliers, key=lambda each: -abs(each.surprise))


def _by_rate(own: Tries, alike: Tries) -> float:
    """The signed root of the G statistic, which a single rare failure does not inflate."""
    table = np.array([np.bincount(each.solved, minlength=2) for each in (own, alike)])
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    seen = table > 0
    statistic = 2 * table[seen] @ np.log(table[seen] / expected[seen])
    return math.copysign(math.sqrt(max(0, statistic)), alike.solved.mean() - own.solved.mean())


def _by_time(own: Tries, alike: Tries) -> float:
    mine, theirs = (np.log(each.milliseconds[each.milliseconds > 0]) for each in (own, alike))
    if len(mine) < LEAST_OWN or len(theirs) < LEAST_ALIKE:
        return 0
    # By medians, so that one player who went to lunch does not count. That costs 25% in error.
    error = (
        1.25 * max(LEAST_SPREAD, theirs.std(ddof=1)) * math.sqrt(1 / len(mine) + 1 / len(theirs))
    )
    return float((np.median(mine) - np.median(theirs)) / error)
