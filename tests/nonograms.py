"""Nonograms for tests, and logic by brute force to compare the engine with."""

from functools import cache
from itertools import product

from solver.core.profile import Grade
from solver.generation.recipe import Recipe, Shape
from solver.nonogram.generate.generator import generate
from solver.nonogram.puzzle import Nonogram, clue_of

FOOTLESS = Nonogram(
    ((2,), (2,), (1, 1), (2,), (1, 1)),
    ((2,), (1, 1), (1, 1), (2,), (1, 1)),
)


@cache
def sample():
    """Nine no-guess puzzles of each grade at several sizes."""
    return [
        Nonogram.from_record(puzzle.record)
        for shape in ("5x5", "6x13", "10x10", "15x15", "20x20")
        for grade in Grade
        for puzzle in generate(Recipe(Shape.parse(shape), grade), 0).puzzles[:9]
    ]


def random_picture(dice, size, density):
    return "".join("#" if dice.random() < density else "x" for _ in range(size.area))


def random_puzzle(dice, size, density):
    return Nonogram.from_picture(size, random_picture(dice, size, density))


@cache
def placements(clue, length):
    return [line for line in map("".join, product("#x", repeat=length)) if clue_of(line) == clue]


def settled(clue, line):
    """A line with all that its placements agree on, or None if it has none."""
    fitting = [
        placement
        for placement in placements(clue, len(line))
        if all(mark in ("?", cell) for mark, cell in zip(line, placement, strict=True))
    ]
    columns = zip(*fitting, strict=True)
    return "".join(cells[0] if len(set(cells)) == 1 else "?" for cells in columns) or None
