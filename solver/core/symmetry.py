"""The turned and mirrored copies of a grid, for one puzzle or for many at once.

A grid is given as its rows and its columns. A line may be its cells or its clue: all that matters
is that it can be read backwards.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from solver.core.grid import Size

Line = TypeVar("Line")
Ranks = NDArray[np.uint64]
"""Stands for one line of many puzzles: its place among the sorted words for such a line."""


def copies(
    rows: Sequence[Line], columns: Sequence[Line], backwards: Callable[[Line], Line]
) -> Iterator[tuple[Sequence[Line], Sequence[Line]]]:
    """The rows and columns of each copy that is at least as wide as it is high."""
    for across, down in ((rows, columns), (columns, rows)):
        if len(across) <= len(down):
            back_across, back_down = [*map(backwards, across)], [*map(backwards, down)]
            yield across, down
            yield back_across, down[::-1]
            yield across[::-1], back_down
            yield back_across[::-1], back_down[::-1]


def lying(size: Size) -> Size:
    """The size of those copies."""
    return Size(max(size), min(size))


def text_of(size: Size, words: Sequence[str]) -> str:
    """Texts sort as their lists of words do, since a space comes before any sign in a word."""
    return " ".join([str(lying(size)), *words])


class LeastCopies(NamedTuple):
    """The least copies of many puzzles of one size."""

    size: Size
    words: Sequence[Sequence[str]]
    """For each line of a copy's text, all that it can be, sorted."""
    codes: NDArray[np.uint64]
    """For each puzzle, the ranks of its lines as the digits of one number. Equal in a family."""

    @classmethod
    def among(
        cls, size: Size, words: Sequence[Sequence[str]], each_copy: Iterator[Sequence[Ranks]]
    ) -> "LeastCopies":
        def code(lines: Sequence[Ranks]) -> Ranks:
            total = np.zeros_like(lines[0])
            for choices, ranks in zip(words, lines, strict=True):
                total *= np.uint64(len(choices))
                total += ranks
            return total

        return cls(size, words, np.minimum.reduce([code(lines) for lines in each_copy]))

    def texts(self) -> list[bytes]:
        """What `text_of` gives for each puzzle."""
        codes, pieces = self.codes, []
        for choices in reversed(self.words):
            codes, ranks = np.divmod(codes, np.uint64(len(choices)))
            pieces.append(np.array([f" {word}" for word in choices], np.bytes_)[ranks])
        pieces.append(np.full(len(codes), f"\n{lying(self.size)}".encode()))
        # Numpy pads each short word with zeros.
        padded = np.hstack([piece[:, None].view(np.uint8) for piece in reversed(pieces)])
        return padded.tobytes().translate(None, b"\0").split(b"\n")[1:]


class Lines(NamedTuple):
    """One line of many puzzles, read in both directions."""

    ranks: Ranks
    backwards_ranks: Ranks

    def backwards(self) -> "Lines":
        return Lines(self.backwards_ranks, self.ranks)


def ranked(words: Sequence[str], bits: NDArray[np.int64]) -> tuple[list[str], list[Lines]]:
    """Sort the words for every line of some length, which are in the order of their bits.

    Returns the distinct words, and the `Lines` for each column of `bits`.
    """
    choices, places = np.unique(words, return_inverse=True)
    length = len(words).bit_length() - 1
    mirrored = [int(f"{line:0{length}b}"[::-1], 2) for line in range(len(words))]
    ranks = places.astype(np.uint64)
    return choices.tolist(), [Lines(ranks[line], ranks[mirrored][line]) for line in bits.T]
