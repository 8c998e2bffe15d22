"""The rows of the table that `tests.benchmarks.speed` prints."""

from typing import NamedTuple

HEADING = (
    "| Work | Foothold | Beside it | Ratio | Must | Goal | Reached |\n|---|--:|---|--:|--:|--:|---|"
)


class Row(NamedTuple):
    work: str
    ours: str
    peer: str = ""
    ratio: str = ""
    must: str = ""
    goal: str = ""
    reached: str = ""

    def __str__(self):
        return f"| {' | '.join(self)} |"


SHORT = "neither"


def reached(must, goal):
    """The last cell of a row, from whether it meets each of its targets."""
    return "goal" if must and goal else "must" if must else SHORT


def race(work, ours, peer, ratio, must, goal):
    """The row of work that we do `ratio` times as quickly as a peer."""
    ratios = f"{ratio:.{1 if ratio >= 3 else 2}f}x", f"{must}x", f"{goal}x"
    return Row(work, ours, peer, *ratios, reached(ratio >= must, ratio >= goal))


def unmatched(work, ours, missing):
    """The row of work that could not be compared, with what is missing."""
    return Row(work, ours, f"MISSING: {missing}", reached="not compared")
