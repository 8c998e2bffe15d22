"""Where the generator puts mines, and what a board costs: python -m tests.benchmarks.densities"""

from itertools import islice

import numpy as np

from solver.core.limits import COMMAND_BUDGET, WEB_BUDGET
from solver.generation.recipe import Recipe, Shape
from solver.generation.streams import drawn
from solver.generation.vetting import vet
from solver.minesweeper.game import MINESWEEPER
from solver.minesweeper.generate.generator import generate_from
from tests.benchmarks.nonograms import timed

SERIES = ["9x9-10", "9x9-24", "9x9-33", "30x16-170"]
BOARDS = 10_000
EXPERT = Shape.parse("30x16-99")


def records_of(shape, count):
    return [made.record for made in islice(drawn(MINESWEEPER, Recipe(shape), seed=0), count)]


def density(series):
    records = records_of(Shape.parse(series), BOARDS)
    mined = np.array([[list(row) for row in record["rows"]] for record in records]) == "*"
    print(f"\n{series}, {records[0]['method']}: % with a mine, around {mined.mean():.0%}")
    for row in mined.mean(axis=0):
        print(*(f"{100 * share:2.0f}" for share in row))


def latencies():
    proofs = [timed(vet, record, COMMAND_BUDGET)[1] for record in records_of(EXPERT, 200)]
    firsts = [timed(generate_from, *EXPERT, (0, 0), seed, WEB_BUDGET)[1] for seed in range(200)]
    print(f"Expert, certify and check: {np.median(proofs):.1f} ms at the median")
    print(f"Expert, from a first click in the corner: {max(firsts):.1f} ms at worst")


if __name__ == "__main__":
    latencies()
    for series in SERIES:
        density(series)
