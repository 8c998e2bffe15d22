"""Has the checker replay the certificates of puzzles drawn at random from a Minesweeper census.

    python -m tests.audits.certificates 6x6 1000000

It does only that, and so is several times quicker than `foothold verify`. A certificate that the
checker rejects ends it with a traceback.
"""

import argparse
import os
from functools import partial

import django
import numpy as np
from tqdm import tqdm

from puzzles.index.files import CensusFiles
from solver.core.certification import Verdict
from solver.core.grid import Size
from solver.core.limits import COMMAND_BUDGET
from solver.minesweeper.game import MINESWEEPER
from solver.runtime.runners import cores, on_cores

AT_ONCE = 1000


def replay(size, keys):
    """How many steps the checker has accepted."""
    steps = 0
    for puzzle in map(partial(MINESWEEPER.surveyor.puzzle_of, size), keys):
        result = MINESWEEPER.engine.certify(puzzle, COMMAND_BUDGET)
        assert result.verdict == Verdict.NO_GUESS, puzzle
        MINESWEEPER.engine.check(puzzle.record(), result.certificate, COMMAND_BUDGET)
        steps += len(result.certificate)
    return steps


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("size", type=Size.parse)
    parser.add_argument("count", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=cores())
    options = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gallery.settings")
    django.setup()
    order, index = CensusFiles(MINESWEEPER, options.size).open()
    places = np.random.default_rng(options.seed).choice(len(index), options.count, replace=False)
    batches = np.split(order.keys_at(places), range(AT_ONCE, len(places), AT_ONCE))
    with on_cores(options.jobs) as runner:
        steps = sum(tqdm(runner(partial(replay, options.size), batches), total=len(batches)))
    print(f"The checker accepted {len(places):,} certificates, of {steps:,} steps in all.")


if __name__ == "__main__":
    main()
