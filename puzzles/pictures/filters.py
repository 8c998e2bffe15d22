"""Choosing pictures by theme and size, which the index of a series does not hold."""

from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import NamedTuple
from uuid import UUID

import numpy as np
from django.utils.functional import cached_property

from puzzles.index.filters import Filters
from puzzles.index.populations import Listed, Population
from puzzles.models import Curation, Puzzle, Series, Theme


class SizeBand(NamedTuple):
    label: str
    longest_side: float


SIZE_BANDS = {
    "small": SizeBand("Up to 15 a side", 15),
    "medium": SizeBand("16 to 20", 20),
    "large": SizeBand("21 to 25", 25),
    "huge": SizeBand("Over 25", inf),
}


def band_of(width: int, height: int) -> str:
    return next(
        slug for slug, band in SIZE_BANDS.items() if max(width, height) <= band.longest_side
    )


@dataclass(frozen=True)
class PictureFilters(Filters):
    """Filters with two more fields, which `Shelf.select` applies. Any one value of each will do."""

    themes: tuple[str, ...] = ()
    sizes: tuple[str, ...] = ()


class Labels:
    """The theme and the size band of each picture of a series, by number."""

    def __init__(self, series: Series, count: int) -> None:
        self._series, self._count = series, count

    @cached_property
    def themes(self) -> dict[int, str]:
        given = Curation.objects.filter(series=self._series).exclude(theme="")
        return dict.fromkeys(self.sizes, Theme.OTHER.value) | dict(
            given.values_list("number", "theme")
        )

    @property
    def sizes(self) -> dict[int, str]:
        return _bands(self._series.pk, self._series.identity, self._count)

    def narrowed(self, population: Population, filters: PictureFilters) -> Population:
        """The members of a population that have one of the themes and one of the sizes."""
        if not (filters.themes or filters.sizes):
            return population
        wanted = [
            number
            for number, size in self.sizes.items()
            if (not filters.sizes or size in filters.sizes)
            and (not filters.themes or self.themes[number] in filters.themes)
        ]
        numbers = np.array(wanted, np.int64)
        return Listed(population.index, numbers[population.holds(numbers)])


@lru_cache(maxsize=8)
def _bands(series_id: int, identity: UUID, count: int) -> dict[int, str]:
    """Rows never change, so a process reads them again only when the series has grown."""
    rows = Puzzle.objects.filter(series=series_id, number__lte=count)
    sizes = rows.values_list("number", "record__width", "record__height")
    return {number: band_of(width, height) for number, width, height in sizes}
