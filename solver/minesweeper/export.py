"""Minefields as an export writes them, and the copy after which a family is named."""

import numpy as np

from solver.census.bulk_export import BulkList, Exporting, Picks, column_bits, lines_of, row_bits
from solver.census.permutation import Keys
from solver.core.grid import Size
from solver.core.symmetry import LeastCopies, Lines, copies, ranked, text_of
from solver.minesweeper.generate.keys import start_shift
from solver.minesweeper.puzzle import MINE, SAFE, Minefield, neighbours_in
from solver.minesweeper.rules import COVERED

LISTS = ("rows", "start")
NOT_SHOWN = 9
CELLS = [[int]]
STEP_TYPE = {
    **{"round": int, "technique": str, "clues": CELLS, "counter": bool},
    **{"safe": CELLS, "mines": CELLS, "patterns": [str]},
}


def least_copy(puzzle: Minefield) -> str:
    """The layout alone, so that all of its openings are of one family."""
    size, layout = puzzle.size, puzzle.layout
    ways = [size.rows(layout)] if size.width >= size.height else []
    if size.width <= size.height:
        ways.append([layout[column :: size.width] for column in range(size.width)])
    # Read backwards, a text is its half turn.
    texts = [" ".join(lines[::step]) for lines in ways for step in (1, -1)]
    return text_of(size, [min(*texts, *[text[::-1] for text in texts])])


def least_copies(size: Size, keys: Keys) -> LeastCopies:
    row_words, rows = ranked(lines_of(size.width, SAFE, MINE), row_bits(size, keys))
    column_words, columns = ranked(lines_of(size.height, SAFE, MINE), column_bits(size, keys))
    words = [max(row_words, column_words, key=len)] * min(size)
    each_copy = copies(rows, columns, Lines.backwards)
    return LeastCopies.among(size, words, ([row.ranks for row in rows] for rows, _ in each_copy))


def bulk_lists(size: Size, keys: Keys) -> list[BulkList]:
    starts = np.divmod(_starts(size, keys), size.width)
    return [
        BulkList(lines_of(size.width, SAFE, MINE), row_bits(size, keys)),
        BulkList(range(max(size)), np.stack(starts, axis=1)),
    ]


def views(size: Size, keys: Keys) -> BulkList:
    around = np.array([sum(1 << near for near in cells) for cells in neighbours_in(size)])
    numbers = np.bitwise_count(keys.astype(np.int64) & around[:, None])
    shown, before = 1 << _starts(size, keys), np.zeros(len(keys), np.int64)
    while (shown != before).any():
        before = shown.copy()
        for cell in range(size.area):
            shown |= around[cell] * (shown >> cell & (numbers[cell] == 0))
    signs = np.where(shown >> np.arange(size.area)[:, None] & 1, numbers, NOT_SHOWN)
    # A row is a decimal number, with a digit for each cell.
    rows = signs.T.reshape(-1, size.width) @ 10 ** np.arange(size.width)[::-1]
    distinct, picks = np.unique(rows, return_inverse=True)
    words = [f"{row:0{size.width}}".replace(str(NOT_SHOWN), COVERED) for row in distinct.tolist()]
    return BulkList(words, picks.reshape(-1, size.height))


def _starts(size: Size, keys: Keys) -> Picks:
    return keys.astype(np.int64) >> start_shift(size)


EXPORTING = Exporting(
    lists=LISTS,
    bulk_lists=bulk_lists,
    least_copies=least_copies,
    views=views,
    types={"rows": [str], "start": [int], "needs_counter": bool, "certificate": [STEP_TYPE]},
)
