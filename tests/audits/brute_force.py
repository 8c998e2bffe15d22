"""Holds a Minesweeper census against `brute_force.c`, puzzle by puzzle. It needs a C compiler.

    python -m tests.audits.brute_force 6x5
    python -m tests.audits.brute_force 6x6 --parts 256

It reads the census from the data folder, where it builds one that is missing. A part is a run of
65,536 layouts, drawn at random. Both sides must list the same layouts and starts, and agree on the
depth of each and on whether it needs the counter.
"""

import argparse
import os
import random
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import django
import numpy as np
from tqdm import tqdm

from puzzles.index.files import CensusFiles
from puzzles.index.populations import field_of
from solver.core.grid import Size
from solver.minesweeper.game import MINESWEEPER, NEEDS_COUNTER
from solver.minesweeper.generate.keys import layouts_and_starts
from solver.runtime.runners import cores, on_threads

PART_BITS, RUN_BITS = 16, 22
READ_AT_ONCE = 1 << 16


def by_brute_force(size, parts=None, jobs=1):
    """A row for each puzzle, as the C program writes it."""
    if parts is None:
        length = 1 << min(size.area, RUN_BITS)
        runs = [(first, first + length, "mirrored") for first in range(0, 1 << size.area, length)]
    else:
        runs = [(part << PART_BITS, part + 1 << PART_BITS) for part in parts]
    with TemporaryDirectory() as folder, on_threads(jobs) as runner:
        program, source = Path(folder, "brute_force"), Path(__file__).with_suffix(".c")
        subprocess.run(["cc", "-O2", "-march=native", "-o", program, source], check=True)
        written = b"".join(tqdm(runner(partial(_run, program, size), runs), total=len(runs)))
    return np.frombuffer(written, np.int64).reshape(-1, 4)


def _run(program, size, arguments):
    return subprocess.check_output([program, *map(str, (*size, *arguments))])


def by_census(size, parts=None):
    """The same rows, from the series as the site reads it."""
    (order, index), rows = CensusFiles(MINESWEEPER, size).open(), []
    wanted = np.full(max(1, 1 << size.area >> PART_BITS), parts is None)
    wanted[parts or []] = True
    for first in range(0, len(index), READ_AT_ONCE):
        places = np.arange(first, min(first + READ_AT_ONCE, len(index)))
        layouts, starts = layouts_and_starts(size, order.keys_at(places))
        kept = wanted[layouts >> PART_BITS]
        codes = index.codes[index.group_of[places[kept]]]
        figures = field_of(codes, "effort"), field_of(codes, "traits") & NEEDS_COUNTER != 0
        rows.append(np.column_stack([layouts[kept], starts[kept], *figures]))
    return np.concatenate(rows)


def agree(one, other):
    one, other = (rows[np.argsort(rows[:, 0] << 6 | rows[:, 1])] for rows in (one, other))
    return np.array_equal(one, other)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("size", type=Size.parse)
    parser.add_argument("--parts", type=int, help="how many to draw (default: every layout)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=cores())
    options = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gallery.settings")
    django.setup()
    size, parts = options.size, None
    if options.parts:
        parts = random.Random(options.seed).sample(range(1 << size.area - PART_BITS), options.parts)
    found, listed = by_brute_force(size, parts, options.jobs), by_census(size, parts)
    for name, rows in (("Brute force", found), ("The census", listed)):
        print(f"{name}: {len(rows):,} puzzles, by depth {np.bincount(rows[:, 2])[1:].tolist()}")
    if not agree(found, listed):
        sys.exit("They differ.")
    print("They agree on every puzzle.")


if __name__ == "__main__":
    main()
