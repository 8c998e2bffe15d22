"""Whether failures and times rise with the difficulty, by rank correlation."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.index.kernels import Numbers

LEAST_TRIES = 50
LEAST_PLAYERS = 5
SURE = 1.96
"""Standard errors on each side of a 95% interval."""


class Trend(NamedTuple):
    """Spearman's correlation with the difficulty, and its 95% interval."""

    correlation: float
    low: float
    high: float
    within_players: bool
    """Whether each try was compared only with the same player's others."""

    def __str__(self) -> str:
        scope = "within each player" if self.within_players else "across players"
        interval = f"{self.low:+.2f} to {self.high:+.2f}"
        return f"{self.verdict} (correlation {self.correlation:+.2f}, {interval}, {scope})"

    @property
    def verdict(self) -> str:
        return "rising" if self.low > 0 else "falling" if self.high < 0 else "no clear trend"


def trend_of(players: Numbers, difficulties: Numbers, values: NDArray[Any]) -> Trend | None:
    """None with too little play to tell.

    Strong players choose harder puzzles, which hides a true trend. So where players have enough
    tries between them, each is measured against their own average.
    """
    distinct, whose = np.unique(players, return_inverse=True)
    if len(players) < LEAST_TRIES or len(distinct) < LEAST_PLAYERS:
        return None
    within = len(players) - len(distinct) >= LEAST_TRIES
    groups = whose if within else np.zeros_like(whose)
    across, down = (_centred(_ranks(column), groups) for column in (difficulties, values))
    scale = math.sqrt((across @ across) * (down @ down))
    correlation = float(np.clip(across @ down / scale, -0.999, 0.999)) if scale else 0.0
    # Fisher's transformation, less a degree of freedom for each average that was taken off.
    margin = SURE / math.sqrt(len(players) - (groups.max() + 1) - 2)
    low, high = (math.tanh(math.atanh(correlation) + side) for side in (-margin, margin))
    return Trend(correlation, low, high, within)


def _ranks(values: NDArray[Any]) -> NDArray[np.float64]:
    """Equal values share the middle of their ranks."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray((np.cumsum(counts) - (counts - 1) / 2)[places])


def _centred(values: NDArray[np.float64], groups: Numbers) -> NDArray[np.float64]:
    return np.asarray(values - (np.bincount(groups, values) / np.bincount(groups))[groups])
