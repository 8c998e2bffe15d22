"""Prints a digest of the certificates of a seeded sample of each default series.

At a release: `python -m tests.releases.certificates > tests/releases/VERSION.certificates`.
"""

import gzip
import hashlib
import json
from itertools import islice
from pathlib import Path

from solver.core.limits import COMMAND_BUDGET
from solver.games import GAMES
from solver.generation.recipe import Recipe, Shape
from solver.generation.streams import drawn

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
FIGURES = json.loads(gzip.decompress(Path(__file__).with_name("figures.json.gz").read_bytes()))
"""The samples that 1.0.0 drew, of the series in which the same seed now draws others."""


def sample_of(series):
    if series in FIGURES:
        return FIGURES[series]
    kind, shape = series.split("/")
    stream = drawn(GAMES[kind], Recipe(Shape.parse(shape)), seed=0)
    return [made.record for made in islice(stream, SAMPLE)]


def digest_of(series):
    game, digest = GAMES[series.partition("/")[0]], hashlib.sha256()
    for record in sample_of(series):
        for step in game.engine.certify(game.read(record), COMMAND_BUDGET).certificate:
            digest.update(json.dumps([step.get(key) for key in STEP_KEYS]).encode())
    return digest.hexdigest()


if __name__ == "__main__":
    for series in SERIES:
        print(series, digest_of(series))
