"""What a page may be told ahead of a move: the cells that counting alone proves safe.

This runs at every move, so a board is one long integer with a byte for each cell, and each
operation below treats all the cells at once. A set of cells has a 1 in the bytes of its members.
"""

from functools import lru_cache

from solver.core.grid import Size
from solver.core.play import View
from solver.minesweeper.puzzle import Minefield

ROUNDS = 3
"""A quick player on a slow line is two moves ahead of the server's last answer."""

IS_NUMBER = bytes(chr(code) in "012345678" for code in range(256))


class _Grid:
    """Arithmetic on all the cells of one size of board."""

    def __init__(self, size: Size) -> None:
        self.every = int.from_bytes(b"\x01" * size.area)
        self._row_bits = 8 * size.width
        self._not_first = int.from_bytes((b"\x00" + b"\xff" * (size.width - 1)) * size.height)
        self._not_last = int.from_bytes((b"\xff" * (size.width - 1) + b"\x00") * size.height)
        self._low_bits, self._all_bits = self.every * 0x7F, self.every * 0xFF

    def count(self, cells: int) -> int:
        """For each cell, how many of a set lie in the 3x3 square around it."""
        row = cells + (cells >> 8 & self._not_first) + (cells << 8 & self._not_last)
        return (row + (row >> self._row_bits) + (row << self._row_bits)) & self._all_bits

    def nonzero(self, counts: int) -> int:
        """The cells whose count, which is under 128, carries into the top bit when 127 is added."""
        return (counts + self._low_bits) >> 7 & self.every

    def equal(self, counts: int, others: int) -> int:
        return self.nonzero(counts ^ others) ^ self.every

    def near(self, cells: int) -> int:
        """A set, and every cell that touches it."""
        return self.nonzero(self.count(cells))


_grid_of = lru_cache(maxsize=32)(_Grid)


def ahead(puzzle: Minefield, view: View) -> View:
    """The view after some rounds of counting. Flags prove nothing, and so play no part."""
    grid = _grid_of(puzzle.size)
    truth, seen = int.from_bytes(puzzle.numbers.encode()), view.encode()
    numbers = truth & grid.every * 0x0F
    zeros = grid.equal(numbers, 0)
    shown = int.from_bytes(seen.translate(IS_NUMBER))
    for _ in range(ROUNDS):
        covered = shown ^ grid.every
        mines = covered & grid.near(shown & grid.equal(numbers, grid.count(covered)))
        fresh = (covered ^ mines) & grid.near(shown & grid.equal(numbers, grid.count(mines)))
        if not fresh:
            break
        while fresh:
            shown |= fresh
            fresh = (fresh & zeros) and grid.near(fresh & zeros) & ~shown
    told = shown * 0xFF
    return (truth & told | int.from_bytes(seen) & ~told).to_bytes(len(view)).decode()
