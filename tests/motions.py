"""The turned and mirrored copies of a record."""

from solver.core.grid import Symmetry


def mirrored(record):
    if record["kind"] == "nonogram":
        rows = [clue[::-1] for clue in record["row_clues"]]
        return record | {"row_clues": rows, "column_clues": record["column_clues"][::-1]}
    row, column = record["start"]
    rows = [text[::-1] for text in record["rows"]]
    return record | {"rows": rows, "start": [row, record["width"] - 1 - column]}


def transposed(record):
    record = record | {"width": record["height"], "height": record["width"]}
    if record["kind"] == "nonogram":
        return record | {"row_clues": record["column_clues"], "column_clues": record["row_clues"]}
    rows = ["".join(column) for column in zip(*record["rows"], strict=True)]
    return record | {"rows": rows, "start": record["start"][::-1]}


def copies_of(record):
    """The seven others."""
    for motion in [mirrored, transposed] * 3 + [mirrored]:
        record = motion(record)
        yield record


def symmetry_of(rows):
    """Every symmetry that a grid of characters has."""
    grid = list(rows)
    turned = [row[::-1] for row in reversed(grid)]
    transposed = ["".join(column) for column in zip(*grid, strict=True)]
    found = Symmetry(0)
    if grid[::-1] in (grid, turned):
        found |= Symmetry.MIRROR
    if transposed in (grid, turned):
        found |= Symmetry.DIAGONAL
    if turned == grid:
        found |= Symmetry.HALF_TURN
    if transposed[::-1] == grid:
        found |= Symmetry.QUARTER_TURN
    return found
