"""A section as a whole: its boards, who solved them, and the sections that a player has helped."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, F, Max
from django.urls import reverse
from django.utils.functional import cached_property

from gallery.catalogue.walls.browse import is_secret
from gallery.players.models import Player, public_name
from gallery.progress.models import Solve
from gallery.progress.sections import SECTION, numbers_in, progress_of
from gallery.progress.standing import Standing
from puzzles import opengraph
from puzzles.catalogue import Entry, Shelf
from puzzles.models import Series, is_hidden

SECTIONS_SHOWN = 12
SOLVES_SEARCHED = 5000


class First(NamedTuple):
    name: str | None
    solved_at: datetime


class Tile(NamedTuple):
    entry: Entry
    first: First | None
    is_mine: bool

    @property
    def is_shown(self) -> bool:
        return bool(self.first) and (self.is_mine or not is_secret(self.entry))


@dataclass
class Mosaic:
    standing: Standing
    section: int

    @cached_property
    def numbers(self) -> list[int]:
        return numbers_in(self.standing.shelf, self.section)

    @cached_property
    def firsts(self) -> dict[int, First]:
        solves = Solve.objects.filter(series=self.standing.shelf.series, first=True)
        rows = solves.filter(number__in=self.numbers)
        fields = ("number", public_name(), "solved_at")
        return {number: First(*first) for number, *first in rows.values_list(*fields)}

    @cached_property
    def tiles(self) -> list[Tile]:
        mine = self.standing.solved_among(self.numbers)
        entries = self.standing.shelf.entries(self.numbers)
        return [Tile(one, self.firsts.get(one.number), one.number in mine) for one in entries]

    @property
    def left(self) -> list[int]:
        return [number for number in self.numbers if number not in self.firsts]

    @property
    def last_solved_at(self) -> datetime:
        return max(first.solved_at for first in self.firsts.values())

    @cached_property
    def named(self) -> list[tuple[str, int]]:
        """Those who may be named, each with how many boards they were the first to solve."""
        counts = Counter(first.name for first in self.firsts.values() if first.name)
        return sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))

    @property
    def unnamed_boards(self) -> int:
        return sum(not first.name for first in self.firsts.values())

    def preview(self) -> bytes:
        series, solved = self.standing.shelf.series, frozenset(self.firsts)
        shown = frozenset(one.entry.number for one in self.tiles if one.is_shown)
        return _preview(series, series.identity, self.section, (*self.numbers,), solved, shown)


@lru_cache(maxsize=64)
def _preview(
    series: Series,
    identity: UUID,
    section: int,
    numbers: tuple[int, ...],
    solved: frozenset[int],
    shown: frozenset[int],
) -> bytes:
    looks = series.game.looks
    tiles = [
        looks.sketch(entry.puzzle, looks.keepsake(entry.puzzle))
        if entry.number in shown
        else ("accent" if entry.number in solved else "covered")
        for entry in Shelf(series).entries(numbers)
    ]
    note = "Finished" if len(solved) == len(numbers) else f"{len(solved)} of {len(numbers)} solved"
    kicker = f"{series.shape.capitalize()} {series.game.name}"
    return opengraph.beside_words(opengraph.mosaic(tiles), kicker, f"Section {section:,}", note)


class Helped(NamedTuple):
    series: Series
    section: int
    firsts: int
    solved: int
    total: int

    def get_absolute_url(self) -> str:
        return reverse("section", args=[self.series.slug, self.section])


def helped_by(player: Player) -> list[Helped]:
    """The latest sections in which a player was the first to solve a board."""
    latest = player.solves.order_by("-pk").values("pk")[:SOLVES_SEARCHED]
    firsts = Solve.objects.filter(pk__in=latest, first=True).exclude(is_hidden())
    grouped = firsts.values("series", section=(F("number") - 1) / SECTION + 1)
    counted = grouped.annotate(count=Count("pk"), last=Max("pk")).order_by("-last")
    rows = list(counted.values_list("series", "section", "count")[:SECTIONS_SHOWN])
    known = Series.objects.in_bulk({pk for pk, *_ in rows})
    progress = {
        pk: progress_of(Standing(Shelf(series), None), (row[1] for row in rows if row[0] == pk))
        for pk, series in known.items()
    }
    return [
        Helped(known[pk], section, count, *progress[pk][section]) for pk, section, count in rows
    ]
