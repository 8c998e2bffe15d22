"""A line over a player's results, as the paths and labels of me/_chart.html."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import NamedTuple

SIDE = 1000
"""The picture is a square that the page stretches, so its labels are text beside it."""
MARGIN = 40


class Point(NamedTuple):
    at: datetime
    value: float
    low: float
    high: float
    """With `low`, the band around the line."""


class Chart(NamedTuple):
    line: str
    band: str
    top: str
    bottom: str
    since: datetime
    until: datetime
    first: str
    last: str


def chart_of(points: Sequence[Point], label: Callable[[int], str]) -> Chart:
    """Points lie evenly from left to right, so a month away leaves no gap. It needs two."""
    bottom, top = min(point.low for point in points), max(point.high for point in points)
    scale = (SIDE - 2 * MARGIN) / (top - bottom or 1)
    step = SIDE / (len(points) - 1)

    def along(values: Sequence[float]) -> list[str]:
        heights = (SIDE / 2 - (value - (top + bottom) / 2) * scale for value in values)
        return [f"{place * step:.0f} {height:.0f}" for place, height in enumerate(heights)]

    moments, values, lows, highs = zip(*points, strict=True)
    outline = [] if lows == highs else [*along(highs), *reversed(along(lows))]
    return Chart(
        "M" + "L".join(along(values)),
        f"M{'L'.join(outline)}z" if outline else "",
        *(label(round(top)), label(round(bottom))),
        *(moments[0], moments[-1]),
        *(label(round(values[0])), label(round(values[-1]))),
    )
