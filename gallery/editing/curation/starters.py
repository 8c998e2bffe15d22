"""The collections that a first start makes from queries."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

from django.db import transaction

from gallery.editing.curation.collecting import Address, arrange
from gallery.editing.curation.models import Collection, Starter
from puzzles.catalogue import Shelf
from puzzles.index.filters import Filters
from puzzles.models import Series
from solver.core.profile import Grade, mask_of

SHAPE = "5x5"
LENGTH = 12
SAMPLE = 240


class Plan(NamedTuple):
    slug: str
    title: str
    description: str
    query: Callable[[], list[Address]]


def make_starters(**kwargs: object) -> None:
    """Make each that has never been made. Later starts run none of the queries."""
    made = set(Starter.objects.values_list("slug", flat=True))
    for place, plan in enumerate(_plans(Series.objects.in_order()), 1):
        if plan.slug not in made and (addresses := plan.query()):
            _make(plan, 10 * place, addresses)


@transaction.atomic
def _make(plan: Plan, position: int, addresses: list[Address]) -> None:
    if not Starter.objects.get_or_create(slug=plan.slug)[1]:
        return
    fields = {"title": plan.title, "description": plan.description, "position": position}
    collection, created = Collection.objects.get_or_create(slug=plan.slug, defaults=fields)
    if created:
        arrange(collection, addresses)


def _plans(catalogue: list[Series]) -> Iterator[Plan]:
    censuses = [series for series in catalogue if series.shape == SHAPE]
    by_kind = {series.kind: series for series in censuses}
    yield Plan(
        "first-steps",
        "First steps",
        "Gentle puzzles to begin with. If you are stuck, ask for a hint.",
        partial(_first_steps, censuses),
    )
    if mines := by_kind.get("minesweeper"):
        yield Plan(
            "the-deepest",
            "The deepest",
            "No 5×5 Minesweeper asks you to hold more clues in mind at once than these do.",
            partial(_deepest, mines),
        )
    if nonograms := by_kind.get("nonogram"):
        yield Plan(
            "no-foothold",
            "No foothold",
            "Every 5×5 nonogram in which no line gives anything away at the start.",
            partial(_with_trait, nonograms, "no-foothold"),
        )


def _first_steps(censuses: list[Series]) -> list[Address]:
    easy = Filters(grades=(Grade.EASY,))
    by_game = [_gentlest(series, easy, LENGTH // len(censuses)) for series in censuses]
    return list(chain.from_iterable(zip(*by_game, strict=False)))


def _deepest(series: Series) -> list[Address]:
    shelf = Shelf(series)
    depth = int(shelf.index.field("effort").max())
    return [(series, number) for number in shelf.select(Filters(min_effort=depth))[:]]


def _with_trait(series: Series, slug: str) -> list[Address]:
    having = Filters(traits=mask_of([slug], series.game.traits))
    return [(series, number) for number in Shelf(series).select(having)[:]]


def _gentlest(series: Series, filters: Filters, length: int) -> list[Address]:
    """Some easy puzzles that pass the filters.

    From a sample: the very easiest of a whole census all look alike.
    """
    shelf = Shelf(series)
    sample = sorted(shelf.select(filters)[:SAMPLE], key=shelf.profile)
    return [(series, number) for number in sample[:length]]
