from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.urls import reverse
from django.utils.safestring import SafeString

from gallery.catalogue.packs.emblems import emblem
from gallery.players.models import Player
from gallery.progress.standing import Standing
from puzzles.catalogue import Entry, Shelf
from puzzles.models import Series, Theme


@dataclass(frozen=True)
class Tile:
    """A picture in a pack. Only its solver sees what it shows."""

    entry: Entry
    solved: bool

    def get_absolute_url(self) -> str:
        entry = self.entry
        return reverse("pack-puzzle", args=[entry.series.kind, entry.theme, entry.number])


@dataclass(frozen=True, eq=False)
class Pack:
    """The pictures of one theme, and how far a visitor is with them."""

    shelf: Shelf
    theme: Theme
    numbers: list[int]
    solved: list[int]

    def get_absolute_url(self) -> str:
        return reverse("pack", args=[self.shelf.series.kind, self.theme.value])

    @property
    def emblem(self) -> SafeString:
        return emblem(self.theme, in_colour=self.shelf.series.game.is_in_colour)

    @property
    def title(self) -> str:
        """It tells the pack from that of the same theme in another game."""
        return self.theme.label + " in colour" * self.shelf.series.game.is_in_colour

    def tiles(self, numbers: list[int]) -> list[Tile]:
        """Some of its pictures, the smallest first and then the easiest."""
        solved = set(self.solved)
        entries = sorted(self.shelf.entries(numbers), key=_smallness)
        return [Tile(entry, entry.number in solved) for entry in entries]


def packs_of(series: Series, player: Player | None) -> list[Pack]:
    """Each theme that has a picture to show."""
    shelf = Shelf(series)
    solved = set(shelf.select(among=Standing(shelf, player).solved)[:])
    by_theme = defaultdict(list)
    for number in shelf.select()[:]:
        by_theme[shelf.labels.themes[number]].append(number)
    return [
        Pack(shelf, theme, numbers, [number for number in numbers if number in solved])
        for theme in Theme
        if (numbers := by_theme[theme])
    ]


def credits_of(tiles: Iterable[Tile]) -> list[str]:
    """The credits of the pictures that are shown, each once."""
    curations = (tile.entry.curation for tile in tiles if tile.solved)
    return sorted({curation.credit_line for curation in curations if curation} - {""})


def _smallness(entry: Entry) -> tuple[int, ...]:
    return entry.puzzle.size.area, entry.difficulty, entry.number
