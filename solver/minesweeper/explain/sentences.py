"""Telling an argument as claims about the board, one paragraph a link."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, replace

from solver.core.phrases import Claim, Paragraph
from solver.minesweeper.explain import claims
from solver.minesweeper.explain.bounds import COUNTER, Bound, Part
from solver.minesweeper.explain.claims import Amount
from solver.minesweeper.explain.deductions import Deduction, Supposition
from solver.minesweeper.explain.naming import Namer
from solver.minesweeper.explain.sums import Balance
from solver.minesweeper.odds.frontier import Known, demand_of

Claims = list[Claim[Namer]]
"""Those of one paragraph."""


@dataclass(frozen=True)
class Narrator:
    names: Namer
    known: Known
    supposing: int = 0
    """How many suppositions are open."""

    def tell(self, argument: Iterable[Deduction]) -> Iterator[Paragraph]:
        return (Paragraph.of(self.names, *each) for each in self._argument(argument))

    def _argument(self, argument: Iterable[Deduction]) -> Iterator[Claims]:
        narrator = self
        for ground, settled, *_ in argument:
            if isinstance(ground, Supposition):
                yield from narrator._supposition(ground, settled)
            elif isinstance(ground, Balance):
                yield from narrator._balance(ground, settled)
            else:
                yield from narrator._bound(ground, settled)
            narrator = replace(narrator, known={**narrator.known, **settled})

    def _supposition(self, supposition: Supposition, settled: Known) -> Iterator[Claims]:
        cell, is_mine, refutation = supposition
        yield [claims.Suppose(cell, is_mine, self._supposed)]
        inner = Narrator(self.names, {**self.known, cell: is_mine}, self.supposing + 1)
        yield from inner._argument(refutation)
        yield [claims.Refuted(cell, not is_mine, frozenset(settled) - {cell}, self._supposed)]

    def _balance(self, balance: Balance, settled: Known) -> Iterator[Claims]:
        first, second = (sum(self._needs(clue).need for clue in side) for side in balance)
        mines = frozenset(cell for cell in settled if settled[cell])
        yield [claims.Sum(balance.first, first, is_first=True)]
        yield [claims.Sum(balance.second, second, is_first=False)]
        yield [claims.Compared(second - first, mines, frozenset(settled) - mines)]

    def _bound(self, bound: Bound, settled: Known) -> Iterator[Claims]:
        yield from self._sources(bound)
        yield [*self._takes(bound), self._conflict(bound) if not settled else self._finding(bound)]
        if settled and (rest := list(self._rest(bound, settled.keys() - bound.cells, settled))):
            yield rest

    def _sources(self, bound: Bound) -> Iterator[Claims]:
        for part in bound.parts:
            source = part.source
            yield from self._sources(source)
            if source.parts:
                mines = source.most if source.of_mines else len(source.cells) - source.most
                left = _amount(mines, source.cells, source.of_mines, source.is_exact)
                told = [*self._takes(source), claims.Leaves(left)]
            elif source.clue == COUNTER:
                told = [self._needs(COUNTER)]
            else:
                told = [claims.Holds(**vars(self._needs(source.clue)), cells=source.cells)]
            if part.outside:
                told.append(claims.Narrowed(_share(part), part.outside))
            yield told

    def _takes(self, bound: Bound) -> Claims:
        """What a clue needs, and what it gets from the cells that it shares with others."""
        if not bound.parts:
            return [self._needs(bound.clue)]
        groups = tuple(map(_share, bound.parts))
        mines = sum(group.mines for group in groups)
        cells = frozenset[int]().union(*(group.cells for group in groups))
        total = _amount(mines, cells, not bound.of_mines, bound.is_exact)
        return [self._needs(bound.clue), claims.Shares(bound.clue, groups, total)]

    def _finding(self, bound: Bound) -> Claim[Namer]:
        found = (bound.clue, bound.cells, not bound.of_mines, self._supposed)
        if bound.of_mines:
            return claims.Enough(*found)
        return claims.Short(*found) if bound.parts else claims.JustRoom(*found)

    def _rest(self, bound: Bound, untold: Set[int], settled: Known) -> Iterator[Claim[Namer]]:
        """What the clues behind a finding settle, now that it leaves them nothing to spare."""
        for clue, part in bound.all_parts():
            is_mine = not part.source.of_mines
            cells = frozenset(c for c in part.outside & untold if settled[c] == is_mine)
            if cells:
                untold -= cells
                yield claims.Pinned(clue, Amount("exactly", part.mines, part.cells))
                yield claims.Rest(part.source.clue, cells, is_mine, self._supposed)

    def _conflict(self, bound: Bound) -> Claim[Namer]:
        if bound.of_mines:
            return claims.TooMany(bound.clue)
        return claims.TooFew(bound.clue, bound.cells, after_shares=bool(bound.parts))

    def _needs(self, clue: int) -> claims.Needs:
        position = self.names.position
        cells, total = (
            (self.known, position.mines) if clue == COUNTER else demand_of(position, clue)
        )
        proved = frozenset(cell for cell in cells if cell in self.known)
        found = frozenset(cell for cell in proved if self.known[cell])
        return claims.Needs(clue, found, proved - found, total - len(found), self._supposed)

    @property
    def _supposed(self) -> bool:
        return self.supposing > 0


def _share(part: Part) -> Amount:
    return _amount(part.mines, part.cells, part.source.of_mines, part.is_exact)


def _amount(mines: int, cells: frozenset[int], at_most: bool, exact: bool) -> Amount:
    return Amount("exactly" if exact else "at most" if at_most else "at least", mines, cells)
