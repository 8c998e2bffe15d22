"""Giving vetted puzzles their addresses. Nothing else adds to the catalogue."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import transaction
from django.dispatch import Signal

from puzzles.index.files import CensusFiles
from puzzles.models import Puzzle, Series
from puzzles.stores import CensusStore, fingerprint
from solver.census import check_size
from solver.game import AnyPuzzle, Game
from solver.games import game_of
from solver.grid import Size
from solver.recipe import Shape
from solver.vetting import Vetted

admitting = Signal()
"""Sent with the `fingerprints` of rows about to be added. A receiver may raise Refusal."""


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


def publish(puzzles: Sequence[Vetted]) -> list[Publication]:
    """Each puzzle's address, old or new, in one transaction: keep a batch to a few thousand."""
    groups: dict[tuple[Game[Any], Shape], dict[int, tuple[Vetted, AnyPuzzle]]] = defaultdict(dict)
    for place, vetted in enumerate(puzzles):
        game = game_of(vetted.record)
        puzzle = game.read(vetted.record)
        groups[game, game.shape(puzzle)][place] = vetted, puzzle
    found: dict[int, Publication] = {}
    # Series are locked in one order, so that two batches cannot wait for each other.
    order = sorted(groups, key=lambda key: (key[0].slug, str(key[1])))
    with transaction.atomic():
        for game, shape in order:
            group = groups[game, shape]
            place_all = _look_up if shape.size.is_reserved else _append
            found.update(zip(group, place_all(game, shape, list(group.values())), strict=True))
    return [found[place] for place in range(len(puzzles))]


def _look_up(
    game: Game[Any], shape: Shape, puzzles: list[tuple[Vetted, AnyPuzzle]]
) -> list[Publication]:
    series = census_series(game, shape.size)
    store = CensusStore(series)
    found = []
    for _, puzzle in puzzles:
        number = store.number_of(puzzle)
        assert number is not None, "a census holds every vetted puzzle of its size"
        found.append(Publication(series, number, added=False))
    return found


def _append(
    game: Game[Any], shape: Shape, puzzles: list[tuple[Vetted, AnyPuzzle]]
) -> list[Publication]:
    # A lock on the key too would keep every win in the series waiting.
    held = Series.objects.select_for_update(no_key=True)
    series, _ = held.get_or_create(kind=game.slug, shape=str(shape))
    prints = [fingerprint(puzzle) for _, puzzle in puzzles]
    known = Puzzle.objects.filter(fingerprint__in=prints)
    numbers = dict(known.values_list("fingerprint", "number"))
    rows, found = [], []
    for (vetted, _), mark in zip(puzzles, prints, strict=True):
        if added := mark not in numbers:
            series.count += 1
            numbers[mark] = series.count
            rows.append(
                Puzzle(
                    series=series,
                    number=series.count,
                    record=vetted.record,
                    code=vetted.profile.code,
                    difficulty=vetted.difficulty,
                    patterns=vetted.patterns,
                    fingerprint=mark,
                )
            )
        found.append(Publication(series, numbers[mark], added))
    admitting.send(Puzzle, fingerprints=[row.fingerprint for row in rows])
    Puzzle.objects.bulk_create(rows)
    series.save(update_fields=["count"])
    return found
