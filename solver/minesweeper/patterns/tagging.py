"""A step's patterns, from the position in which it is taken."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from solver.core.certification import Certificate, Record
from solver.core.grid import Cell, Size
from solver.minesweeper.patterns.named import Pattern, patterns_of
from solver.minesweeper.patterns.shapes import MANY, Number, Sighting, StepShape, share_a_side
from solver.minesweeper.puzzle import Minefield, neighbours_in
from solver.minesweeper.rules import COVERED
from solver.minesweeper.techniques import RUNS


@dataclass(frozen=True)
class Tagger:
    """Names the steps of one position. Any cell of the view that is not a digit is covered."""

    size: Size
    view: Sequence[str]
    mines: Collection[int]
    """The indexes of the proved mines."""

    def patterns(
        self, clues: Sequence[Cell], counter: bool, settled: Collection[Cell]
    ) -> tuple[Pattern, ...]:
        """The patterns of the step that these numbers make. It goes by the last one's name."""
        return patterns_of(self.sighting(clues, counter, settled))

    def sighting(self, clues: Sequence[Cell], counter: bool, settled: Collection[Cell]) -> Sighting:
        if counter:
            seen = {self._is_seen(cell) for cell in settled}
            return Sighting(0, settles_seen=True in seen, settles_unseen=False in seen)
        if len(clues) >= MANY:
            return Sighting(MANY)
        shape = self.shape(clues)
        if len(clues) != 2:
            return Sighting(len(clues), shape)
        run = self._run(*sorted(clues, key=self._reads))
        return Sighting(
            2,
            shape,
            run=tuple(map(self._reads, run)),
            reduced=any(map(self._is_reduced, clues)),
            run_reduced=any(map(self._is_reduced, run)),
        )

    def shape(self, clues: Sequence[Cell]) -> StepShape:
        """It is moved so that its first clue is at (0, 0), where equal shapes meet in a cache."""
        (top, left), width = clues[0], self.size.width
        return StepShape.of(
            Number(
                (row - top, column - left),
                self._reads((row, column)),
                frozenset(
                    (near // width - top, near % width - left)
                    for near in self._around((row, column))
                    if not (self.view[near].isdigit() or near in self.mines)
                ),
            )
            for row, column in clues
        )

    def _run(self, low: Cell, high: Cell) -> list[Cell]:
        """The numbers of the 1-2-1 or 1-2-2-1 that a pair begins, if it begins one."""
        if share_a_side(low, high):
            down, across = high[0] - low[0], high[1] - low[1]
            for reads in RUNS.values():
                line = [(low[0] + at * down, low[1] + at * across) for at in range(len(reads))]
                if all(map(self._is_number, line)) and tuple(map(self._reads, line)) == reads:
                    return line
        return []

    def _reads(self, cell: Cell) -> int:
        return int(self.view[self._index(cell)]) - self._proved_mines(cell)

    def _is_reduced(self, cell: Cell) -> bool:
        return self._proved_mines(cell) > 0

    def _proved_mines(self, cell: Cell) -> int:
        return sum(near in self.mines for near in self._around(cell))

    def _is_number(self, cell: Cell) -> bool:
        return self.size.holds(*cell) and self.view[self._index(cell)].isdigit()

    def _is_seen(self, cell: Cell) -> bool:
        return any(self.view[near].isdigit() for near in self._around(cell))

    def _around(self, cell: Cell) -> tuple[int, ...]:
        return neighbours_in(self.size)[self._index(cell)]

    def _index(self, cell: Cell) -> int:
        return cell[0] * self.size.width + cell[1]


def tag_certificate(puzzle: Minefield, certificate: Certificate) -> Certificate:
    """Give each step the slugs of its `patterns`, as they stand when its round begins."""
    counting: dict[bool, tuple[Pattern, ...]] = {}
    for tagger, step in replay(puzzle, certificate):
        # Nearly all steps are of one number, and one of each kind stands for the rest.
        is_counting, finds_mines = step["technique"] == "counting", bool(step["mines"])
        if not is_counting or (patterns := counting.get(finds_mines)) is None:
            patterns = tagger.patterns(step["clues"], step["counter"], step["safe"] + step["mines"])
            if is_counting:
                counting[finds_mines] = patterns
        step["patterns"] = [pattern.slug for pattern in patterns]
    return certificate


def replay(puzzle: Minefield, certificate: Certificate) -> Iterator[tuple[Tagger, Record]]:
    """Each step, with the position in which its round begins. That lasts until the next round."""
    view, mines, width = [COVERED] * puzzle.size.area, set[int](), puzzle.size.width
    tagger, safe, numbers = Tagger(puzzle.size, view, mines), [puzzle.start], puzzle.numbers
    for _, group in groupby(certificate, itemgetter("round")):
        for row, column in safe:
            if view[cell := row * width + column] == COVERED:
                for shown in puzzle.cascade(cell) if numbers[cell] == "0" else (cell,):
                    view[shown] = numbers[shown]
        steps = list(group)
        for step in steps:
            yield tagger, step
        safe = [cell for step in steps for cell in step["safe"]]
        mines.update(row * width + column for step in steps for row, column in step["mines"])
