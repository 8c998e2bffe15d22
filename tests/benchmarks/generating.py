"""The whole command `generate --output` beside other makers of no-guess Minesweeper boards.

Every rate is in boards a second of CPU time, on one core. Ours leaves out the command's start,
which is what it costs to ask for one board of 3x3.
"""

import os
import shutil
import subprocess
from contextlib import suppress
from functools import partial
from resource import RUSAGE_CHILDREN, RUSAGE_SELF, getrusage
from statistics import median
from tempfile import TemporaryDirectory

from solver.generation.recipe import Shape
from tests.benchmarks.costs import cost_of
from tests.benchmarks.table import race, unmatched

MINES = shutil.which("sgt-mines", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
ms_toollib = None
with suppress(ImportError):
    import ms_toollib

TATHAM = "Tatham's Mines"
# For each series: our boards a turn, its quickest peer, that one's boards, the must and the goal.
RACES = {
    "9x9-10": (200_000, "laymine_solvable", 5_000, 3, 10),
    "16x16-40": (50_000, "laymine_solvable", 800, 10, 10),
    "9x9-33": (20_000, "laymine_solvable_adjust", 600, 6, 10),
    "30x16-99": (20_000, TATHAM, 150, 20, 50),
}
TURNS = 3


def our_seconds(series, count, seed):
    size, mines = Shape.parse(series)
    order = f"generate minesweeper {size} --mines {mines} --count {count} --seed {seed} --jobs 1"
    with TemporaryDirectory() as folder:
        return cost_of("manage.py", *order.split(), "--output", f"{folder}/boards.jsonl").cpu


def cpu_seconds():
    usages = (getrusage(RUSAGE_SELF), getrusage(RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def peer_rate(peer, series, boards):
    ((width, height), mines), began = Shape.parse(series), cpu_seconds()
    if peer == TATHAM:
        command = [MINES, "--generate", str(boards), f"{width}x{height}n{mines}"]
        made = len(subprocess.run(command, capture_output=True, check=True).stdout.splitlines())
    else:
        lay = partial(getattr(ms_toollib, peer), height, width, mines, height // 2, width // 2)
        made = sum(lay()[1] for _ in range(boards))
    return made / (cpu_seconds() - began)


def rows(options):
    # The quickest start is taken off, which can only lower our rates.
    start = min(our_seconds("3x3-1", 1, seed) for seed in range(TURNS))
    for series, (count, peer, boards, must, goal) in RACES.items():
        is_here, ours, theirs = MINES if peer == TATHAM else ms_toollib, [], []
        for seed in range(TURNS):
            ours.append(count / (our_seconds(series, count, seed) - start))
            if is_here:
                theirs.append(peer_rate(peer, series, boards))
        work, rate = f"`generate --output`, {count:,} of {series}", f"{median(ours):,.0f} a second"
        name, package = (peer, "sgt-puzzles") if peer == TATHAM else ("ms-toollib", "ms-toollib")
        if is_here:
            beside = f"{name}: {median(theirs):,.0f}"
            yield race(work, rate, beside, median(ours) / median(theirs), must, goal)
        else:
            yield unmatched(work, rate, f"install {package}")
