"""Small Minesweeper positions written as drawings, and what brute force proves in them.

Rows are parted by `/`. A digit is a number, `F` a proved mine, and `.` plays no part. `H`, `s` and
`m` are covered, and the last two claim that the cell is proved safe, or a mine.
"""

from itertools import combinations, product

from solver.core.grid import Size
from solver.minesweeper.patterns.tagging import Tagger


def signs_of(drawing):
    return {
        (row, column): sign
        for row, line in enumerate(drawing.split("/"))
        for column, sign in enumerate(line)
    }


def numbers_of(drawing):
    return [cell for cell, sign in signs_of(drawing).items() if sign.isdigit()]


def claimed(drawing):
    return {cell: sign == "m" for cell, sign in signs_of(drawing).items() if sign in "sm"}


def proved(drawing, numbers, mines_left=None):
    """Whether each cell that some numbers settle is a mine, found by trying every arrangement."""
    signs = signs_of(drawing)
    covered = [cell for cell, sign in signs.items() if sign in "Hsm"]
    flags = [cell for cell, sign in signs.items() if sign == "F"]
    fitting = []
    for values in product((False, True), repeat=len(covered)):
        mines = flags + [cell for cell, is_mine in zip(covered, values, strict=True) if is_mine]
        if mines_left in (None, sum(values)) and all(
            sum(abs(y - row) <= 1 and abs(x - column) <= 1 for y, x in mines)
            == int(signs[row, column])
            for row, column in numbers
        ):
            fitting.append(values)
    assert fitting, "the drawing is impossible"
    return {
        cell: values[0]
        for cell, values in zip(covered, zip(*fitting, strict=True), strict=True)
        if len(set(values)) == 1
    }


def patterns_in(drawing, mines_left=None):
    """The slugs that the tagger gives the shortest steps of a drawing."""
    rows, signs = drawing.split("/"), "".join(signs_of(drawing).values())
    flags = {index for index, sign in enumerate(signs) if sign == "F"}
    # With the counter, a blank must not pass for a number that sees its neighbours.
    view = signs.replace(".", "0" if mines_left is None else ".")
    tagger, numbers = Tagger(Size(len(rows[0]), len(rows)), view, flags), numbers_of(drawing)
    for size in range(len(numbers) + 1):
        steps = {some: proved(drawing, some, mines_left) for some in combinations(numbers, size)}
        if any(steps.values()):
            return {
                pattern.slug
                for some, settled in steps.items()
                if settled
                for pattern in tagger.patterns(some, mines_left is not None, settled)
            }
    raise AssertionError("the drawing has no step")


def turned_and_mirrored(rows):
    """All eight ways in which some rows can lie."""
    for _ in range(4):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
        yield rows
        yield rows[::-1]
