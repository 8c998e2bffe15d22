"""What the difficulty promises, on a stocked site: python -m tests.benchmarks.difficulty [FILE...]

It also grades the puzzles of any files. It exits with 1 if a promise is broken.
"""

import sys
from collections import Counter
from random import Random

import numpy as np

from tests.benchmarks import site  # noqa: F401  # isort: skip

from puzzles.catalogue import Shelf
from puzzles.index.filters import Filters
from puzzles.models import Series
from solver import certify
from solver.core.profile import GRADES
from tests.commands import run
from tests.motions import copies_of

MOST_SHARE = 1 / 5
TURNED = 100


def median(counts):
    values, below = list(counts), np.cumsum(list(counts.values()))
    return values[np.searchsorted(below, below[-1] / 2)]


def changes_when_turned(entry):
    stored = entry.difficulty, [tag.slug for tag in entry.patterns]
    copies = map(certify, copies_of(entry.puzzle.record()))
    return any((copy["difficulty"], copy.get("patterns", [])) != stored for copy in copies)


def keeps_its_promises(series):
    shelf = Shelf(series)
    counts = Filters().spread(shelf.index, "difficulty")
    graded = [Filters(grades=(each,)).spread(shelf.index, "difficulty") for each in GRADES.values()]
    share, medians = max(counts.values()) / series.count, [median(each) for each in graded if each]
    numbers = Random(1).sample(range(1, series.count + 1), min(TURNED, series.count))
    changed = sum(map(changes_when_turned, shelf.entries(numbers)))
    print(
        f"{series.slug:22} {min(counts)} to {max(counts)}, commonest {share:.1%}, "
        f"medians {medians} of {[sum(each.values()) for each in graded]}, "
        f"{changed} of {len(numbers)} change when turned"
    )
    return share <= MOST_SHARE and medians == sorted(set(medians)) and not changed


def main():
    kept = [keeps_its_promises(series) for series in Series.objects.in_order()]
    for name in sys.argv[1:]:
        graded = [each for each in run("certify", name).records if "grade" in each]
        grades = dict(Counter(each["grade"] for each in graded))
        print(name, grades, sorted(each["difficulty"] for each in graded))
    return not all(kept)


if __name__ == "__main__":
    sys.exit(main())
