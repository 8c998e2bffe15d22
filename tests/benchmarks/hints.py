"""CPU time of Minesweeper's hints, odds and reviews: python -m tests.benchmarks.hints"""

import sys
from collections import defaultdict
from contextlib import suppress
from random import Random
from statistics import median, quantiles
from time import process_time

from solver.core.grid import Size
from solver.core.limits import WEB_BUDGET, OutOfBudget
from solver.core.play import Move
from solver.core.profile import Grade
from solver.minesweeper import rules
from solver.minesweeper.explain.hints import hint, safe_moves, walkthrough
from solver.minesweeper.explain.review import review
from solver.minesweeper.odds.chances import analysis
from solver.minesweeper.position import Position
from tests.minefields import EXPERT, graded, scattered

GAMES_PER_GRADE = 4
EVERY = 10
HINT_TARGET_MS = 100


def milliseconds(function, *args, **options):
    began = process_time()
    function(*args, WEB_BUDGET, **options)
    return 1000 * (process_time() - began)


def analyse_or_give_up(position, budget):
    with suppress(OutOfBudget):
        analysis(position, budget)


def time_game(puzzle, certificate, times, rng):
    view, moves = rules.start(puzzle), []
    for turn, told in enumerate(walkthrough(puzzle, certificate)):
        if rules.outcome(puzzle, view) == "playing":
            times["hint"].append(milliseconds(hint, puzzle, view))
            if len(told.clues) > 2:
                times["hint, three clues or more"].append(times["hint"][-1])
            if turn % EVERY == 0:
                time_position(puzzle, view, moves, times, rng)
        for move in told.moves:
            view = rules.apply(puzzle, view, move)
        moves += told.moves
    times["review of a win"].append(milliseconds(review, puzzle, moves, seconds=1))


def time_position(puzzle, view, moves, times, rng):
    position, bare = Position.of(puzzle, view), view.replace(rules.FLAG, rules.COVERED)
    times["odds"].append(milliseconds(analysis, position))
    times["safe moves"].append(milliseconds(safe_moves, position))
    times["hint, no flags"].append(milliseconds(hint, puzzle, bare))
    wrong = divmod(
        rng.choice(analysis(position, WEB_BUDGET).safe or position.covered), EXPERT.width
    )
    misflagged = rules.apply(puzzle, bare, Move(rules.PLANT, *wrong))
    times["hint, one stray flag only"].append(milliseconds(hint, puzzle, misflagged))
    if mines := [at for at in position.covered if view[at] == "H" and puzzle.layout[at] == "*"]:
        fatal = Move(rules.REVEAL, *divmod(rng.choice(mines), EXPERT.width))
        times["review of a loss"].append(milliseconds(review, puzzle, [*moves, fatal], seconds=1))


def main():
    times, rng = defaultdict(list), Random(0)
    for grade in (Grade.MEDIUM, Grade.HARD, Grade.EVIL):
        for puzzle, certificate in graded(EXPERT, 99, grade, GAMES_PER_GRADE):
            hint(puzzle, rules.start(puzzle), WEB_BUDGET)  # Loads the compiled code.
            time_game(puzzle, certificate, times, rng)
    for density in (0.2, 0.3, 0.4):
        for shown in (0.1, 0.2, 0.3, 0.4, 0.5):
            hostile = scattered(Size(100, 100), density, shown, rng)
            times["odds, hostile 100x100"].append(milliseconds(analyse_or_give_up, hostile))
    print(
        f"{'CPU ms, on Expert unless named':30} {'calls':>6} {'median':>7} {'p95':>7} {'most':>7}"
    )
    p95 = {name: quantiles(taken, n=20, method="inclusive")[-1] for name, taken in times.items()}
    for name, taken in sorted(times.items()):
        print(f"{name:30} {len(taken):6} {median(taken):7.1f} {p95[name]:7.1f} {max(taken):7.1f}")
    if any(p95[name] > HINT_TARGET_MS for name in times if name.startswith("hint")):
        sys.exit(f"Hints miss their target of {HINT_TARGET_MS} ms at p95.")


if __name__ == "__main__":
    main()
