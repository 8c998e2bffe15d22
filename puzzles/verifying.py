"""Holding what the catalogue stores against what the solver and the checker say today."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

from puzzles.catalogue import Shelf, first_numbers
from puzzles.index.files import CensusFiles
from puzzles.models import Puzzle, Series
from solver.census.verifying import Listing, audit_each
from solver.core.limits import Refusal
from solver.runtime.batches import batched
from solver.runtime.runners import Runner

AUDITED_AT_ONCE = 100


def check_storage(series: Series) -> None:
    """Raises Refusal unless the series has every puzzle that it was given."""
    if series.is_census:
        files = CensusFiles(series.game, series.form.size)
        if not files.is_sound(thorough=True):
            raise Refusal("its files are missing, old or damaged: `stock` builds them again")
        return
    if (missing := series.count - Puzzle.objects.filter(series=series).count()) > 0:
        raise Refusal(f"{missing:,} of its {series.count:,} rows are missing")


def sample_of(series: Series, most: int | None) -> Sequence[int]:
    numbers = first_numbers(series, series.count)
    return numbers if most is None or most >= len(numbers) else sorted(random.sample(numbers, most))


def faults_in(series: Series, numbers: Sequence[int], runner: Runner) -> Iterator[str | None]:
    """What is wrong with each puzzle, hidden or not, if anything is."""
    listings = (_listings(series, batch) for batch in batched(numbers, AUDITED_AT_ONCE))
    shape = None if series.is_pictures else series.form
    return chain.from_iterable(runner(partial(audit_each, series.kind, shape), listings))


def _listings(series: Series, numbers: list[int]) -> list[Listing]:
    if series.is_census:
        entries = Shelf(series).entries(numbers)
        return [
            Listing(entry.puzzle.record(), entry.profile.code, entry.difficulty, entry.pattern_mask)
            for entry in entries
        ]
    # Straight from the rows, since a shelf would stop at one that is no longer a puzzle.
    rows = Puzzle.objects.filter(series=series, number__in=numbers).order_by("number")
    return [Listing(*row) for row in rows.values_list("record", "code", "difficulty", "patterns")]
