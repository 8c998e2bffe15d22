"""Prints a digest of the certificates of a seeded sample of each default series.

At a release: `python -m tests.releases.certificates > tests/releases/VERSION.certificates`.
"""

import hashlib
import json
from itertools import islice

from solver.games import GAMES
from solver.generation import drawn
from solver.limits import COMMAND_BUDGET
from solver.recipe import Recipe, Shape

SAMPLE = 150
SERIES = (
    *(f"minesweeper/{shape}" for shape in ("5x5-6", "9x9-10", "9x9-33", "16x16-40", "30x16-99")),
    *(f"nonogram/{shape}" for shape in ("5x5", "10x10", "15x15", "20x20")),
)
STEP_KEYS = (
    *("round", "technique", "clues", "counter", "safe", "mines"),
    *("row", "column", "filled", "empty", "cell", "assume", "steps", "conflict"),
)
"""A later release may add others."""


def digest_of(series):
    kind, shape = series.split("/")
    game, digest = GAMES[kind], hashlib.sha256()
    for made in islice(drawn(game, Recipe(Shape.parse(shape)), seed=0), SAMPLE):
        for step in game.certify(game.read(made.record), COMMAND_BUDGET).certificate:
            digest.update(json.dumps([step.get(key) for key in STEP_KEYS]).encode())
    return digest.hexdigest()


if __name__ == "__main__":
    for series in SERIES:
        print(series, digest_of(series))
