"""How alike a race's boards are, beside boards that share only their size and grade.

python -m tests.benchmarks.races [BOARDS]
"""

import sys
import time
from collections import defaultdict

import numpy as np

from solver.core.limits import WEB_BUDGET
from solver.games import GAMES
from solver.generation.matching import matched
from solver.generation.streams import generated


def measures(game, boards):
    found = defaultdict(list)
    for board in boards:
        puzzle = game.read(board.record)
        certified = game.engine.certify(puzzle, WEB_BUDGET)
        found["Difficulty"].append(certified.difficulty)
        found[game.racing.work_name].append(game.racing.work_of(puzzle))
        found["Rounds of the proof"].append(certified.profile.effort)
        found["Steps of the proof"].append(len(certified.certificate))
    return found


def spread(values):
    least, low, high, most = np.percentile(values, [0, 5, 95, 100], method="nearest")
    return f"{least} on all" if least == most else f"{low} to {high} ({least} to {most})"


def main(count=200):
    print("| Game | Measure | Race | Same size and grade only |\n|---|---|---|---|")
    for game in (game for game in GAMES.values() if game.racing):
        others = measures(game, generated(game, game.racing.recipe, 0, count))
        start = time.process_time()
        boards = [matched(game, seed, WEB_BUDGET) for seed in range(count)]
        milliseconds = 1000 * (time.process_time() - start) / count
        for name, values in measures(game, boards).items():
            print(f"| {game} | {name} | {spread(values)} | {spread(others[name])} |")
        print(f"| {game} | Mean CPU time of a deal | {milliseconds:.0f} ms | |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
