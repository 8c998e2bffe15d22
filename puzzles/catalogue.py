"""One way to read any series, whether it is a census or rows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.urls import reverse
from django.utils.functional import cached_property

from puzzles.addresses import address_in
from puzzles.index.filters import Filters
from puzzles.index.order import Order
from puzzles.index.populations import Listed, Population, Without
from puzzles.index.selection import Selection
from puzzles.models import PICTURES, Addressed, Curation, Series, Theme
from puzzles.pictures.filters import SIZE_BANDS, Labels, PictureFilters
from puzzles.stores import store_of
from solver.core.certification import Certificate, Record
from solver.core.grid import Symmetry
from solver.core.limits import COMMAND_BUDGET, Refusal
from solver.core.profile import Profile, Tag, tags_in
from solver.game import Game


@dataclass(frozen=True)
class Entry:
    """A puzzle at its address."""

    series: Series
    number: int
    puzzle: Any
    profile: Profile
    origin: Record
    """The keys that tell how it was made."""
    curation: Curation | None
    difficulty: int = 0
    pattern_mask: int = 0

    def __str__(self) -> str:
        return f"{self.series}, No. {self.number:,}"

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.series.slug, self.number])

    @property
    def address(self) -> str:
        return f"{self.series.slug}/{self.number}"

    @property
    def game(self) -> Game[Any]:
        return self.series.game

    @property
    def hidden(self) -> bool:
        return self.curation is not None and self.curation.hidden

    @property
    def title(self) -> str:
        """The title that anyone may see."""
        return self.curation.title if self.curation else ""

    @property
    def revealed_title(self) -> str:
        """The title for someone who has solved the puzzle, or is given its answer."""
        return (self.curation.secret_title if self.curation else "") or self.title

    @property
    def theme(self) -> Theme | None:
        if not self.series.is_pictures:
            return None
        return Theme((self.curation and self.curation.theme) or Theme.OTHER)

    @property
    def techniques(self) -> list[Tag]:
        return tags_in(self.profile.techniques, self.game.techniques)

    @property
    def traits(self) -> list[Tag]:
        return tags_in(self.profile.traits, self.game.traits)

    @property
    def patterns(self) -> list[Tag]:
        return tags_in(self.pattern_mask, self.game.patterns)

    @property
    def symmetries(self) -> list[Tag]:
        return tags_in(self.profile.symmetry, SYMMETRIES)

    @property
    def effort_name(self) -> str:
        return self.series.effort_name

    @property
    def figures(self) -> dict[str, int]:
        return self.game.figures(self.puzzle)

    def certificate(self) -> Certificate:
        """The puzzle's proof, derived anew within the budget under which it was published."""
        return self.game.engine.certify(self.puzzle, COMMAND_BUDGET).certificate


SYMMETRIES = tuple(
    Tag(name.lower().replace("_", "-"), name.capitalize().replace("_", " "), "")
    for name in Symmetry.__members__
)


class Shelf:
    """The puzzles of one series, as they stand when it is made. Make one for each request."""

    def __init__(self, series: Series) -> None:
        self.series = series
        self.store = store_of(series)
        self.index = self.store.index
        self._band: PictureFilters | None = None

    def by_size(self) -> Iterator["Shelf"]:
        """Itself or, for pictures, a shelf that shows each band of sizes, from the smallest."""
        if not self.series.is_pictures:
            yield self
            return
        for band in SIZE_BANDS:
            shelf = copy(self)
            shelf._band = PictureFilters(sizes=(band,))
            yield shelf

    @cached_property
    def hidden(self) -> Listed:
        hidden = Curation.objects.filter(series=self.series, hidden=True)
        return Listed(self.index, hidden.values_list("number", flat=True))

    def visible(self, among: Population | None = None) -> Population:
        population = self.narrowed(self.index if among is None else among, self._band)
        return Without(population, self.hidden) if len(self.hidden) else population

    @cached_property
    def labels(self) -> Labels:
        return Labels(self.series, len(self.index))

    def narrowed(self, population: Population, filters: Filters | None) -> Population:
        """What is left of a population by those filters that the index cannot apply."""
        if isinstance(filters, PictureFilters):
            return self.labels.narrowed(population, filters)
        return population

    def select(
        self,
        filters: Filters | None = None,
        among: Population | None = None,
        *,
        order: Order = Order.NUMBER,
    ) -> Selection:
        """The visible puzzles that pass the filters."""
        population = self.narrowed(self.visible(among), filters)
        return Selection(population, filters or Filters(), order=order)

    def entries(self, numbers: Sequence[int]) -> list[Entry]:
        """The entries at numbers that the series has, hidden or not."""
        curated = Curation.objects.filter(series=self.series, number__in=numbers)
        curations = {curation.number: curation for curation in curated}
        places = self.index.group_of[np.asarray(numbers, np.int64) - 1]
        shared = zip(*(column[places].tolist() for column in self.index.groups), strict=True)
        return [
            Entry(
                self.series,
                number,
                puzzle,
                Profile.from_code(code),
                origin,
                curations.get(number),
                difficulty,
                patterns,
            )
            for number, (puzzle, origin), (code, difficulty, patterns) in zip(
                numbers, self.store.puzzles(numbers), shared, strict=True
            )
        ]

    def has(self, number: int) -> bool:
        return 1 <= number <= len(self.index) and bool(self.index.holds(np.array([number]))[0])

    def check_has(self, numbers: Iterable[int]) -> None:
        """Raises Refusal at the first number that has no puzzle."""
        for number in numbers:
            if not self.has(number):
                slug, last = self.series.slug, len(self.index)
                gaps = " with gaps" if self.index.total < last else ""
                raise Refusal(f"{slug} has the numbers 1 to {last:,}{gaps}, and no {number:,}")

    def entry(self, number: int) -> Entry | None:
        """The entry at any number, hidden or not."""
        return self.entries([number])[0] if self.has(number) else None

    def profile(self, number: int) -> Profile:
        return Profile.from_code(int(self.index.codes[self.index.group_of[number - 1]]))


def find_series(slug: str) -> Series | None:
    """The series with an address such as `minesweeper/5x5`."""
    kind, _, shape = slug.partition("/")
    return Series.objects.filter(kind=kind, shape=shape).first()


def first_numbers(series: Series, most: int) -> Sequence[int]:
    """The lowest numbers that have a puzzle, hidden or not. It needs no census's files."""
    if series.is_census:
        return range(1, min(series.count, most) + 1)
    index = store_of(series).index
    return list(index.numbers_at(np.arange(min(index.total, most))).tolist())


def picture_series(game: Game[Any]) -> Series | None:
    """A game's series of pictures, if it has been stocked with one."""
    return find_series(f"{game.slug}/{PICTURES}")


def series_at(slug: str) -> Series:
    if series := find_series(slug.strip("/").lower()):
        return series
    known = ", ".join(series.slug for series in Series.objects.in_order())
    if not known:
        raise Refusal(f"there is no series {slug!r}, as the catalogue is empty: run `stock` first")
    raise Refusal(f"there is no series {slug!r} (the catalogue has: {known})")


def entry_at(address: str) -> Entry:
    """The entry at an address or URL, such as `minesweeper/5x5/1234`, hidden or not."""
    run = address_in(address)
    shelf = Shelf(series_at(run.series))
    shelf.check_has([run.first])
    return shelf.entries([run.first])[0]


def entries_of(rows: Iterable[Addressed]) -> list[Entry]:
    """The entries that rows are about, in their order, hidden or not. Select their series."""
    addresses = [(row.series, row.number) for row in rows]
    numbers = defaultdict(list)
    for series, number in addresses:
        numbers[series].append(number)
    found = {
        (series, entry.number): entry
        for series in numbers
        for entry in Shelf(series).entries(numbers[series])
    }
    return [found[address] for address in addresses]
