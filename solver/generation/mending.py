"""The search for a few cells whose change makes a drawing need no guess, in any game.

A drawing is one boolean a cell, such as filled or mined, and a change flips one. A repair is
greedy: it makes the changes that take logic furthest, and then takes back the needless ones.
The best of several repairs is kept. So the answer is small, but not always the smallest.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from solver.core.limits import Meter, OutOfBudget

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
    with suppress(OutOfBudget):
        # Remedies alone are quick, so there is an answer early, and at times it is the better one.
        search.repair(drawn, trial_nodes=0)
        search.repair(drawn, trial_nodes=search.meter.left // 2)
        search.rework()
    if search.best is None:
        raise OutOfBudget
    return search.best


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
    """Holds the fair drawing with the fewest changes so far, so it may be stopped at any time."""

    def __init__(self, drawn: Cells, examine: Examine, budget: int) -> None:
        self.drawn, self.examine, self.meter = drawn, examine, Meter(budget)
        self.best: Cells | None = None

    def repair(self, cells: Cells, trial_nodes: int) -> None:
        """Make a drawing fair: by trying suspects while the nodes last, or else by remedies."""
        floor, batch, snag = self.meter.left - trial_nodes, 1, self.examine(cells, self.meter)
        while snag.unsettled:
            if helpful := self._helpful(cells, snag, (self.meter.left - floor) // ROUND_SHARE):
                cells, snag = self._with_best_of(cells, snag, helpful)
                batch = 1
            elif len(remedy := snag.remedy()):
                cells, snag = self._trial(cells, remedy[:batch])
                batch += 1 + batch // 3
            else:
                return
        self._take_back(cells)

    def rework(self) -> None:
        """Undo each change with the next, and repair that afresh, in case one can do for both."""
        place = 0
        while self.best is not None and place + 1 < len(changed := self._changed(self.best)):
            cells, _ = self._trial(self.best, changed[place : place + 2])
            self.repair(cells, self.meter.left // 2)
            place += 1

    def _helpful(self, cells: Cells, snag: Snag, nodes: int) -> dict[int, int]:
        """The suspects whose change alone settles more cells, and how many more."""
        floor, gains = self.meter.left - nodes, dict[int, int]()
        for index in snag.suspects().tolist():
            if self.meter.left <= floor:
                break
            unsettled = self._trial(cells, [index])[1].unsettled
            if not unsettled:
                return {index: snag.unsettled}
            if unsettled < snag.unsettled:
                gains[index] = snag.unsettled - unsettled
        return gains

    def _with_best_of(self, cells: Cells, snag: Snag, gains: dict[int, int]) -> tuple[Cells, Snag]:
        for index in sorted(gains, key=gains.__getitem__, reverse=True):
            changed, after = self._trial(cells, [index])
            # One that has lost much of its worth to an earlier change waits for the next round.
            if 4 * (snag.unsettled - after.unsettled) >= 3 * gains[index]:
                cells, snag = changed, after
            if not snag.unsettled:
                break
        return cells, snag

    def _take_back(self, fair: Cells) -> None:
        """Undo each change that a fair drawing can do without, and keep it if it is the best."""
        self._offer(fair)
        before = None
        while fair is not before:
            before = fair
            for index in self._changed(fair).tolist():
                cells, snag = self._trial(fair, [index])
                if not snag.unsettled:
                    self._offer(fair := cells)

    def _offer(self, fair: Cells) -> None:
        if self.best is None or len(self._changed(fair)) <= len(self._changed(self.best)):
            self.best = fair

    def _changed(self, cells: Cells) -> Indexes:
        return np.flatnonzero(cells != self.drawn)

    def _trial(self, cells: Cells, indexes: Iterable[int]) -> tuple[Cells, Snag]:
        changed = cells.copy()
        changed[list(indexes)] ^= True
        return changed, self.examine(changed, self.meter)
