"""A player's album: the pictures that they have uncovered, by theme."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from gallery.catalogue.walls.browse import Card, cards_of
from gallery.players.models import Player
from gallery.progress.standing import Standing
from puzzles.catalogue import Entry, Shelf
from puzzles.models import Series, Theme


class Chapter(NamedTuple):
    """How far a player is with one theme."""

    theme: Theme
    solved: int
    total: int


@dataclass(frozen=True)
class Album:
    standing: Standing
    chapters: dict[str, Chapter]
    numbers: list[int]
    """Of the solved pictures, in the order of their themes."""

    @property
    def series(self) -> Series:
        return self.standing.shelf.series

    @property
    def total(self) -> int:
        return sum(chapter.total for chapter in self.chapters.values())

    def cards_by_chapter(self, numbers: list[int]) -> list[tuple[Chapter, list[Card]]]:
        themes = self.standing.shelf.labels.themes
        runs = groupby(cards_of(self.standing, numbers), lambda card: themes[card.entry.number])
        return [(self.chapters[theme], list(cards)) for theme, cards in runs]


def album_of(player: Player | None, series: Series) -> Album:
    shelf = Shelf(series)
    standing, themes = Standing(shelf, player), shelf.labels.themes
    numbers = shelf.select(among=standing.solved)[:]
    numbers.sort(key=lambda number: Theme.values.index(themes[number]))
    solved = Counter(themes[number] for number in numbers)
    totals = Counter(themes[number] for number in shelf.select()[:])
    chapters = {
        theme.value: Chapter(theme, solved[theme], totals[theme])
        for theme in Theme
        if totals[theme]
    }
    return Album(standing, chapters, numbers)


def credits_of(entries: Iterable[Entry]) -> list[str]:
    """The credits of some pictures, each once."""
    return sorted({entry.curation.credit_line for entry in entries if entry.curation} - {""})
