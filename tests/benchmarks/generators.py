"""Minesweeper's generator beside its peers: python -m tests.benchmarks.generators

The peers are ms-toollib, from PyPI, and Simon Tatham's Mines, from Debian's sgt-puzzles. One that
is not installed is left out. Every rate is in boards per CPU-second, on one thread.
"""

import os
import shutil
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from itertools import count
from resource import RUSAGE_CHILDREN, RUSAGE_SELF, getrusage
from statistics import median

import numpy as np

from solver.core.limits import COMMAND_BUDGET, WEB_BUDGET
from solver.generation.recipe import Recipe, Shape
from solver.minesweeper.checker import check
from solver.minesweeper.engine.grading import certify
from solver.minesweeper.generate.generator import generate, generate_from
from solver.minesweeper.puzzle import Minefield

MINES = shutil.which("sgt-mines", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
ms_toollib = None
with suppress(ImportError):
    import ms_toollib

# For each series: its fastest peer, the boards of one turn, and the ratio that we must reach.
RACES = {
    "9x9-10": ("laymine_solvable", 2_000, 1),
    "16x16-40": ("laymine_solvable", 400, 2),
    "30x16-99": ("sgt-mines", 100, 3),
    "30x20-130": ("sgt-mines", 60, 3),
    "9x9-33": ("laymine_solvable_adjust", 300, 1),
}
TURNS = 5
DENSITY_SHAPES = ["9x9-10", "9x9-24", "9x9-33", "30x16-170"]
DENSITY_BOARDS = 10_000
SEEDS = count()


def cpu_seconds():
    usages = (getrusage(RUSAGE_SELF), getrusage(RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def timed(function, *args):
    began = cpu_seconds()
    result = function(*args)
    return result, cpu_seconds() - began


def our_grades(recipe, shards):
    puzzles = (puzzle for _ in range(shards) for puzzle in generate(recipe, next(SEEDS)).puzzles)
    return Counter(made.profile.grade for made in puzzles)


def our_rate(recipe, shards=5):
    grades, seconds = timed(our_grades, recipe, shards)
    return grades.total() / seconds


def peer_boards(peer, shape, boards):
    (width, height), mines = shape
    if peer == "sgt-mines":
        command = [MINES, "--generate", str(boards), f"{width}x{height}n{mines}"]
        return len(subprocess.run(command, capture_output=True, check=True).stdout.splitlines())
    lay = getattr(ms_toollib, peer)
    return sum(lay(height, width, mines, height // 2, width // 2)[1] for _ in range(boards))


def race():
    """Takes turns with each peer, so that both meet the same load. Says whether we kept up."""
    print(f"{'series':10} {'peer':24} {'its rate':>8} {'ours':>8} {'ratio':>6} {'must':>5}")
    kept_up = True
    for series, (peer, boards, must) in RACES.items():
        shape = Shape.parse(series)
        if not (MINES if peer == "sgt-mines" else ms_toollib):
            print(f"{series:10} {peer:24} {'absent':>8} {our_rate(Recipe(shape)):8.0f}")
            continue
        theirs, ours = [], []
        for _ in range(TURNS):
            made, seconds = timed(peer_boards, peer, shape, boards)
            theirs.append(made / seconds)
            ours.append(our_rate(Recipe(shape)))
        ratio = median(ours) / median(theirs)
        kept_up &= ratio >= must
        rates = f"{median(theirs):8.0f} {median(ours):8.0f}"
        print(f"{series:10} {peer:24} {rates} {ratio:5.1f}x {must:4}x")
    return kept_up


def density(series):
    recipe, records = Recipe(Shape.parse(series)), []
    for seed in count():
        records += (made.record for made in generate(recipe, seed).puzzles)
        if len(records) >= DENSITY_BOARDS:
            break
    mined = np.array([[list(row) for row in record["rows"]] for record in records]) == "*"
    print(f"\n{series}, {records[0]['method']}: % with a mine, around {mined.mean():.0%}")
    for row in mined.mean(axis=0):
        print(*(f"{100 * share:2.0f}" for share in row))


def prove(record):
    check(record, certify(Minefield.from_record(record), COMMAND_BUDGET).certificate)


def latencies():
    expert = Shape.parse("30x16-99")
    records = [made.record for made in generate(Recipe(expert), 0).puzzles]
    for record in records:
        prove(record)
    proofs = [timed(prove, record)[1] for record in records]
    firsts = [timed(generate_from, *expert, (0, 0), seed, WEB_BUDGET)[1] for seed in range(200)]
    print(f"\nExpert, certify and check: {1000 * np.mean(proofs):.1f} ms on average")
    print(f"Expert, from a first click in the corner: {1000 * max(firsts):.1f} ms at worst")


def main():
    for series in RACES:
        generate(Recipe(Shape.parse(series)), 0)
    kept_up = race()
    latencies()
    for series in DENSITY_SHAPES:
        density(series)
    return 0 if kept_up else 1


if __name__ == "__main__":
    sys.exit(main())
