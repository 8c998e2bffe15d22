"""Finding the deductions by which a person gets from a step's clues to its cells.

Bounds are tried first. Where they are not enough, a cell is supposed to have the wrong value and
the clues are followed to a conflict. Suppositions nest if they must, so every step has an argument.
Where comparing two sums is shorter than all that, it is done instead.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from solver.core.limits import Meter
from solver.minesweeper.explain.bounds import Bound, decisive
from solver.minesweeper.explain.sums import Balance, balance_of
from solver.minesweeper.odds.frontier import CLUE_COST, Demand, Known, watchers_of


class Supposition(NamedTuple):
    cell: int
    is_mine: bool
    """What is supposed, wrongly."""
    refutation: list["Deduction"]
    """Ends in a conflict."""


class Deduction(NamedTuple):
    ground: Bound | Supposition | Balance
    settled: Known
    """Empty for a conflict."""
    clues: frozenset[int]
    length: int
    """How many links a reader must follow."""


class Arguer:
    def __init__(self, demands: Mapping[int, Demand], meter: Meter) -> None:
        self._demands = demands
        self._meter = meter
        self._watchers = watchers_of(demands)

    def argue(self, goals: Known, *, in_full: bool) -> list[Deduction]:
        """Deductions that settle all the goals or, unless `in_full`, at least one."""
        argument = self._go_on([], goals, in_full=in_full)
        # Two sums are three paragraphs, but their reader must still look at every clue.
        length = len(self._demands) + 1
        if _length(argument) > length and (found := balance_of(self._demands, self._meter)):
            sums = Deduction(*found, frozenset(self._demands), length)
            argument = min(self._go_on([sums], goals, in_full=in_full), argument, key=_length)
        return argument

    def refute(self, supposed: Known) -> list[Deduction]:
        """Deductions that end in a conflict, from values that the clues rule out."""
        nesting = 0
        while not (refutation := self._refute(dict(supposed), nesting)):
            nesting += 1
        return refutation

    def _go_on(self, argument: list[Deduction], goals: Known, *, in_full: bool) -> list[Deduction]:
        known = {cell: value for link in argument for cell, value in link.settled.items()}
        while not (all if in_full else any)(cell in known for cell in goals):
            doubts = [(cell, not mine) for cell, mine in sorted(goals.items()) if cell not in known]
            deduction, nesting = self._direct(known), 0
            while not deduction:
                deduction, nesting = self._suppose(known, doubts, nesting), nesting + 1
            if not deduction.settled:
                raise ValueError("the clues contradict each other")
            argument.append(deduction)
            known |= deduction.settled
        return self._needed(argument, goals if in_full else self._first_found(argument[-1], goals))

    def _direct(self, known: Known) -> Deduction | None:
        self._meter.spend(len(self._demands) * CLUE_COST + len(self._watchers))
        left = {clue: demand.given(known) for clue, demand in self._demands.items()}
        bound = decisive(left, len(left), self._meter)
        if bound is None:
            return None
        settled: Known = {}
        if not bound.is_conflict:
            settled = (
                dict.fromkeys(bound.forced, True)
                | dict.fromkeys(bound.freed, False)
                | dict.fromkeys(bound.cells, not bound.of_mines)
            )
        return Deduction(bound, settled, bound.clues, len(bound.clues))

    def _suppose(
        self, known: Known, doubts: Iterable[tuple[int, bool]], nesting: int
    ) -> Deduction | None:
        """The shortest refutation of one of the doubts, if any can be refuted."""
        found, tried = [], set()
        for cell, is_mine in doubts:
            clues = self._watchers[cell]
            if (*clues, is_mine) in tried:
                continue
            tried.add((*clues, is_mine))
            if refutation := self._refute({**known, cell: is_mine}, nesting):
                # What holds for one cell holds for all that have the same clues.
                twins = (c for c, seen in self._watchers.items() if seen == clues)
                settled = {twin: not is_mine for twin in twins if twin not in known}
                used = frozenset().union(*(link.clues for link in refutation))
                length = 2 + _length(refutation)
                supposition = Supposition(cell, is_mine, refutation)
                found.append(Deduction(supposition, settled, used, length))
        return min(found, key=lambda deduction: deduction.length, default=None)

    def _refute(self, known: dict[int, bool], nesting: int) -> list[Deduction] | None:
        argument: list[Deduction] = []
        while True:
            deduction = self._direct(known)
            if not deduction and nesting:
                cells = sorted(self._watchers.keys() - known.keys())
                doubts = [(cell, is_mine) for cell in cells for is_mine in (True, False)]
                deduction = self._suppose(known, doubts, nesting - 1)
            if not deduction:
                return None
            if not deduction.settled:
                return [*self._needed(argument, self._read_by(deduction)), deduction]
            argument.append(deduction)
            known |= deduction.settled

    def _read_by(self, deduction: Deduction) -> set[int]:
        return set().union(*(self._demands[clue].cells for clue in deduction.clues))

    def _needed(self, argument: list[Deduction], cells: Iterable[int]) -> list[Deduction]:
        """The argument without the deductions that these cells do not depend on."""
        wanted, needed = set(cells), []
        for deduction in reversed(argument):
            if not wanted.isdisjoint(deduction.settled):
                if isinstance(bound := deduction.ground, Bound):
                    kept = {c: v for c, v in deduction.settled.items() if c in bound.cells | wanted}
                    length = len(bound.clues) + (len(kept) > len(bound.cells))
                    needed.append(deduction._replace(settled=kept, length=length))
                else:
                    needed.append(deduction)
                wanted |= self._read_by(deduction)
        return needed[::-1]

    @staticmethod
    def _first_found(last: Deduction, goals: Known) -> Iterable[int]:
        """The goals to tell of, when one is enough: a bound's own cells take a paragraph less."""
        own = last.ground.cells & goals.keys() if isinstance(last.ground, Bound) else ()
        return own or goals


def _length(argument: Iterable[Deduction]) -> int:
    return sum(link.length for link in argument)
