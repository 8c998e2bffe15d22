"""Speed and memory of `export_puzzles`: python -m tests.benchmarks.export [plain|proofs|samples]

It runs the command over both 5x5 censuses, in the data folder that FOOTHOLD_DATA names. Each
figure is a whole process's, start-up included.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from solver.runtime.runners import cores

MANAGE = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]
TARGET = 100_000
MOST_GROWTH = 1.5
LEAST_GAIN = 1.3
PLAIN = [
    ("minesweeper/5x5", 386_329, ""),
    ("minesweeper/5x5", 386_329, "--format csv"),
    ("nonogram/5x5", 2_000_000, "--format csv"),
    ("nonogram/5x5", 2_000_000, "--gzip"),
    ("nonogram/5x5", 2_000_000, "--sort hardest"),
]


class Cost(NamedTuple):
    cpu: float
    seconds: float
    megabytes: float
    """At the peak, mapped census files included."""


def measure(series, count, options):
    command = [*MANAGE, "export_puzzles", series, "--limit", str(count), *options.split()]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed")
    cost = Cost(
        usage.ru_utime + usage.ru_stime, time.perf_counter() - start, usage.ru_maxrss / 1024
    )
    print(
        f"{series:<16}{count:>10,} {options:<46}{cost.cpu:>6.1f} s of CPU{cost.seconds:>6.1f} s"
        f"{count / cost.seconds:>9,.0f}/s{cost.megabytes:>5.0f} MB",
        flush=True,
    )
    return cost


def is_flat(few, many):
    growth = many.megabytes / few.megabytes
    print(f"memory grows {growth:.2f} times (at most {MOST_GROWTH})")
    return growth <= MOST_GROWTH


def plain():
    slowest = min(run[1] / measure(*run).cpu for run in PLAIN)
    print(f"slowest: {slowest:,.0f} a second of CPU time (target {TARGET:,})")
    lines = is_flat(*(measure("nonogram/5x5", count, "") for count in (500_000, 10_000_000)))
    parquet = is_flat(
        *(measure("nonogram/5x5", count, "--format parquet") for count in (250_000, 2_500_000))
    )
    return slowest >= TARGET and lines and parquet


def proofs():
    gains = []
    for run in [
        ("minesweeper/5x5", 60_000, "--certificates"),
        ("nonogram/5x5", 30_000, "--certificates"),
        ("minesweeper/5x5", 10_000, "--steps"),
    ]:
        one, every = (measure(*run[:2], f"{run[2]} --jobs {jobs}") for jobs in (1, cores()))
        gains.append(one.seconds / every.seconds)
    print(f"{cores()} cores are {min(gains):.2f} to {max(gains):.2f} times as quick as one")
    return cores() == 1 or min(gains) >= LEAST_GAIN


def samples():
    """From the 2 million nonograms that fill nine cells, and from all 25 million.

    The limit cannot be shared evenly, so every puzzle is read.
    """
    options = "--split test --distinct --balanced"
    return is_flat(*(measure("nonogram/5x5", 1001, options + more) for more in (" --filled 9", "")))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (plain, proofs, samples)}
    met = [parts[name]() for name in sys.argv[1:] or parts]
    sys.exit(not all(met))
