"""The map of a series: its puzzles in equal parts, each filled as far as the crowd has come."""

from collections.abc import Iterator

import numpy as np

from gallery.progress.standing import Standing, by_part, part_length

LEAST_FILL = 12
"""Percent. One solve among millions still shows, and so does one puzzle left."""


def parts_of(standing: Standing) -> Iterator[tuple[int, int, int, int]]:
    """Each part's first and last number, and how many of its puzzles are solved, of how many."""
    index, hidden = standing.shelf.index, standing.shelf.hidden.numbers
    starts = np.arange(0, index.total, part_length(index))
    ends = np.minimum(starts + part_length(index), index.total)
    firsts, lasts = index.numbers_at(starts), index.numbers_at(ends - 1)
    solved = standing.solved_by_part - by_part(index, hidden[~standing.nobody.holds(hidden)])
    totals = ends - starts - by_part(index, hidden)
    return zip(firsts.tolist(), lasts.tolist(), solved.tolist(), totals.tolist(), strict=True)


def chart(standing: Standing) -> list[tuple[int, int, int, int, int]]:
    """The parts, each followed by the per cent of it that is drawn filled."""
    return [(*part, _fill(*part[2:])) for part in parts_of(standing)]


def _fill(solved: int, total: int) -> int:
    if solved == total:
        return 100
    return LEAST_FILL + (100 - 2 * LEAST_FILL) * solved // total if solved else 0
