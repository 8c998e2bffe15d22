"""How a series stands for one visitor: what they have solved, and what nobody has."""

import threading
from functools import lru_cache
from uuid import UUID

from django.utils.functional import cached_property

from gallery.players.models import Player
from gallery.progress import ledgers
from gallery.progress.models import Ledger, Solve
from puzzles.catalogue import Shelf
from puzzles.index.populations import Index, Listed, Population, Without

STATUSES = {
    "": "All",
    "unsolved": "Not solved by me",
    "solved": "Solved by me",
    "nobody": "Solved by nobody",
}


class _CrowdCopy:
    """A process's copy of a crowd's ledger, which reads only what is new."""

    def __init__(self) -> None:
        self._remaining: Without | None = None
        self._count = 0
        self._lock = threading.Lock()

    def remaining(self, ledger: Ledger, index: Index) -> Without:
        with self._lock:
            if self._remaining is None or self._remaining.index is not index:
                self._remaining, self._count = Without(index, Listed(index, ())), 0
            new = ledgers.read(ledger, self._count)
            # A puzzle newer than this index waits for the next one, which starts afresh.
            self._remaining = self._remaining.without(new[index.holds(new)])
            self._count += len(new)
            return self._remaining


@lru_cache(maxsize=64)
def _crowd_copy(edition: UUID) -> _CrowdCopy:
    return _CrowdCopy()


def numbers_solved(player_id: int, series_id: int, numbers: list[int]) -> set[int]:
    solves = Solve.objects.filter(player=player_id, series=series_id, number__in=numbers)
    return set(solves.values_list("number", flat=True))


class Standing:
    """What one visitor, and the crowd, have solved in a series.

    Make one for each request, and outside any transaction that writes a solve.
    """

    def __init__(self, shelf: Shelf, player: Player | None) -> None:
        self.shelf = shelf
        self._player = player

    @cached_property
    def ledger(self) -> Ledger | None:
        """The visitor's own, if they have solved anything here."""
        return ledgers.find(self.shelf.series.pk, self._player.pk) if self._player else None

    @cached_property
    def solved(self) -> Listed:
        return Listed(self.shelf.index, ledgers.read(self.ledger) if self.ledger else ())

    def solved_among(self, numbers: list[int]) -> set[int]:
        """Which of some numbers the visitor has solved.

        For a few numbers, the solves answer sooner than a long ledger would.
        """
        if self._player is None:
            return set()
        return numbers_solved(self._player.pk, self.shelf.series.pk, numbers)

    @cached_property
    def unsolved(self) -> Population:
        return Without(self.shelf.index, self.solved) if len(self.solved) else self.shelf.index

    @cached_property
    def nobody(self) -> Without:
        index = self.shelf.index
        if ledger := ledgers.find(self.shelf.series.pk, None):
            return _crowd_copy(ledger.edition).remaining(ledger, index)
        return Without(index, Listed(index, ()))

    @property
    def anyone(self) -> Listed:
        """What anyone has solved, hidden puzzles included."""
        return self.nobody.removed

    def among(self, status: str) -> Population:
        """The puzzles with one of the STATUSES, hidden ones included."""
        population: Population = getattr(self, status) if status else self.shelf.index
        return population
