"""Finding a puzzle's one curation, whether or not the catalogue has the puzzle."""

from typing import Any

from puzzles.catalogue import find_series
from puzzles.formats import Credit
from puzzles.models import Curation, Puzzle, Series
from puzzles.publishing import publishing
from puzzles.stores import CensusStore, fingerprint
from solver.game import AnyPuzzle, Game


def locate(game: Game[Any], puzzle: AnyPuzzle) -> tuple[Series, int] | None:
    """The address of a normalised puzzle, if the catalogue has it."""
    shape = str(game.shape(puzzle))
    if Series(kind=game.slug, shape=shape).is_census:
        series = find_series(f"{game.slug}/{shape}")
        number = series and CensusStore(series).number_of(puzzle)
        return (series, number) if series and number else None
    row = Puzzle.objects.filter(fingerprint=fingerprint(puzzle)).select_related("series").first()
    return (row.series, row.number) if row else None


def curation_of(game: Game[Any], puzzle: AnyPuzzle) -> tuple[Curation, bool]:
    """A puzzle's curation, and whether it had to be made."""
    # The puzzle must not get an address between the look-up and the insert.
    with publishing():
        return Curation.objects.get_or_create(**_key(game, puzzle))


def is_withdrawn(game: Game[Any], puzzle: AnyPuzzle) -> bool:
    """Whether the puzzle is hidden, and so off the site wherever it appears."""
    return Curation.objects.filter(hidden=True, **_key(game, puzzle)).exists()


def stored_credit(game: Game[Any], puzzle: AnyPuzzle) -> Credit:
    """The credit that a puzzle has already, with a picture's secret title."""
    if not (found := Curation.objects.filter(**_key(game, puzzle)).first()):
        return Credit()
    return Credit(found.secret_title or found.title, found.author, found.copyright, found.licence)


def _key(game: Game[Any], puzzle: AnyPuzzle) -> dict[str, Any]:
    if address := locate(game, puzzle):
        return dict(zip(("series", "number"), address, strict=True))
    return {"fingerprint": fingerprint(puzzle)}
