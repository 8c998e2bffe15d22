"""Nonogram speeds, in CPU time on one thread. Run as `python -m tests.benchmarks.nonograms`.

With the argument `audit` it runs the checker over 1,333,064 5x5 certificates instead. With `hard`
it takes grids on which logic stalls, and shows how many are decided and what giving up costs.
"""

import random
import resource
import sys
from collections import Counter
from itertools import chain
from statistics import mean, median, quantiles
from time import process_time

import numpy as np

from solver.core.grid import Size
from solver.core.limits import COMMAND_BUDGET, WEB_BUDGET
from solver.core.profile import GRADE_SHIFT, Grade
from solver.generation.recipe import Recipe, Shape
from solver.nonogram import rules
from solver.nonogram.checker import check
from solver.nonogram.engine.grading import certify, solution
from solver.nonogram.explain.hints import hint
from solver.nonogram.generate.census import puzzle_of, survey
from solver.nonogram.generate.generator import generate
from solver.nonogram.puzzle import Nonogram
from tests.nonograms import FOOTLESS, random_puzzle

SIZES = [Size(side, side) for side in (10, 15, 20)]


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


def hint_times(puzzle):
    view = rules.start(puzzle)
    while (run := timed(hint, puzzle, view, WEB_BUDGET))[0]:
        yield run[1]
        for move in run[0].moves:
            view = rules.apply(puzzle, view, move)


def generation(size):
    puzzles, time, seed = [], 0, 0
    while len(puzzles) < 2000:
        shard, spent = timed(generate, Recipe(Shape(size)), seed)
        puzzles, time, seed = puzzles + shard.puzzles, time + spent, seed + 1
    checking = mean(timed(certify_and_check, puzzle.record)[1] for puzzle in puzzles)
    nonograms = [Nonogram.from_record(puzzle.record) for puzzle in puzzles]
    solving = mean(timed(solution, nonogram)[1] for nonogram in nonograms)
    hinting = quantiles(chain.from_iterable(map(hint_times, nonograms[:40])), n=20)[-1]
    print(
        f"  {size}: {time / len(puzzles):.2f} ms a puzzle, {checking:.2f} to certify and check, "
        f"{solving:.2f} for its picture, {hinting:.2f} for a hint at p95"
    )
    for grade in Grade:
        share = mean(puzzle.profile.grade is grade for puzzle in puzzles)
        shard, spent = timed(generate, Recipe(Shape(size), grade), seed)
        print(f"    {grade.slug}: {share:.0%}; {spent / len(shard.puzzles):.2f} ms when asked for")


def warm_up():
    survey(Size(3, 3), 1, float)
    for puzzle in generate(Recipe(Shape(SIZES[0]), Grade.EVIL), 0).puzzles:
        certify_and_check(puzzle.record)
    certify(Nonogram(((1,), (1,)), ((1,), (1,))), WEB_BUDGET)


def main():
    print(f"Compiling or loading the kernels: {timed(warm_up)[1] / 1000:.1f} s")
    print("Time to a verdict on random grids")
    for size in SIZES:
        verdicts(size, 1000, COMMAND_BUDGET)
    print("Generation")
    for size in SIZES:
        generation(size)
    found, time = timed(survey, Size(5, 5), 1, float)
    print(f"The 5x5 survey: {len(found.keys):,} puzzles in {time / 1000:.1f} s")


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
    keys, codes = survey(size, 1, float)
    is_evil = codes >> GRADE_SHIFT == Grade.EVIL
    others = np.random.default_rng(1).choice(np.flatnonzero(~is_evil), 1_000_000, replace=False)
    for name, places in (("evil", np.flatnonzero(is_evil)), ("other", others)):
        for key, code in zip(keys[places].tolist(), codes[places].tolist(), strict=True):
            assert certify_and_check(puzzle_of(size, key).record()).code == code, key
        print(f"The checker accepts {len(places):,} {name} certificates")


if __name__ == "__main__":
    {"": main, "audit": audit, "hard": hard}["".join(sys.argv[1:])]()
