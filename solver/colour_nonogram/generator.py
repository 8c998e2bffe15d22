"""New colour nonograms: paint black-and-white figures, and keep those that suit the recipe."""

import numpy as np

from solver.colour_nonogram.engine.board import board_of
from solver.colour_nonogram.engine.grading import certify_on
from solver.colour_nonogram.mending import picture_of
from solver.colour_nonogram.puzzle import ColourNonogram
from solver.colour_nonogram.techniques import CONTRADICTION, RANKS, TECHNIQUES, TOUCHING
from solver.core.limits import Refusal
from solver.core.palette import STANDARD
from solver.core.profile import Grade, mask_of
from solver.generation.recipe import Generated, Recipe, Shard
from solver.nonogram.engine.bits import Integers
from solver.nonogram.engine.board import NODES_LEFT
from solver.nonogram.generate.figures import NARROWEST, draw
from solver.nonogram.generate.generator import NODES_A_CELL, SHARD_NODES
from solver.runtime.random_stream import Stream, below, stream_from

MOST_COLOURS = 5


def check_recipe(recipe: Recipe) -> None:
    size, grade, technique = recipe.shape.size, recipe.grade, recipe.technique
    if recipe.shape.mines is not None:
        raise Refusal("a colour nonogram has no mines")
    if size.area < 2:
        raise Refusal("one cell has no room for two colours")
    if technique is not None and technique not in RANKS:
        choices = ", ".join(RANKS)
        raise Refusal(f"{technique!r} is not a colour nonogram technique: choose from {choices}")
    rank = RANKS[technique] if technique else 0
    if rank == CONTRADICTION and grade not in (None, Grade.EVIL):
        raise Refusal(f"a colour nonogram that needs {technique} is always evil")
    if min(size) == 1 and (grade or rank > TOUCHING):
        raise Refusal(f"every {size} colour nonogram is easy: each cell has a clue of its own")


def generate(recipe: Recipe, seed: int) -> Shard:
    size, stream = recipe.shape.size, stream_from(seed)
    figure, wanted = np.empty(size[::-1], np.int64), mask_of([recipe.technique or ""], TECHNIQUES)
    origin = {"method": "patches" if min(size) < NARROWEST else "figure"}
    puzzles, attempts, nodes, budget = [], 0, 0, NODES_A_CELL * size.area
    while nodes < SHARD_NODES:
        attempts, nodes = attempts + 1, nodes + 20 + size.area // 4
        if not draw(figure, stream):
            continue
        count = 2 + below(stream, min(MOST_COLOURS - 1, 1 + min(size) // 4))
        values = figure * _patches(figure, count, stream)
        nodes += 1000
        if not np.bincount(values.ravel(), minlength=count + 1)[1:].all():
            continue
        puzzle = ColourNonogram.from_picture(size, picture_of(values), STANDARD[:count])
        board = board_of(puzzle, budget)
        result = certify_on(board, puzzle, steps=False, search=False)
        nodes += 6 * size.area + budget - board.tally.item(NODES_LEFT)
        profile = result.profile
        if profile and recipe.grade in (None, profile.grade) and not wanted & ~profile.techniques:
            puzzles.append(Generated(puzzle.record() | origin, profile, result.difficulty))
    return Shard(puzzles, attempts, nodes)


def _patches(figure: Integers, count: int, stream: Stream) -> Integers:
    """For each cell, the colour of the nearest of some scattered spots."""
    height, width = figure.shape
    spots = count + below(stream, height + width)
    rows, columns = np.array(
        [(below(stream, height), below(stream, width)) for _ in range(spots)]
    ).T
    down, across = np.indices(figure.shape)[..., None]
    nearest = ((down - rows) ** 2 + (across - columns) ** 2).argmin(axis=2)
    return np.asarray(1 + nearest % count)
