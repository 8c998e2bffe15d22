"""The pages that are worth a crawler's time: a few thousand, of the millions that there are."""

from collections.abc import Iterator
from itertools import chain, islice

from django.contrib.sitemaps import Sitemap
from django.urls import reverse

from gallery.editing.curation.collection_progress import public_collections
from gallery.learn.lessons.syllabus import lessons_of
from puzzles.catalogue import first_numbers
from puzzles.models import Curation, Series
from solver.games import GAMES

MOST_PAGES = 5000
PUZZLES_A_SERIES = 50
FIXED = (
    *("home", "patterns", "shapes", "dailies", "free-play", "collections"),
    *("make", "analyse", "draw", "rankings", "dataset", "about"),
)


class Pages(Sitemap[str]):
    def items(self) -> list[str]:
        catalogue = Series.objects.in_order()
        paths = chain(
            map(reverse, FIXED),
            (reverse("game", args=[slug]) for slug in GAMES),
            (reverse("race", args=[slug]) for slug, game in GAMES.items() if game.racing),
            _lessons(),
            (each.collection.get_absolute_url() for each in public_collections(None)),
            (series.get_absolute_url() for series in catalogue),
            _puzzles(catalogue),
        )
        return list(dict.fromkeys(islice(paths, MOST_PAGES)))

    def location(self, item: str) -> str:
        return item


def _lessons() -> Iterator[str]:
    for game in GAMES.values():
        yield reverse("path", args=[game.slug])
        for lesson in lessons_of(game):
            yield reverse("lesson", args=[game.slug, lesson.slug])
        for pattern in game.patterns:
            yield reverse("pattern", args=[pattern.slug])


def _puzzles(catalogue: list[Series]) -> Iterator[str]:
    """The featured ones, and the first few of each series."""
    featured = Curation.objects.filter(featured=True, hidden=False).select_related("series")
    yield from (each.get_absolute_url() for each in featured.order_by("pk")[:MOST_PAGES])
    hidden = set(Curation.objects.filter(hidden=True).values_list("series", "number"))
    for series in catalogue:
        for number in first_numbers(series, PUZZLES_A_SERIES):
            if (series.pk, number) not in hidden:
                yield reverse("puzzle", args=[series.slug, number])
