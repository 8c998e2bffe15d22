"""Our time to a nonogram's verdict and grade beside that of Jan Wolter's pbnsolve to its verdict.

Both check uniqueness, and must agree. pbnsolve's time is the CPU time that it reports, which
leaves out starting, parsing and printing. Ours runs from parsed clues. Each puzzle counts at its
best of several passes, and pbnsolve at the quicker of its two settings.
"""

import re
import subprocess
from itertools import islice
from pathlib import Path
from random import Random
from time import process_time

import numpy as np

from puzzles.formats import Credit, Found, read_puzzles, webpbn
from puzzles.pictures.emoji import chosen_emoji
from solver.colour_nonogram.game import COLOUR_NONOGRAM
from solver.core.certification import Verdict
from solver.core.grid import Size
from solver.core.limits import COMMAND_BUDGET
from solver.core.profile import Grade
from solver.nonogram.game import NONOGRAM
from tests.benchmarks.table import race, unmatched
from tests.nonograms import random_puzzle

SIDES, PUZZLES, PASSES = (10, 15, 20), 60, 5
SETTINGS = ((), ("-aLEGP",))
"""As it comes, and without its cache of lines, which on small grids costs more than it saves."""
MUST, GOAL = 1, 2


def by_pbnsolve(program, settings, puzzle):
    """Whether it finds the puzzle ambiguous, and its seconds."""
    command = [program, "-u", "-b", "-t", "-fxml", *settings]
    text = webpbn.write(puzzle.record(), "", Credit())
    report = subprocess.run(command, input=text, capture_output=True, check=True).stdout.decode()
    answer = re.search(r"\b(unique|multiple)\b", report)[1]
    return answer == "multiple", float(re.search(r"Processing Time: ([0-9.]+)", report)[1])


def by_us(game, puzzle):
    start = process_time()
    verdict = game.engine.grade(puzzle, COMMAND_BUDGET).verdict
    seconds = process_time() - start
    assert verdict not in (Verdict.UNDECIDED, Verdict.NO_SOLUTION), puzzle
    return verdict is Verdict.AMBIGUOUS, seconds


def compared(work, game, puzzles, program, averages=(np.mean,)):
    def one_pass():
        settings = SETTINGS if program else ()
        theirs = [[by_pbnsolve(program, each, puzzle) for puzzle in puzzles] for each in settings]
        results = np.array([*theirs, [by_us(game, puzzle) for puzzle in puzzles]])
        assert (results[:, :, 0] == results[0, :, 0]).all(), "the verdicts differ"
        return 1e6 * results[:, :, 1]

    times = np.min([one_pass() for _ in range(PASSES)], axis=0)
    for average in averages:
        *theirs, ours = average(times, axis=1)
        cells = f"Graded verdict, {len(puzzles)} {work}, {average.__name__}", f"{ours:,.0f} µs"
        if program:
            yield race(*cells, f"pbnsolve: {min(theirs):,.0f} µs", min(theirs) / ours, MUST, GOAL)
        else:
            yield unmatched(*cells, "give --pbnsolve PATH")


def half_filled(side):
    dice = Random(1)
    while True:
        yield random_puzzle(dice, Size(side, side), 0.5)


def is_solved_by_lines(puzzle):
    profile = NONOGRAM.engine.grade(puzzle, COMMAND_BUDGET).profile
    return profile is not None and profile.grade is not Grade.EVIL


def black_and_white(options):
    for side in SIDES:
        puzzles = [*islice(filter(is_solved_by_lines, half_filled(side)), PUZZLES)]
        yield from compared(f"line-solvable {side}x{side}", NONOGRAM, puzzles, options.pbnsolve)
    puzzles = [*islice(half_filled(20), PUZZLES)]
    yield from compared("20x20 of any verdict", NONOGRAM, puzzles, options.pbnsolve)


def colour_puzzles_in(name):
    with Path(name).open("rb") as file:
        found = [each.record for each in read_puzzles(file, name) if isinstance(each, Found)]
    return [COLOUR_NONOGRAM.read(each) for each in found if each["kind"] == COLOUR_NONOGRAM.slug]


def colour(options):
    if real := [puzzle for name in options.puzzles for puzzle in colour_puzzles_in(name)]:
        averages = np.mean, np.median
        yield from compared("real colour", COLOUR_NONOGRAM, real, options.pbnsolve, averages)
    else:
        yield unmatched("Graded verdict, real colour", "", "give --puzzles FILE...")
    pictures = [emoji.puzzle() for emoji in chosen_emoji()[::10]]
    yield from compared("colour pictures", COLOUR_NONOGRAM, pictures, options.pbnsolve)
