"""The stretch of a wall that one request shows."""

from dataclasses import dataclass
from typing import Self

from gallery.catalogue.walls.browse import Browse, Card, cards_of
from gallery.site.errors import Problem
from puzzles.models import Series

MEDIUM_BOARD = 256


def page_length(series: Series) -> int:
    """How many cards a wall sends at a time.

    Larger boards take longer to draw, and fewer of them fill a screen.
    """
    if series.is_census:
        return 30
    return 24 if series.is_pictures or series.form.size.area <= MEDIUM_BOARD else 12


@dataclass(frozen=True)
class Stretch:
    cards: list[Card]
    total: int
    earlier: int | None
    """The first number shown, if any come before it."""
    later: int | None
    """The last number shown, if any come after it."""

    @classmethod
    def of(cls, browse: Browse, length: int | None = None) -> Self:
        selection, place = browse.selection, browse.form.cleaned_data
        length = length or page_length(browse.series)
        total = len(selection)
        if place["before"]:
            stop = selection.rank(place["before"])
            start = max(0, stop - length)
        else:
            start = cls._start(browse, length)
            stop = start + length
        numbers = selection[start:stop]
        return cls(
            cards_of(browse.standing, numbers),
            total,
            numbers[0] if numbers and start else None,
            numbers[-1] if numbers and stop < total else None,
        )

    @staticmethod
    def _start(browse: Browse, length: int) -> int:
        selection, place = browse.selection, browse.form.cleaned_data
        if number := place["after"]:
            return selection.rank(number) + (number in selection)
        if number := place["at"]:
            return min(selection.rank(number), max(0, len(selection) - 1))
        pages = max(1, -(-len(selection) // length))
        page: int = place["page"] or 1
        if page > pages:
            raise Problem(f"These puzzles end on page {pages:,}.", 404)
        return (page - 1) * length
