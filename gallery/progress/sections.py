"""Sections: runs of 100 consecutive numbers, which a crowd can finish."""

import random
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple, TypeVar

import numpy as np

from gallery.play.presence import present_at
from gallery.progress.standing import Standing
from puzzles.catalogue import Shelf
from puzzles.index.filters import Filters
from puzzles.index.kernels import Numbers
from puzzles.index.populations import Listed
from puzzles.index.selection import Selection
from solver.core.profile import Grade

SECTION = 100
BOARDS_EACH = 8
"""A section is crowded when it has fewer boards left than this for each who is there.

With less room, players would spend more on loading cards that others solve than on their own."""
LEAST_CROWD = 4
"""Fewer people than this never crowd a section, so friends can finish one together."""
SPREAD = 8
"""For each so many crowded sections, newcomers are shared among one more.

Who is present is known a second or two late, and in that time a large crowd would fill many."""

N = TypeVar("N", int, Numbers)


class Counts(NamedTuple):
    """For each of some runs of numbers, how many puzzles are solved, of how many on show."""

    solved: Numbers
    total: Numbers


def section_of(number: N) -> N:
    return (number - 1) // SECTION + 1


def first_of(section: N) -> N:
    """The number with which a section begins."""
    return (section - 1) * SECTION + 1


def numbers_in(shelf: Shelf, section: int) -> list[int]:
    """The puzzles of a section that are on show."""
    numbers = np.arange(SECTION) + first_of(section)
    return list(numbers[shelf.visible().holds(numbers)].tolist())


def count_runs(shelf: Shelf, solved: Listed, firsts: Numbers, length: int) -> Counts:
    """Count the runs of one length that begin at some numbers. Hidden puzzles are left out."""
    edges = np.minimum([firsts, firsts + length], len(shelf.index) + 1)
    hidden = shelf.hidden.numbers

    def within(numbers: Numbers) -> Numbers:
        return np.diff(np.searchsorted(numbers, edges), axis=0).ravel()

    total = np.diff(shelf.index.places_of(edges), axis=0)[0] - within(hidden)
    return Counts(within(solved.numbers) - within(hidden[solved.holds(hidden)]), total)


def progress_of(standing: Standing, sections: Iterable[int]) -> dict[int, tuple[int, int]]:
    """How many puzzles of each section anyone has solved, of how many."""
    wanted = np.fromiter(sections, np.int64)
    solved, total = count_runs(standing.shelf, standing.anyone, first_of(wanted), SECTION)
    pairs = zip(solved.tolist(), total.tolist(), strict=True)
    return dict(zip(wanted.tolist(), pairs, strict=True))


def is_crowded(left: int, pages: int) -> bool:
    return pages >= LEAST_CROWD and left < BOARDS_EACH * pages


def current_section(standing: Standing) -> int:
    """The first section that the crowd has not finished, and that has room for this visitor.

    It must have a board within their reach: one grade above the hardest that they have solved here.
    Once the crowd has finished a series, it is the first section that the visitor has not.
    """
    shelf, crowded = standing.shelf, crowded_sections(standing)
    beaten = standing.ledger.solved if standing.ledger else {}
    hardest = max((grade for grade in Grade if grade.slug in beaten), default=Grade.EASY)
    reach = Filters(grades=tuple(grade for grade in Grade if grade <= hardest + 1))
    for filters, passed in ((reach, crowded), (None, crowded), (None, set())):
        roomy = (
            one for one in _sections_in(shelf.select(filters, standing.nobody)) if one not in passed
        )
        if firsts := list(islice(roomy, 1 + len(passed) // SPREAD)):
            return random.choice(firsts)
    firsts = shelf.select(among=standing.unsolved)[:1] or shelf.select()[:1] or [1]
    return section_of(firsts[0])


def crowded_sections(standing: Standing) -> set[int]:
    present = present_at(standing.shelf.series).sections
    busy = progress_of(standing, (one for one, pages in present.items() if pages >= LEAST_CROWD))
    return {
        section
        for section, (solved, total) in busy.items()
        if is_crowded(total - solved, present[section])
    }


def _sections_in(selection: Selection) -> Iterator[int]:
    for run in selection.runs():
        yield from np.unique(section_of(run)).tolist()
