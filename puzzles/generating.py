"""Adding generated puzzles to a series while people are playing."""

from collections.abc import Iterable, Iterator
from typing import Any

from puzzles.models import Puzzle
from puzzles.publishing import Publication, publish
from puzzles.stores import fingerprint
from solver.core.grid import Size
from solver.core.limits import MAX_CENSUS_CELLS, Refusal
from solver.game import Game
from solver.generation.recipe import Generated
from solver.generation.streams import vetted
from solver.runtime.batches import batched
from solver.runtime.runners import Runner, here

STORED_AT_ONCE = 250
"""Few enough that a player's move hardly waits for the transaction."""


def check_unreserved(game: Game[Any], size: Size) -> None:
    if size.is_reserved:
        raise Refusal(
            f"{game.slug}/{size} is reserved: only a census numbers grids of at most "
            f"{MAX_CENSUS_CELLS} cells, so such puzzles can only be written to a file"
        )


def added_to_catalogue(
    game: Game[Any], puzzles: Iterable[Generated], count: int, runner: Runner = here
) -> Iterator[Publication]:
    """Publish the first so many puzzles of a stream that the catalogue does not have."""
    unlisted = _unlisted(game, puzzles)
    # Someone else may publish a puzzle between the look-up and the transaction.
    while count:
        for batch in batched(vetted(unlisted, count, runner), STORED_AT_ONCE):
            added = [publication for publication in publish(batch) if publication.added]
            count -= len(added)
            yield from added


def _unlisted(game: Game[Any], puzzles: Iterable[Generated]) -> Iterator[Generated]:
    for batch in batched(puzzles, STORED_AT_ONCE):
        marks = {fingerprint(game.read(puzzle.record)): puzzle for puzzle in batch}
        rows = Puzzle.objects.filter(fingerprint__in=marks)
        listed = set(rows.values_list("fingerprint", flat=True))
        yield from (puzzle for mark, puzzle in marks.items() if mark not in listed)
