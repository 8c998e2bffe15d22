"""Giving vetted puzzles their addresses. Nothing else adds to the catalogue."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.db import transaction

from puzzles.index.files import CensusFiles
from puzzles.locking import hold_lock
from puzzles.models import PICTURES, Curation, Gap, Puzzle, Series
from puzzles.stores import CensusStore, fingerprint
from solver.census.taking import check_size
from solver.core.grid import Size
from solver.game import AnyPuzzle, Game
from solver.games import game_of
from solver.generation.recipe import Shape
from solver.generation.vetting import Vetted


class Publication(NamedTuple):
    series: Series
    number: int
    added: bool
    """False where the catalogue already had the puzzle."""

    @property
    def address(self) -> str:
        return f"{self.series.slug}/{self.number}"


def census_series(game: Game[Any], size: Size) -> Series:
    """The series of a census, which is built first if it is missing."""
    check_size(size, game)
    _, index = CensusFiles(game, size).open()
    return Series.objects.get_or_create(
        kind=game.slug, shape=str(size), defaults={"count": len(index)}
    )[0]


@contextmanager
def publishing() -> Iterator[None]:
    """A transaction beside which nobody else publishes. It locks no row, so no win waits for it."""
    with transaction.atomic():
        hold_lock("publishing")
        yield


def publish(puzzles: Sequence[Vetted], *, as_pictures: bool = False) -> list[Publication]:
    """Each puzzle's address, old or new, in one transaction: keep a batch to a few thousand.

    A new puzzle joins the series of its shape, or else its game's pictures. One of a census's
    size is in that census either way.
    """
    groups: dict[tuple[Game[Any], str], dict[int, tuple[Vetted, AnyPuzzle]]] = defaultdict(dict)
    for place, vetted in enumerate(puzzles):
        game = game_of(vetted.record)
        puzzle = game.read(vetted.record)
        shape = PICTURES if as_pictures and not puzzle.size.is_reserved else str(game.shape(puzzle))
        groups[game, shape][place] = vetted, puzzle
    found: dict[int, Publication] = {}
    with publishing():
        for (game, shape), group in groups.items():
            place_all = _look_up if Series(kind=game.slug, shape=shape).is_census else _append
            found.update(zip(group, place_all(game, shape, list(group.values())), strict=True))
    return [found[place] for place in range(len(puzzles))]


def _look_up(
    game: Game[Any], shape: str, puzzles: list[tuple[Vetted, AnyPuzzle]]
) -> list[Publication]:
    series = census_series(game, Shape.parse(shape).size)
    store = CensusStore(series)
    found = []
    for _, puzzle in puzzles:
        number = store.number_of(puzzle)
        assert number is not None, "a census holds every vetted puzzle of its size"
        found.append(Publication(series, number, added=False))
    return found


def _append(
    game: Game[Any], shape: str, puzzles: list[tuple[Vetted, AnyPuzzle]]
) -> list[Publication]:
    prints = [fingerprint(puzzle) for _, puzzle in puzzles]
    # A shape gets no series for puzzles that are all among the pictures.
    if (addresses := _addresses(prints)).keys() >= set(prints):
        return [Publication(*addresses[mark], added=False) for mark in prints]
    series, _ = Series.objects.get_or_create(kind=game.slug, shape=shape)
    # Only this instance of the series will have the new count.
    addresses = {
        mark: (series if home == series else home, number)
        for mark, (home, number) in addresses.items()
    }
    rows, found, unused = [], [], sum(gap.length for gap in Gap.objects.all())
    for (vetted, _), mark in zip(puzzles, prints, strict=True):
        if added := mark not in addresses:
            series.count += 1
            addresses[mark] = series, series.count + unused
            rows.append(
                Puzzle(
                    series=series,
                    number=series.count + unused,
                    record=vetted.record,
                    code=vetted.profile.code,
                    difficulty=vetted.difficulty,
                    patterns=vetted.patterns,
                    fingerprint=mark,
                )
            )
        found.append(Publication(*addresses[mark], added))
    Puzzle.objects.bulk_create(rows)
    series.save(update_fields=["count"])
    _move_curations(series, {row.fingerprint: row.number for row in rows})
    return found


def _move_curations(series: Series, numbers: dict[str, int]) -> None:
    """Give their addresses to those that a draft or a daily has made already."""
    for curation in Curation.objects.filter(fingerprint__in=numbers).select_for_update():
        curation.series, curation.number = series, numbers[str(curation.fingerprint)]
        curation.fingerprint = None
        if series.is_pictures:
            curation.secret_title, curation.title = curation.title, ""
        curation.save()


def _addresses(fingerprints: list[str]) -> dict[str, tuple[Series, int]]:
    rows = Puzzle.objects.filter(fingerprint__in=fingerprints).select_related("series")
    return {row.fingerprint: (row.series, row.number) for row in rows.defer("record")}
