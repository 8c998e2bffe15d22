"""The stretch of a wall that one request shows."""

from dataclasses import dataclass
from typing import Self

from gallery.catalogue.walls.browse import Browse, Card, cards_of
from gallery.catalogue.walls.living import TOGETHER
from gallery.progress.sections import current_section, first_of
from gallery.site.errors import Problem
from puzzles.models import Series

MEDIUM_BOARD = 256
ROW = 5
"""How many small boards lie side by side on a wide screen."""


def page_length(series: Series) -> int:
    """How many cards a wall sends at a time.

    Larger boards take longer to draw, and fewer of them fill a screen.
    """
    if series.is_census:
        return 30
    return 24 if series.is_pictures or series.form.size.area <= MEDIUM_BOARD else 12


def opening(browse: Browse, view: str) -> int | None:
    """The puzzle with which a wall opens when its address gives no place. None is the top.

    That is in the current section. On a wall of small boards it is in the row of the first that
    the view shows as unsolved, so that play can begin on the first screen.
    """
    if browse.status or browse.series.is_pictures or not browse.shelf.index.total:
        return None
    is_led = view == TOGETHER and not browse.query
    first = first_of(current_section(browse.standing)) if is_led else None
    if not browse.series.is_census:
        return first
    unsolved = browse.select("nobody" if view == TOGETHER else "unsolved")
    place = unsolved.rank(first) if first else 0
    if not (numbers := unsolved[place : place + 1]):
        return first
    place = browse.selection.rank(numbers[0]) // ROW * ROW
    return browse.selection[place : place + 1][0]


@dataclass(frozen=True)
class Stretch:
    cards: list[Card]
    total: int
    earlier: int | None
    """The first number shown, if any come before it."""
    later: int | None
    """The last number shown, if any come after it."""

    @classmethod
    def of(cls, browse: Browse, length: int | None = None, at: int | None = None) -> Self:
        """From the place that the address gives, unless `at` is a puzzle to begin with."""
        selection, place = browse.selection, browse.form.cleaned_data
        length = length or page_length(browse.series)
        total = len(selection)
        if place["before"] and not at:
            stop = selection.rank(place["before"])
            start = max(0, stop - length)
        else:
            start = selection.rank(at) if at else cls._start(browse, length)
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
