"""The memory of `generate --output` by its count. Run as `python -m tests.benchmarks.streaming`."""

import os
from tempfile import TemporaryDirectory

from tests.benchmarks.costs import cost_of

COMMAND = f"manage.py generate minesweeper 9x9 --mines 10 --seed 1 --jobs 1 --output {os.devnull}"


def main():
    with TemporaryDirectory() as data:
        cost_of(*COMMAND.split(), "--count", 1, FOOTHOLD_DATA=data)
        for count in (10_000, 100_000, 1_000_000):
            cost = cost_of(*COMMAND.split(), "--count", count, FOOTHOLD_DATA=data)
            print(f"{count:>10,} records {cost}", flush=True)


if __name__ == "__main__":
    main()
