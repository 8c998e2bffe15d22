"""Our time to a nonogram's verdict beside that of Jan Wolter's pbnsolve, on the same puzzles.

Run as `python -m tests.benchmarks.pbnsolve PATH`, with the path of a pbnsolve that you built.

Both check uniqueness, and must agree. pbnsolve's time is the CPU time that it reports, which
leaves out starting, parsing and printing. Ours runs from parsed clues to the verdict. They take
turns, and each puzzle counts at its best of several passes.
"""

import random
import re
import subprocess
import sys
from time import process_time

import numpy as np

from solver.core.certification import Verdict
from solver.core.grid import Size
from solver.core.limits import COMMAND_BUDGET
from solver.core.profile import Grade
from solver.nonogram.engine.grading import certify
from tests.nonograms import random_puzzle

SIDES, PUZZLES, PASSES = (10, 15, 20), 500, 3
RUNNERS = ("pbnsolve", "with no cache", "ours, graded", "and certified")
SETTINGS = ((), ("-aLEGP",))
"""As it comes, and without its cache of lines, which costs more than it saves on these grids."""


def by_pbnsolve(program, settings, puzzle):
    """Whether it finds the puzzle ambiguous, and its seconds."""
    clues = (" ".join(map(str, clue or (0,))) for clue in puzzle.row_clues + puzzle.column_clues)
    text = "\n".join([f"{puzzle.size.width} {puzzle.size.height}", *clues, ""])
    command = [program, "-u", "-b", "-t", "-fnin", *settings]
    report = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    answer = re.search(r"\b(unique|multiple)\b", report)[1]
    return answer == "multiple", float(re.search(r"Processing Time: ([0-9.]+)", report)[1])


def by_us(puzzle, steps):
    start = process_time()
    verdict = certify(puzzle, COMMAND_BUDGET, steps=steps).verdict
    seconds = process_time() - start
    assert verdict not in (Verdict.UNDECIDED, Verdict.NO_SOLUTION), puzzle
    return verdict is Verdict.AMBIGUOUS, seconds


def is_solved_by_lines(puzzle):
    profile = certify(puzzle, COMMAND_BUDGET).profile
    return profile is not None and profile.grade is not Grade.EVIL


def milliseconds(program, puzzles):
    """The time of each runner on each puzzle, in one pass."""
    theirs = [[by_pbnsolve(program, each, puzzle) for puzzle in puzzles] for each in SETTINGS]
    ours = [[by_us(puzzle, steps) for puzzle in puzzles] for steps in (False, True)]
    results = np.array(theirs + ours)
    assert (results[:, :, 0] == results[0, :, 0]).all(), "the verdicts differ"
    return 1000 * results[:, :, 1]


def main(program):
    print(f"{'Milliseconds':42}", *(f"{runner:>16}" for runner in RUNNERS))
    for side in SIDES:
        dice, size = random.Random(1), Size(side, side)
        puzzles = [random_puzzle(dice, size, 0.5) for _ in range(PUZZLES)]
        by_lines = np.array([is_solved_by_lines(puzzle) for puzzle in puzzles])
        times = np.min([milliseconds(program, puzzles) for _ in range(PASSES)], axis=0)
        for name, figures in {
            f"mean of {PUZZLES} half-filled grids": times.mean(axis=1),
            "median": np.median(times, axis=1),
            f"mean of the {by_lines.sum()} that lines solve": times[:, by_lines].mean(axis=1),
            "mean of the others": times[:, ~by_lines].mean(axis=1),
        }.items():
            print(f"{size} {name:36}", *(f"{figure:16.3f}" for figure in figures))


if __name__ == "__main__":
    main(*sys.argv[1:])
