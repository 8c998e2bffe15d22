"""Colour nonograms to test with, and their logic by listing placements."""

import io
import json
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from solver.colour_nonogram.puzzle import ColourNonogram
from solver.core.grid import Size
from solver.core.palette import LETTERS, STANDARD

CASES = [*map(json.loads, (Path(__file__).parent / "cases/colour.jsonl").read_text().splitlines())]
FAIR = [ColourNonogram.from_record(c) for c in CASES if c["expect"]["verdict"] == "no-guess"]


def drawn(*rows, colours=None):
    count = max(2, *(LETTERS.find(sign) + 1 for sign in "".join(rows)))
    size = Size(len(rows[0]), len(rows))
    return ColourNonogram.from_picture(size, "".join(rows), colours or STANDARD[:count])


def photo(ground="#d8d2c4", leaves="#2a8a3c"):
    """A tree, with a camera's noise."""
    image = Image.new("RGB", (600, 500), ground)
    pen = ImageDraw.Draw(image)
    pen.rectangle((270, 280, 330, 450), "#7a4a21" if leaves != "black" else leaves)
    pen.ellipse((150, 50, 450, 320), leaves)
    noise = np.random.default_rng(1).integers(-12, 13, (500, 600, 3))
    noisy = Image.fromarray((np.asarray(image) + noise).clip(0, 255).astype(np.uint8))
    noisy.save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


def random_rows(dice, size, colours, share=0.6):
    return size.rows(
        "".join(
            dice.choice(LETTERS[:colours]) if dice.random() < share else "x"
            for _ in range(size.area)
        )
    )


@cache
def placements(clue, sets):
    """Every way to lay a clue on cells that may have these sets, as its starts and its values."""
    if not clue:
        return [((), (0,) * len(sets))] if all(values & 1 for values in sets) else []
    (length, colour), rest = clue[0], clue[1:]
    found = []
    for start in range(len(sets)):
        head = (0,) * start + (colour,) * length + (0,) * (bool(rest) and rest[0][1] == colour)
        if len(head) <= len(sets) and all(s >> v & 1 for s, v in zip(sets, head, strict=False)):
            found += [
                ((start, *(len(head) + at for at in starts)), head + tail)
                for starts, tail in placements(rest, sets[len(head) :])
            ]
    return found


def allowed(clue, sets):
    ways = placements(clue, tuple(sets))
    return [sum({1 << values[at] for _, values in ways}) for at in range(len(sets))]


def lines_of(puzzle):
    width, area = puzzle.size.width, puzzle.size.area
    rows = [slice(first, first + width) for first in range(0, area, width)]
    return list(
        zip(puzzle.clues, rows + [slice(at, area, width) for at in range(width)], strict=True)
    )


def by_lines(puzzle, sets):
    sets, before = list(sets), None
    while sets != before:
        before = sets.copy()
        for clue, cells in lines_of(puzzle):
            sets[cells] = allowed(clue, sets[cells])
    return sets


def by_definition(puzzle):
    """The verdict, with the logic of a no-guess puzzle."""
    values = range(len(puzzle.colours) + 1)
    blank = ((1 << len(values)) - 1,) * puzzle.size.area
    rows = [[v for _, v in placements(c, blank[: puzzle.size.width])] for c in puzzle.row_clues]
    grids = ([1 << value for row in choice for value in row] for choice in product(*rows))
    count = sum(
        all(placements(clue, tuple(grid[cells])) for clue, cells in lines_of(puzzle))
        for grid in grids
    )
    if count != 1:
        return ("ambiguous" if count else "no-solution"), None
    sets, logic, before = by_lines(puzzle, blank), "line", None
    while sets != before:
        before = sets
        for cell, value in product(range(len(sets)), values):
            trial = [*sets[:cell], 1 << value, *sets[cell + 1 :]]
            if sets[cell] >> value & 1 and not all(by_lines(puzzle, trial)):
                trial[cell] = sets[cell] & ~(1 << value)
                sets, logic = by_lines(puzzle, trial), "contradiction"
    return ("no-guess", logic) if all(s.bit_count() == 1 for s in sets) else ("needs-search", None)
