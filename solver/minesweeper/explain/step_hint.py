"""Putting an argument together as a Hint: where to look, which technique, why, and what follows."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from solver.core.grid import Cell
from solver.core.limits import Meter
from solver.core.phrases import Claim, Paragraph, is_long
from solver.core.play import Hint, Move
from solver.minesweeper.engine.steps import Step
from solver.minesweeper.explain import claims, loss_claims
from solver.minesweeper.explain.bounds import COUNTER
from solver.minesweeper.explain.deductions import Arguer, Deduction, Supposition
from solver.minesweeper.explain.links import links_of, settled_by
from solver.minesweeper.explain.naming import MOST_NAMED, Namer
from solver.minesweeper.explain.sentences import Narrator
from solver.minesweeper.odds.frontier import Demand, Known, demand_of
from solver.minesweeper.patterns.named import Pattern
from solver.minesweeper.patterns.tagging import Tagger
from solver.minesweeper.position import Position
from solver.minesweeper.rules import FLAG, LIFT, PLANT, REVEAL
from solver.minesweeper.techniques import PAIRS, RUNS

MOST_IN_A_SHAPE = 3
"""A step of so few clues is told whole, and the numbers that make its pattern are listed."""


@dataclass(frozen=True)
class Explainer:
    position: Position
    known: Known
    """The mines that the reader is taken to know."""
    meter: Meter
    by_counting: bool = False
    """Whether counting proves those of them that have no flag."""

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
        argument = self._arguer(clues).argue(
            goals, in_full=in_full or len(clues) <= MOST_IN_A_SHAPE
        )
        reason = self._reason(argument)
        if self._technique(argument) != ("one-two" if step.technique in RUNS else step.technique):
            reason[0] = reason[0].opened_with(claims.Easier())
        # In a walkthrough, what else the argument finds is left for the step that claims it.
        outcome = goals if in_full else _settled(argument)
        return self._hint(step.technique, argument, self._concluded(reason, outcome), outcome)

    def safe_cell(self, cell: int, clues: Collection[int]) -> Hint:
        """Tell how clues prove a cell safe, through any mines that have to be found on the way."""
        argument = self._arguer(clues).argue({cell: False}, in_full=True)
        outcome = argument[-1].settled
        reason = self._concluded(self._reason(argument, outcome), outcome)
        return self._hint(self._technique(argument), argument, reason, outcome)

    def wrong_flag(self, cell: int, clues: Collection[int]) -> Hint:
        """Tell how clues prove a flagged cell safe."""
        argument = self._arguer(clues).argue({cell: False}, in_full=True)
        reason = self._reason(argument, {cell})
        reason.append(Paragraph.of(self._names, claims.WrongFlag(cell)))
        look = f"Check your flag at {self.position.name(cell)}."
        return self._hint(None, argument, reason, {cell: False}, look)

    def fatal(
        self,
        cells: frozenset[int],
        clues: Collection[int],
        opening: Sequence[Claim[Namer]],
        ending: Claim[Namer],
    ) -> Hint:
        """Tell how clues prove one cell a mine, or that several cannot all be safe."""
        names, technique = self._names, None
        if len(cells) == 1:
            outcome = dict.fromkeys(cells, True)
            argument = self._arguer(clues).argue(outcome, in_full=True)
            reason, technique = self._reason(argument), self._technique(argument)
        else:
            outcome, supposed = {}, dict.fromkeys(cells, False)
            argument = self._arguer(clues).refute(supposed)
            reason = [
                *self._premises(_clues_of(argument)),
                Paragraph.of(names, loss_claims.SupposeSafe(cells)),
                *Narrator(names, {**self.known, **supposed}, supposing=1).tell(argument),
                Paragraph.of(names, loss_claims.NotAllSafe(cells)),
            ]
        first = [Paragraph.of(names, *opening)] if opening else []
        reason = [*first, *reason[:-1], reason[-1].closed_with(ending)]
        return self._hint(technique, argument, reason, outcome)

    def _arguer(self, clues: Iterable[int]) -> Arguer:
        return Arguer({clue: self._demand(clue).given(self.known) for clue in clues}, self.meter)

    def _demand(self, clue: int) -> Demand:
        if clue == COUNTER:
            return Demand(frozenset(self.position.covered), self.position.mines)
        return demand_of(self.position, clue)

    def _technique(self, argument: list[Deduction]) -> str:
        """That of its hardest deduction."""
        hardest = _hardest(argument)
        if COUNTER in hardest.clues:
            return "mine-count"
        if len(hardest.clues) != 2:
            return "counting" if len(hardest.clues) == 1 else "chain"
        known = {**self.known, **_settled(argument[: argument.index(hardest)])}
        needs = tuple(sorted(self._demand(clue).given(known).mines for clue in hardest.clues))
        return next((slug for slug, reads in PAIRS.items() if reads == needs), "subtraction")

    def _patterns(self, argument: list[Deduction]) -> tuple[Pattern, ...]:
        """Those of its hardest deduction, if that comes first and so is there to be seen."""
        if _hardest(argument) is not (first := argument[0]):
            return ()
        numbers = [*map(self._names.cell, sorted(first.clues - {COUNTER}))]
        settled = [*map(self._names.cell, first.settled)]
        return self._tagger.patterns(numbers, COUNTER in first.clues, settled)

    def _reason(self, argument: list[Deduction], marked: Collection[int] = ()) -> list[Paragraph]:
        """The argument, after what the reader must know first. Flags on `marked` cells will go."""
        names, clues = self._names, argument[0].clues
        told = list(Narrator(names, self.known).tell(argument))
        if (patterns := self._patterns(argument)) and (len(clues) > 1 or COUNTER in clues):
            if COUNTER in clues or len(clues) > MOST_IN_A_SHAPE:
                told[0] = told[0].opened_with(claims.Named(patterns[-1]))
            else:
                shape = self._shape(patterns[-1], clues)
                # A chain may be paged, and its first page must do more than name it.
                joined = told.pop(0).claims if len(clues) > 2 else ()
                told.insert(0, Paragraph.of(names, *shape, *joined))
        # A pattern may list more numbers than the argument uses.
        shapes = (one for one in told[0].claims if isinstance(one, claims.Named | claims.Begins))
        read = _clues_of(argument).union(*(one.numbers for one in shapes))
        return [*self._premises(read, marked), *told]

    def _premises(self, clues: set[int], marked: Collection[int] = ()) -> Iterator[Paragraph]:
        """Which flags around some clues are not trusted, and which mines are taken as found."""
        seen = self._seen_by(clues)
        flags = {cell for cell in seen if self.position.view[cell] == FLAG}
        if doubted := frozenset(flags.difference(self.known, marked)):
            yield Paragraph.of(self._names, claims.Doubted(doubted))
        if given := frozenset(seen.intersection(self.known) - flags):
            yield Paragraph.of(self._names, claims.Given(given, self.by_counting))

    def _shape(self, pattern: Pattern, clues: Collection[int]) -> Iterator[Claim[Namer]]:
        """Point out the numbers that make a pattern, and any longer line that a pair begins."""
        numbers = tuple(sorted(clues))
        if len(numbers) == 2:
            low, high = numbers = tuple(sorted(numbers, key=self._reads))
            reads = self._tagger.sighting([*map(self._names.cell, numbers)], False, ()).run
            run = tuple(low + place * (high - low) for place in range(len(reads)))
            if pattern.slug.removesuffix("-r") in RUNS:
                numbers = run
        yield claims.Named(pattern, numbers, tuple(map(self._reads, numbers)))
        if len(numbers) == 2 and run:
            yield claims.Begins(run, reads)

    def _concluded(self, reason: list[Paragraph], outcome: Known) -> list[Paragraph]:
        """The reason with a last sentence that names just the cells that are to be marked."""
        if settled_by(reason[-1].claims[-1]) == outcome and len(outcome) <= MOST_NAMED:
            return reason
        return [*reason[:-1], reason[-1].closed_with(claims.Marks(outcome))]

    def _hint(
        self,
        technique: str | None,
        argument: list[Deduction],
        reason: list[Paragraph],
        outcome: Known,
        look: str = "",
    ) -> Hint:
        names, clues = self._names, _clues_of(argument)
        spoken_of = self._seen_by(clues - {COUNTER}).union(_settled(argument), _supposed(argument))
        if COUNTER in clues:
            spoken_of.update(cell for cell in self.known if self.position.view[cell] != FLAG)
        return Hint(
            look=look or f"Look at {names.sights(clues)}.",
            technique=technique,
            reason=tuple(reason),
            clues=names.cited(clues),
            cells=tuple(map(names.cell, sorted(spoken_of))),
            moves=tuple(self._moves(outcome)),
            patterns=tuple(tag.slug for tag in self._patterns(argument)) if outcome else (),
            links=tuple(links_of(names, reason)) if is_long(reason) else (),
        )

    def _repeat(self, technique: str, clues: list[int], values: Known) -> Hint:
        """A step that adds no cell to its round, and is there to show its technique."""
        names = self._names
        reason = (Paragraph.of(names, claims.AlreadyShown(values)),)
        places = tuple(map(names.cell, sorted(values)))
        look = f"Look at {names.sights(clues)}."
        return Hint(look, technique, reason, names.cited(clues), places, ())

    def _moves(self, settled: Known) -> Iterator[Move]:
        for index, is_mine in sorted(settled.items(), key=lambda item: (not item[1], item[0])):
            if not is_mine and self.position.view[index] == FLAG:
                yield Move(LIFT, *self._names.cell(index))
            yield Move(PLANT if is_mine else REVEAL, *self._names.cell(index))

    def _seen_by(self, clues: Iterable[int]) -> set[int]:
        return {cell for clue in clues for cell in self._demand(clue).cells}

    def _reads(self, number: int) -> int:
        return self._demand(number).given(self.known).mines

    def _index(self, cell: Cell) -> int:
        return cell[0] * self.position.size.width + cell[1]

    @property
    def _names(self) -> Namer:
        return Namer(self.position)

    @property
    def _tagger(self) -> Tagger:
        return Tagger(self.position.size, self.position.view, self.known)


def _hardest(argument: list[Deduction]) -> Deduction:
    return max(argument, key=lambda link: (COUNTER in link.clues, len(link.clues)))


def _clues_of(argument: Iterable[Deduction]) -> set[int]:
    return {clue for link in argument for clue in link.clues}


def _settled(argument: Iterable[Deduction]) -> dict[int, bool]:
    return {cell: is_mine for link in argument for cell, is_mine in link.settled.items()}


def _supposed(argument: Iterable[Deduction]) -> Iterator[int]:
    """The cells that are settled only while something is supposed."""
    for link in argument:
        if isinstance(link.ground, Supposition):
            yield from _settled(link.ground.refutation)
