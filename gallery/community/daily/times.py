"""Where one time falls among everyone's at a daily. It names nobody, and ranks nothing."""

from typing import NamedTuple

import numpy as np

from gallery.play.models import FIRST_UNLISTED_WINS, Attempt
from gallery.progress.pace import TIMED, time_of

BARS = 12
FEWEST_CHARTED = 4
"""Of other people's times."""


class Spread(NamedTuple):
    others: int
    slower: int
    median: int
    bars: list[tuple[int, bool]]
    """Each bar's height in per cent, and whether the visitor's time is in it."""
    fastest: int
    slowest: int
    """At the two ends of the chart."""

    @property
    def percent_slower(self) -> int:
        return 100 * self.slower // self.others


def spread_around(win: Attempt) -> Spread | None:
    """Other players' unaided first tries. Nothing if there are none, or if the win has no time."""
    if not (own := time_of(win)):
        return None
    wins = Attempt.objects.filter(FIRST_UNLISTED_WINS, TIMED, subject=win.subject)
    times = np.array(wins.exclude(player=win.player_id).values_list("milliseconds", flat=True))
    if not times.size:
        return None
    # The end bars take in the outliers, so that one game left open all night flattens nothing.
    low, high = np.percentile(times, [2, 95]).tolist()
    low, high = min(low, own), max(high, own, low + 1)
    edges = np.geomspace(low, high, BARS + 1)[1:-1]
    places = np.digitize([*times, own], edges)
    counts = np.bincount(places, minlength=BARS)
    heights = np.ceil(100 * counts / counts.max()).astype(int).tolist()
    bars = [(height, bool(bar == places[-1])) for bar, height in enumerate(heights)]
    return Spread(
        times.size,
        int((times > own).sum()),
        int(np.median(times)),
        bars if times.size >= FEWEST_CHARTED else [],
        int(low),
        int(high),
    )
