"""The search for a few cells whose change makes a drawing need no guess, in any game.

A drawing is one boolean a cell, such as filled or mined, and a change flips one. The search is
greedy: it tries each suspect cell alone, keeps those that take logic furthest, and at the end takes
back every change that proves needless. So its answer is small, but not always the smallest.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from solver.limits import Meter, OutOfBudget

Cells = NDArray[np.bool_]
"""One for each cell, in reading order."""
Indexes = NDArray[np.intp]

ROUND_SHARE = 6
"""A round of trials may spend one part in so many of what is left for trials."""


class Snag(Protocol):
    """Where logic stops on a drawing. Cells are given by index, the best to change first."""

    @property
    def unsettled(self) -> int:
        """How many cells are left: none, exactly when the drawing needs no guess."""

    def suspects(self) -> Indexes:
        """The cells whose change might help."""

    def remedy(self) -> Indexes:
        """Cells to change when no suspect helps alone. Doing so again and again ends the snag."""


Examine = Callable[[Cells, Meter], Snag]


def mended(drawn: Cells, examine: Examine, budget: int) -> Cells:
    """A drawing that needs no guess, and differs little. Raises OutOfBudget if none is found."""
    search = _Search(drawn, examine, budget)
    batch = 1
    while search.snag.unsettled:
        # Half of the budget is kept for remedies, and for taking changes back.
        if search.try_suspects((search.meter.left - budget // 2) // ROUND_SHARE):
            batch = 1
        else:
            search.take_remedy(batch)
            batch += 1 + batch // 3
    with suppress(OutOfBudget):
        while search.take_back():
            pass
    return search.cells


def around(cells: NDArray[np.bool_]) -> NDArray[np.int64]:
    """For each cell of a grid, how many of the eight that touch it are set."""
    framed = np.zeros((cells.shape[0] + 2, cells.shape[1] + 2), np.int64)
    framed[1:-1, 1:-1] = cells
    in_rows = framed[:, :-2] + framed[:, 1:-1] + framed[:, 2:]
    return np.asarray(in_rows[:-2] + in_rows[1:-1] + in_rows[2:] - cells)


def by_rank(chosen: NDArray[np.bool_], ranks: NDArray[Any]) -> Indexes:
    """The chosen cells of a grid, highest first."""
    indexes = np.flatnonzero(chosen)
    return indexes[np.argsort(-ranks.ravel()[indexes], kind="stable")]


class _Search:
    def __init__(self, drawn: Cells, examine: Examine, budget: int) -> None:
        self.drawn, self.examine, self.meter = drawn, examine, Meter(budget)
        self.cells, self.snag = drawn, examine(drawn, self.meter)

    def try_suspects(self, nodes: int) -> bool:
        """Make the changes that help most, of those that the nodes can try. Says if any did."""
        floor, before = self.meter.left - nodes, self.snag.unsettled
        helpful: dict[int, int] = {}
        for index in self.snag.suspects().tolist():
            if self.meter.left <= floor or 0 in helpful.values():
                break
            if (unsettled := self._trial([index])[1].unsettled) < before:
                helpful[index] = unsettled
        for index in sorted(helpful, key=helpful.__getitem__):
            cells, snag = self._trial([index])
            # One that has lost much of its worth to an earlier change waits for the next round.
            if 4 * (self.snag.unsettled - snag.unsettled) >= 3 * (before - helpful[index]):
                self.cells, self.snag = cells, snag
            if not self.snag.unsettled:
                break
        return bool(helpful)

    def take_remedy(self, count: int) -> None:
        if not len(remedy := self.snag.remedy()):
            raise OutOfBudget
        self.cells, self.snag = self._trial(remedy[:count])

    def take_back(self) -> bool:
        """Undo each change that the drawing can do without. Says if there was any."""
        before = self.cells
        for index in np.flatnonzero(self.cells != self.drawn).tolist():
            cells, snag = self._trial([index])
            if not snag.unsettled:
                self.cells = cells
        return self.cells is not before

    def _trial(self, indexes: Iterable[int]) -> tuple[Cells, Snag]:
        cells = self.cells.copy()
        cells[list(indexes)] ^= True
        return cells, self.examine(cells, self.meter)
