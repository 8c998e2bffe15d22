"""Telling an argument in sentences about the board, one paragraph a link."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from solver.minesweeper.explain.bounds import COUNTER, Bound, Part
from solver.minesweeper.explain.deductions import Deduction, Supposition
from solver.minesweeper.explain.naming import MOST_NAMED, Namer, be, counted
from solver.minesweeper.odds.frontier import Known, demand_of
from solver.phrases import capitalised, listed, spelled


@dataclass(frozen=True)
class Narrator:
    names: Namer
    known: Known
    supposing: int = 0
    """How many suppositions are open."""

    def tell(self, argument: Iterable[Deduction]) -> Iterator[str]:
        narrator = self
        for ground, settled, *_ in argument:
            if isinstance(ground, Supposition):
                yield from narrator._supposition(ground, settled)
            else:
                yield from narrator._bound(ground)
            narrator = replace(narrator, known={**narrator.known, **settled})

    def _supposition(self, supposition: Supposition, settled: Known) -> Iterator[str]:
        cell, is_mine, refutation = supposition
        supposed = self.names.verdict([cell], is_mine)
        yield f"Suppose {'also ' if self.supposing else ''}that {supposed}."
        inner = Narrator(self.names, {**self.known, cell: is_mine}, self.supposing + 1)
        yield from inner.tell(refutation)
        verdict = self._verdict([cell], not is_mine)
        if self.supposing:
            ending = f"That rules out the last supposition, so {verdict}."
        else:
            ending = f"So the supposition was wrong, and {verdict}."
        if twins := settled.keys() - {cell}:
            unseen = " that touch none of these numbers" if len(twins) > MOST_NAMED else ""
            ending += f" The same reasoning works for {self.names.cells(twins)}{unseen}."
        yield ending

    def _bound(self, bound: Bound) -> Iterator[str]:
        yield from self._sources(bound)
        if bound.is_conflict:
            yield self._conflict(bound)
            return
        yield self._finding(bound)
        if bound.freed:
            yield self._freeing(bound)

    def _sources(self, bound: Bound) -> Iterator[str]:
        for part in bound.parts:
            yield from self._sources(part.source)
            told = self._remainder(part.source) if part.source.parts else self._whole(part.source)
            yield told + self._narrowing(part)

    def _whole(self, bound: Bound) -> str:
        """Where a clue has the mines that it still needs."""
        need = self._need(bound.clue)
        place = self.names.place(need, bound.cells)
        if bound.clue == COUNTER:
            return f"{self._needs(COUNTER)}."
        if not self._found(bound.clue):
            mines = "mine" if need == 1 else counted(need, "mine")
            return capitalised(f"{self._subject(bound.clue)} has its {mines} {place}.")
        last = "mine" if need == 1 else spelled(need)
        return capitalised(f"{self._touches(bound.clue)}, so its last {last} {be(need)} {place}.")

    def _remainder(self, bound: Bound) -> str:
        """What a clue has left for its other cells."""
        mines = bound.most if bound.of_mines else len(bound.cells) - bound.most
        amount = _amount(mines, at_most=bound.of_mines, exact=bound.is_exact)
        return f"{self._takes(bound)} That leaves {amount} {self.names.place(mines, bound.cells)}."

    def _narrowing(self, part: Part) -> str:
        """What a bound says of only the cells that the next clue shares."""
        outside = part.source.cells - part.cells
        if not outside:
            return ""
        if part.source.of_mines:
            most = counted(part.mines, "mine")
            return f" So {self.names.cells(part.cells)} hold at most {most} between them."
        return (
            f" Even if {self.names.verdict(outside, True)}, at least {spelled(part.mines)}"
            f" must be {self.names.place(part.mines, part.cells)}."
        )

    def _takes(self, bound: Bound) -> str:
        """What a clue needs, and what it gets from the cells that it shares with others."""
        at_most, needs = not bound.of_mines, capitalised(self._needs(bound.clue))
        total = sum(part.mines for part in bound.parts)
        amount = _amount(total, at_most=at_most, exact=bound.is_exact)
        if len(bound.parts) == 1:
            shared = self.names.cells(bound.parts[0].cells)
            if bound.clue == COUNTER:
                return f"{needs}. {shared} hold {amount} of them."
            return f"{needs}. It also touches {shared}, which give it {amount}."
        if bound.clue == COUNTER:
            groups = listed(self.names.group(part.cells) for part in bound.parts)
            return f"{needs}. The groups {groups} share no cell, and hold {amount} between them."
        shares = (
            f"{_amount(part.mines, at_most=at_most, exact=part.is_exact)}"
            f" {self.names.place(part.mines, part.cells)}"
            for part in bound.parts
        )
        return f"{needs}. It has {', and '.join(shares)}, which makes {amount}."

    def _finding(self, bound: Bound) -> str:
        verdict = self._verdict(bound.cells, not bound.of_mines)
        clue, cells = bound.clue, len(bound.cells)
        if bound.parts and bound.of_mines:
            enough = "That accounts for them all" if clue == COUNTER else "That is all it needs"
            return f"{self._takes(bound)} {enough}, so {verdict}."
        if bound.parts:
            short = (
                f"That is still {spelled(cells)} short, with only {counted(cells, 'other cell')}"
            )
            return f"{self._takes(bound)} {short} to use, so {verdict}."
        if not bound.of_mines:
            return capitalised(f"{self._needs(clue)}. {self._room(bound)}, so {verdict}.")
        if clue == COUNTER:
            board = f"The board has {counted(self.names.position.mines, 'mine')}"
            if not self._found(clue):
                return f"{board}, so {verdict}."
            placed = "none would be left" if self.supposing else "none is left to find"
            return f"{board} and {placed}, so {verdict}."
        if not self._found(clue):
            return capitalised(f"{self.names.clue(clue)} touches no mines, so {verdict}.")
        return capitalised(f"{self._touches(clue)}. That is all it needs, so {verdict}.")

    def _freeing(self, bound: Bound) -> str:
        (part,) = bound.parts
        return capitalised(
            f"{self.names.clue(bound.clue)} must still have {counted(part.mines, 'mine')}"
            f" {self.names.place(part.mines, part.cells)}."
            f" That is all that {self.names.clue(part.source.clue)} needs,"
            f" so {self._verdict(bound.freed, False)}."
        )

    def _conflict(self, bound: Bound) -> str:
        clue = bound.clue
        if bound.parts and bound.of_mines:
            return f"{self._takes(bound)} That is too many."
        if bound.parts:
            if not bound.cells:
                return f"{self._takes(bound)} That is too few, and no other cell is left."
            full = self.names.verdict(bound.cells, True)
            return f"{self._takes(bound)} That is too few, even if {full}."
        if not bound.of_mines:
            return capitalised(f"{self._needs(clue)}. {self._room(bound)}, so that is impossible.")
        found = self._found(clue)
        if clue == COUNTER:
            total = spelled(self.names.position.mines)
            return f"That would make {counted(len(found), 'mine')}, and the board has only {total}."
        return (
            f"Then {self.names.clue(clue)} would touch {counted(len(found), 'mine')},"
            f" at {self.names.cells(found)}. That is too many."
        )

    def _room(self, bound: Bound) -> str:
        cells = len(bound.cells)
        if bound.clue == COUNTER:
            return (
                f"There {be(cells)} {'only ' * bool(cells)}{counted(cells, 'cell')} still in doubt"
            )
        other = "other " if self._proved(bound.clue) else ""
        return f"It touches {'only ' * bool(cells)}{counted(cells, other + 'covered cell')}"

    def _needs(self, clue: int) -> str:
        found, need = len(self._found(clue)), self._need(clue)
        if clue == COUNTER:
            board = f"The board has {counted(self.names.position.mines, 'mine')}"
            if not found:
                return f"{board} in all"
            placed = "would be placed" if self.supposing else f"{be(found)} known"
            return f"{board} and {spelled(found)} {placed}, which leaves {spelled(need)}"
        if found:
            return f"{self._touches(clue)}, and needs {spelled(need)} more"
        return f"{self._subject(clue)} needs {counted(need, 'mine')}"

    def _touches(self, clue: int) -> str:
        found = self._found(clue)
        mines = "a mine" if len(found) == 1 else "mines"
        return f"{self._subject(clue)} already touches {mines} at {self.names.cells(found)}"

    def _subject(self, clue: int) -> str:
        """A number, and any of its cells that are out of play though they are still covered."""
        cleared = [cell for cell in self._proved(clue) if not self.known[cell]]
        if cleared and self._need(clue):
            return f"with {self.names.cells(cleared)} safe, {self.names.clue(clue)}"
        return self.names.clue(clue)

    def _verdict(self, cells: frozenset[int] | list[int], is_mine: bool) -> str:
        return self.names.verdict(cells, is_mine, supposed=self.supposing > 0)

    def _proved(self, clue: int) -> list[int]:
        if clue == COUNTER:
            return list(self.known)
        return [cell for cell in demand_of(self.names.position, clue).cells if cell in self.known]

    def _found(self, clue: int) -> list[int]:
        return [cell for cell in self._proved(clue) if self.known[cell]]

    def _need(self, clue: int) -> int:
        position = self.names.position
        total = position.mines if clue == COUNTER else int(position.view[clue])
        return total - len(self._found(clue))


def _amount(mines: int, *, at_most: bool, exact: bool) -> str:
    return f"{'exactly' if exact else 'at most' if at_most else 'at least'} {spelled(mines)}"
