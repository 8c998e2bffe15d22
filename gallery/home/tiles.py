"""The home page's list of series."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from puzzles.catalogue import first_numbers
from puzzles.models import Curation, Series


@dataclass(frozen=True)
class SeriesTile:
    """A series as the home page lists it."""

    series: Series
    total: int
    first: int


def series_tiles() -> Iterator[SeriesTile]:
    hidden = defaultdict(set)
    for series_id, number in Curation.objects.filter(hidden=True).values_list("series", "number"):
        hidden[series_id].add(number)
    for series in Series.objects.in_order():
        if total := series.count - len(hidden[series.pk]):
            numbers = first_numbers(series, len(hidden[series.pk]) + 1)
            first = next(number for number in numbers if number not in hidden[series.pk])
            yield SeriesTile(series, total, first)
