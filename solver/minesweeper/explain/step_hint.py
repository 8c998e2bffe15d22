"""Putting an argument together as a Hint: where to look, which technique, why, and what follows."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from solver.grid import Cell
from solver.limits import Meter
from solver.minesweeper.engine.steps import Step
from solver.minesweeper.explain.bounds import COUNTER
from solver.minesweeper.explain.deductions import Arguer, Deduction, Supposition
from solver.minesweeper.explain.naming import MOST_NAMED, Namer
from solver.minesweeper.explain.sentences import Narrator
from solver.minesweeper.odds.frontier import Demand, Known, demand_of
from solver.minesweeper.position import Position
from solver.minesweeper.rules import FLAG, LIFT, PLANT, REVEAL
from solver.phrases import capitalised, listed, spelled
from solver.play import Hint, Move

PATTERNS = {
    "one-one": (1, 1),
    "one-two": (1, 2),
    "one-two-one": (1, 2, 1),
    "one-two-two-one": (1, 2, 2, 1),
}
MOST_POINTED_AT = 4


@dataclass(frozen=True)
class Explainer:
    position: Position
    known: Known
    """The mines that the reader is taken to know."""
    meter: Meter

    def step(self, step: Step, *, in_full: bool) -> Hint:
        """Tell a step. Unless `in_full`, a long one is told only as far as its first finding."""
        clues = [*map(self._index, step.clues), *[COUNTER] * step.counter]
        values = dict.fromkeys(map(self._index, step.safe), False)
        values |= dict.fromkeys(map(self._index, step.mines), True)
        goals = {
            cell: is_mine
            for cell, is_mine in values.items()
            if cell not in self.known and not self.position.view[cell].isdigit()
        }
        if not goals:
            return self._repeat(step.technique, clues, values)
        argument = self._argue(clues, goals, in_full=in_full or len(clues) <= 2)
        # In a walkthrough, what else the argument finds is left for the step that claims it.
        hint = self._hint(step.technique, argument, goals if in_full else _settled(argument))
        return replace(hint, reason=(*self._pattern(step.technique, clues), *hint.reason))

    def safe_cell(self, cell: int, clues: Collection[int]) -> Hint:
        """Tell how clues prove a cell safe, through any mines that have to be found on the way."""
        argument = self._argue(clues, {cell: False}, in_full=True)
        hardest = max(argument, key=lambda link: (COUNTER in link.clues, len(link.clues)))
        before = _settled(argument[: argument.index(hardest)])
        technique = self._technique(hardest.clues, {**self.known, **before})
        return self._hint(technique, argument, argument[-1].settled)

    def _argue(self, clues: Iterable[int], goals: Known, *, in_full: bool) -> list[Deduction]:
        demands = {clue: self._demand(clue).given(self.known) for clue in clues}
        return Arguer(demands, self.meter).argue(goals, in_full=in_full)

    def _demand(self, clue: int) -> Demand:
        if clue == COUNTER:
            return Demand(frozenset(self.position.covered), self.position.mines)
        return demand_of(self.position, clue)

    def _technique(self, clues: Collection[int], known: Known) -> str:
        if COUNTER in clues:
            return "mine-count"
        if len(clues) != 2:
            return "counting" if len(clues) == 1 else "chain"
        needs = tuple(sorted(self._demand(clue).given(known).mines for clue in clues))
        return next((slug for slug, reads in PATTERNS.items() if reads == needs), "subtraction")

    def _hint(self, technique: str, argument: list[Deduction], outcome: Known) -> Hint:
        clues = set().union(*(link.clues for link in argument))
        spoken_of = set(_settled(argument)).union(
            *(self._demand(clue).cells for clue in clues - {COUNTER}), _supposed(argument)
        )
        narrator = Narrator(Namer(self.position), self.known)
        return Hint(
            look=self._look(clues),
            technique=technique,
            reason=(*self._doubted_flags(spoken_of - outcome.keys()), *narrator.tell(argument)),
            clues=self._clue_names(clues),
            cells=tuple(map(self._cell, sorted(spoken_of))),
            moves=tuple(self._moves(outcome)),
        )

    def _repeat(self, technique: str, clues: list[int], values: Known) -> Hint:
        """A step that adds no cell to its round, and is there to show its technique."""
        names = Namer(self.position)
        sides = {is_mine: [c for c in values if values[c] == is_mine] for is_mine in (True, False)}
        verdicts = listed(
            names.verdict(cells, is_mine) for is_mine, cells in sides.items() if cells
        )
        reason = f"This is a second way to see that {verdicts}. There is nothing new to mark."
        places = tuple(map(self._cell, sorted(values)))
        return Hint(self._look(clues), technique, (reason,), self._clue_names(clues), places, ())

    def _look(self, clues: Collection[int]) -> str:
        names, numbers = Namer(self.position), sorted(set(clues) - {COUNTER})
        sights = [names.clue(clue) for clue in numbers]
        if len(numbers) > MOST_NAMED:
            sights = [f"the {spelled(len(numbers))} highlighted numbers"]
        elif len(numbers) > MOST_POINTED_AT:
            sights = [f"the numbers at {names.cells(numbers)}"]
        return f"Look at {listed([names.clue(COUNTER)] * (COUNTER in clues) + sights)}."

    def _pattern(self, technique: str, clues: list[int]) -> Iterator[str]:
        """Point out a named pattern where the pair's own digits do not show it."""
        if reads := PATTERNS.get(technique):
            smaller, larger = clues
            run = [smaller + place * (larger - smaller) for place in range(len(reads))]
            if tuple(self._demand(clue).given(self.known).mines for clue in run) != reads:
                return  # An earlier step of the round has broken the pattern up.
            plain = tuple(int(self.position.view[clue]) for clue in run) == reads
            numbers = listed(map(Namer(self.position).clue, run))
            told = f"{numbers} read {'-'.join(map(str, reads))}"
            if not plain:
                told += " once you subtract the mines that they already touch"
            if len(run) > 2:
                yield capitalised(f"{told}. Start with the first two.")
            elif not plain:
                yield capitalised(f"{told}.")

    def _doubted_flags(self, cells: set[int]) -> Iterator[str]:
        """Say why a flag in plain sight is not counted as a mine."""
        flags = [c for c in cells if self.position.view[c] == FLAG and c not in self.known]
        names = Namer(self.position)
        if len(flags) > MOST_NAMED:
            yield "Some of your flags here are not proved, so treat those cells as covered."
        elif len(flags) > 1:
            yield f"Your flags at {names.cells(flags)} are not proved, so treat them as covered."
        elif flags:
            yield f"Your flag at {names.cells(flags)} is not proved, so treat it as covered."

    def _moves(self, settled: Known) -> Iterator[Move]:
        for index, is_mine in sorted(settled.items(), key=lambda item: (not item[1], item[0])):
            if not is_mine and self.position.view[index] == FLAG:
                yield Move(LIFT, *self._cell(index))
            yield Move(PLANT if is_mine else REVEAL, *self._cell(index))

    def _clue_names(self, clues: Collection[int]) -> tuple[str, ...]:
        return tuple("counter" if c == COUNTER else self.position.name(c) for c in sorted(clues))

    def _index(self, cell: Cell) -> int:
        return cell[0] * self.position.size.width + cell[1]

    def _cell(self, index: int) -> Cell:
        return divmod(index, self.position.size.width)


def _settled(argument: Iterable[Deduction]) -> dict[int, bool]:
    return {cell: is_mine for link in argument for cell, is_mine in link.settled.items()}


def _supposed(argument: Iterable[Deduction]) -> Iterator[int]:
    """The cells that are settled only while something is supposed."""
    for link in argument:
        if isinstance(link.ground, Supposition):
            yield from _settled(link.ground.refutation)
