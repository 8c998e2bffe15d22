"""Where one time falls among everyone's at a daily. It names nobody, and ranks nothing."""

from typing import NamedTuple

import numpy as np
from django.core.cache import caches
from numpy.typing import NDArray

from gallery.play.models import FIRST_UNLISTED_WINS, Attempt
from gallery.progress.pace import PACED, TIMED, time_of

BARS = 12
FEWEST_CHARTED = 4
"""Of other people's times."""
MANY, KEPT_SECONDS = 500, 60
"""So many times are read only once in so long, as a few more would hardly move them."""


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
    players, times = _first_tries(win.subject).T
    times = times[players != win.player_id]
    if not times.size:
        return None
    # The end bars take in the outliers, so that one game left open all night flattens nothing.
    low, high = np.percentile(times, [2, 95]).tolist()
    low, high = min(low, own), max(high, own, low + 1)
    edges = np.geomspace(low, high, BARS + 1)[1:-1]
    places = np.digitize(np.append(times, own), edges)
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


def _first_tries(subject: str) -> NDArray[np.int64]:
    """A row for each, with its player and its milliseconds."""
    cache, key = caches["template_fragments"], f"times/{subject}"
    rows: NDArray[np.int64] | None = cache.get(key)
    if rows is None:
        wins = Attempt.objects.filter(FIRST_UNLISTED_WINS, TIMED, PACED, subject=subject)
        rows = np.array(wins.values_list("player", "milliseconds"), np.int64).reshape(-1, 2)
        if len(rows) >= MANY:
            cache.set(key, rows, KEPT_SECONDS)
    return rows
