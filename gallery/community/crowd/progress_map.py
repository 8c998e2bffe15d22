"""The map of a series: its numbers in equal parts, each filled as far as the crowd has come."""

from collections.abc import Iterator

import numpy as np
from django.utils.html import format_html
from django.utils.safestring import SafeString

from gallery.progress.standing import Standing, by_part, part_length

LEAST_FILL = 12
"""Percent. One solve among millions still shows, and so does one puzzle left."""


def parts_of(standing: Standing) -> Iterator[tuple[int, int, int, int]]:
    """Each part's first and last number, and how many of its puzzles are solved, of how many."""
    index, hidden = standing.shelf.index, standing.shelf.hidden.numbers
    firsts = np.arange(1, len(index) + 1, part_length(index))
    lasts = np.minimum(firsts + part_length(index) - 1, len(index))
    solved = standing.fallen_by_part - by_part(index, hidden[~standing.nobody.holds(hidden)])
    totals = lasts - firsts + 1 - by_part(index, hidden)
    return zip(firsts.tolist(), lasts.tolist(), solved.tolist(), totals.tolist(), strict=True)


def chart(standing: Standing) -> SafeString:
    """The map as HTML, one link a part. It is built here, since a template's loop is slow."""
    url = standing.shelf.series.get_absolute_url()
    start = format_html('<a href="{}?at=', url)
    return SafeString(
        "".join(
            f'{start}{first}" tabindex="{0 if first == 1 else -1}" '
            f'style="--fill: {_fill(solved, total)}%" '
            f'title="{first:,} to {last:,}: {solved:,} of {total:,} solved"></a>'
            for first, last, solved, total in parts_of(standing)
        )
    )


def _fill(solved: int, total: int) -> int:
    if solved == total:
        return 100
    return LEAST_FILL + (100 - 2 * LEAST_FILL) * solved // total if solved else 0
