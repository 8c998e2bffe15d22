"""The solve rate and the median time of some first tries."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from gallery.editing.calibration.tries import Tries
from gallery.site.templatetags.words import clock

LEAST_SHOWN = 5
"""With fewer tries than this, a rate or a median is not given."""


@dataclass(frozen=True)
class Figures:
    tries: int
    solve_rate: float | None
    median_milliseconds: int | None

    @classmethod
    def of(cls, tries: Tries) -> Self:
        count, times = len(tries.solved), tries.milliseconds[tries.milliseconds > 0]
        return cls(
            count,
            float(tries.solved.mean()) if count >= LEAST_SHOWN else None,
            int(np.median(times)) if len(times) >= LEAST_SHOWN else None,
        )

    @property
    def rate(self) -> str:
        return "too few" if self.solve_rate is None else f"{self.solve_rate:.0%}"

    @property
    def time(self) -> str:
        return "too few" if self.median_milliseconds is None else clock(self.median_milliseconds)
