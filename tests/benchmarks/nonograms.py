"""Nonograms on which logic stalls: python -m tests.benchmarks.nonograms [audit]

It shows how many are decided, and what giving up costs in CPU time on one thread. With `audit` it
runs the checker over 1,333,064 5x5 certificates instead.
"""

import random
import resource
import sys
from collections import Counter
from statistics import mean, median
from time import process_time

import numpy as np

from solver.core.grid import Size
from solver.core.limits import COMMAND_BUDGET, WEB_BUDGET
from solver.core.profile import GRADE_SHIFT, Grade
from solver.nonogram.checker import check
from solver.nonogram.engine.grading import certify
from solver.nonogram.generate.census import SURVEYOR, puzzle_of
from solver.nonogram.puzzle import Nonogram
from tests.nonograms import FOOTLESS, random_puzzle
from tests.surveys import whole_survey


def timed(function, *arguments):
    """The result, and the milliseconds that it took."""
    start = process_time()
    result = function(*arguments)
    return result, 1000 * (process_time() - start)


def verdicts(size, count, budget, density=0.5):
    dice, times, found = random.Random(1), [], Counter()
    for _ in range(count):
        result, time = timed(certify, random_puzzle(dice, size, density), budget)
        times.append(time)
        found[str(result.verdict)] += 1
    print(
        f"  {size}, {density:.0%} filled: mean {mean(times):.2f} ms, median {median(times):.2f}, "
        f"worst {max(times):.0f}; {dict(found.most_common())}"
    )


def certify_and_check(record):
    result = certify(Nonogram.from_record(record), WEB_BUDGET)
    check(record, result.certificate)
    return result.profile


def hard():
    certify_and_check(FOOTLESS.record())
    print("On the budget of a web request")
    verdicts(Size(25, 25), 20, WEB_BUDGET, 0.35)
    for side, density in ((40, 0.35), (100, 0.02), (100, 0.2), (100, 0.5)):
        verdicts(Size(side, side), 2, WEB_BUDGET, density)
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print("On the budget of a command")
    verdicts(Size(100, 100), 1, COMMAND_BUDGET, 0.3)
    grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    print(f"  The peak of memory grew by {grown >> (20 if sys.platform == 'darwin' else 10)} MB")


def audit():
    """Certify and check every evil 5x5 and a million others, and compare with the survey."""
    size = Size(5, 5)
    every = whole_survey(SURVEYOR, size)
    keys, codes = every.keys, every.codes
    is_evil = codes >> GRADE_SHIFT == Grade.EVIL
    others = np.random.default_rng(1).choice(np.flatnonzero(~is_evil), 1_000_000, replace=False)
    for name, places in (("evil", np.flatnonzero(is_evil)), ("other", others)):
        for key, code in zip(keys[places].tolist(), codes[places].tolist(), strict=True):
            assert certify_and_check(puzzle_of(size, key).record()).code == code, key
        print(f"The checker accepts {len(places):,} {name} certificates")


if __name__ == "__main__":
    {"": hard, "audit": audit}["".join(sys.argv[1:])]()
