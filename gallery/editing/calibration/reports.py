"""How one series's difficulties compare with its first tries, for the page and the command."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from gallery.editing.calibration.figures import Figures
from gallery.editing.calibration.outliers import Outlier, outliers_in
from gallery.editing.calibration.trends import LEAST_PLAYERS, LEAST_TRIES, Trend, trend_of
from gallery.editing.calibration.tries import LATEST, Tries, first_tries
from puzzles.models import Series
from solver.core.difficulty import EASIEST

BAND = 10
MOST_OUTLIERS = 20
TOO_LITTLE = (
    f"Too little play to tell: it takes {LEAST_TRIES} first tries by {LEAST_PLAYERS} players."
)


@dataclass(frozen=True)
class Band:
    low: int
    high: int
    figures: Figures


@dataclass(frozen=True)
class Report:
    series: Series
    tries: int
    players: int
    failures: Trend | None
    times: Trend | None
    bands: list[Band]
    compared: int
    """How many puzzles have been tried often enough to be found out of line."""
    outliers: list[Outlier]

    @classmethod
    def of(cls, series: Series, tries: Tries) -> Self:
        timed, (compared, outliers) = tries.timed, outliers_in(tries)
        lows = (tries.difficulties - EASIEST) // BAND * BAND + EASIEST
        return cls(
            series,
            tries=len(tries.numbers),
            players=len(np.unique(tries.players)),
            failures=trend_of(tries.players, tries.difficulties, ~tries.solved),
            times=trend_of(timed.players, timed.difficulties, timed.milliseconds),
            bands=[
                Band(low, low + BAND - 1, Figures.of(tries.where(lows == low)))
                for low in np.unique(lows).tolist()
            ],
            compared=compared,
            outliers=outliers[:MOST_OUTLIERS],
        )

    @property
    def findings(self) -> list[str]:
        """In sentences."""
        if not self.failures:
            return [TOO_LITTLE]
        return [
            f"Failures, as the difficulty rises: {self.failures}.",
            f"Times, as the difficulty rises: {self.times or 'too few unaided wins to tell'}.",
        ]

    @property
    def outlier_finding(self) -> str:
        if not self.compared:
            return "No puzzle has been tried often enough to tell whether it is out of line."
        found = "The most out of line:" if self.outliers else "None is out of line."
        return f"Puzzles that have been tried often enough to compare: {self.compared:,}. {found}"


def reports_on(chosen: list[Series], latest: int = LATEST) -> list[Report]:
    return [Report.of(series, tries) for series, tries in first_tries(chosen, latest).items()]
