"""Speed and memory of `export_puzzles`: python -m tests.benchmarks.export

It runs the command over both 5x5 censuses, in the data folder that FOOTHOLD_DATA names. Each
figure is a whole process's, start-up included.
"""

import os
import subprocess
import sys
from pathlib import Path

MANAGE = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]
TARGET = 100_000
MOST_GROWTH = 1.5
RUNS = [
    ("minesweeper/5x5", 386_329, []),
    ("minesweeper/5x5", 386_329, ["--format", "csv"]),
    ("minesweeper/5x5", 2_000, ["--certificates"]),
    ("nonogram/5x5", 2_000_000, []),
    ("nonogram/5x5", 2_000_000, ["--format", "csv"]),
    ("nonogram/5x5", 2_000_000, ["--gzip"]),
    ("nonogram/5x5", 2_000_000, ["--sort", "hardest"]),
    ("nonogram/5x5", 2_000, ["--certificates"]),
]


def measure(series, count, options):
    """Records a second of CPU time, and peak resident megabytes, mapped census files included."""
    command = [*MANAGE, "export_puzzles", series, "--limit", str(count), *options]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed")
    rate, megabytes = count / (usage.ru_utime + usage.ru_stime), usage.ru_maxrss / 1024
    print(f"{series:<16}{count:>11,}  {' '.join(options):<16}{rate:>11,.0f}/s{megabytes:>6.0f} MB")
    return rate, megabytes


def main():
    rates = [(measure(*run)[0], run[2]) for run in RUNS]
    slowest = min(rate for rate, options in rates if "--certificates" not in options)
    _, few = measure("nonogram/5x5", 500_000, [])
    _, many = measure("nonogram/5x5", 10_000_000, [])
    print(f"slowest without certificates: {slowest:,.0f}/s (target {TARGET:,})")
    print(f"memory for 20 times the records: {many / few:.2f} times (at most {MOST_GROWTH})")
    return slowest < TARGET or many / few > MOST_GROWTH


if __name__ == "__main__":
    sys.exit(main())
