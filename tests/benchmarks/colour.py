"""Our time to a colour nonogram's verdict and grade beside that of pbnsolve, on the same puzzles.

Run as `python -m tests.benchmarks.colour PBNSOLVE FILE...`, with a pbnsolve that you built with
libxml2. It times the files' colour puzzles, and then every tenth default picture.

The method is that of `tests.benchmarks.pbnsolve`.
"""

import re
import subprocess
import sys
from pathlib import Path
from time import process_time

import numpy as np

from puzzles.formats import Credit, Found, read_puzzles, webpbn
from puzzles.pictures.emoji import chosen_emoji
from solver.colour_nonogram.engine.grading import certify
from solver.colour_nonogram.puzzle import SLUG, ColourNonogram
from solver.core.limits import COMMAND_BUDGET
from tests.benchmarks.pbnsolve import PASSES, RUNNERS, SETTINGS


def by_pbnsolve(program, settings, puzzle):
    command, text = (
        [program, "-u", "-b", "-t", "-fxml", *settings],
        webpbn.write(puzzle.record(), "", Credit()),
    )
    report = subprocess.run(command, input=text, capture_output=True, check=True).stdout.decode()
    assert "unique" in report, report
    return float(re.search(r"Processing Time: ([0-9.]+)", report)[1])


def by_us(puzzle):
    start = process_time()
    profile = certify(puzzle, COMMAND_BUDGET, steps=False).profile
    seconds = process_time() - start
    assert profile
    return seconds


def compare(program, name, puzzles):
    def one_pass():
        theirs = [[by_pbnsolve(program, each, puzzle) for puzzle in puzzles] for each in SETTINGS]
        return [*theirs, [by_us(puzzle) for puzzle in puzzles]]

    *theirs, ours = 1000 * np.min([one_pass() for _ in range(PASSES)], axis=0)
    print(f"{len(puzzles)} {name}: ours {ours.mean():.3f} ms")
    for runner, times in zip(RUNNERS, theirs, strict=False):
        ratios = f"{times.sum() / ours.sum():.2f}x in all, {np.median(times / ours):.2f}x median"
        print(f"  {runner:14} {times.mean():.3f} ms, {ratios}")


def puzzles_in(name):
    with Path(name).open("rb") as file:
        found = [each.record for each in read_puzzles(file, name) if isinstance(each, Found)]
    return [ColourNonogram.from_record(record) for record in found if record["kind"] == SLUG]


def main(program, *names):
    compare(program, "from files", [puzzle for name in names for puzzle in puzzles_in(name)])
    compare(program, "pictures", [emoji.puzzle() for emoji in chosen_emoji()[::10]])


if __name__ == "__main__":
    main(*sys.argv[1:])
