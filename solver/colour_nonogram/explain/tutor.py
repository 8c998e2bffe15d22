"""Telling one step as a hint, from nothing but the clues and the marks on a board."""

from collections.abc import Iterable

from solver.colour_nonogram import rules
from solver.colour_nonogram.engine.board import Board, keep_only, undo
from solver.colour_nonogram.engine.contradictions import Chain, Pairs
from solver.colour_nonogram.explain import claims
from solver.colour_nonogram.explain.naming import ColourLine
from solver.colour_nonogram.explain.sentences import Claims, Study, narrowing, settling
from solver.colour_nonogram.puzzle import ColourNonogram
from solver.colour_nonogram.techniques import (
    CONTRADICTION,
    CROSS_CHECK,
    MISSING_COLOUR,
    OVERLAP,
    RULING_OUT,
    TECHNIQUES,
)
from solver.core.grid import Cell, cell_name
from solver.core.phrases import Paragraph, is_long
from solver.core.play import Hint, Link, Move
from solver.nonogram.engine.board import MARKED
from solver.nonogram.engine.steps import Settled
from solver.nonogram.explain import claims as shared


class Tutor:
    """Its board is left as it was."""

    def __init__(self, puzzle: ColourNonogram, board: Board) -> None:
        self.puzzle, self.board, self.everything = puzzle, board, rules.all_values(puzzle)

    def line(self, number: int) -> ColourLine:
        return ColourLine.of(self.puzzle, number)

    def study(self, number: int) -> Study:
        return Study(self.board, number, self.line(number))

    def shown(self, cell: Cell) -> int:
        return int(self.board.sets[cell[0] * self.board.width + cell[1]])

    def settling(self, number: int, pairs: Pairs, technique: int) -> Hint:
        seen, cells = self.study(number), {at: 1 << value for at, value in sorted(pairs)}
        paragraphs = [seen.opening()]
        if technique == MISSING_COLOUR:
            lacks = self._lacks(number, seen, cells)
            paragraphs += [[*lacks]] if lacks else []
            seen = self._without(number, lacks)
        paragraphs += settling(seen, cells, by_counting=technique <= OVERLAP)
        return self._line_hint(seen.line, technique, paragraphs, cells)

    def _lacks(self, number: int, seen: Study, cells: Settled) -> list[claims.Lacks]:
        """The colours that crossing lines lack, less any that the step can do without."""
        crossing = self.puzzle.column_clues if seen.line.is_row else self.puzzle.row_clues
        listed = [{colour for _, colour in clue} for clue in crossing]
        lacks = [
            claims.Lacks(colour, places)
            for colour in sorted(set(seen.line.colours))
            for barred in [[at for at in seen.cells if colour not in listed[at]]]
            if (places := tuple(at for at in barred if seen.allowed[at] >> colour & 1))
        ]
        for each in lacks.copy():
            fewer = [other for other in lacks if other is not each]
            if fewer and self._without(number, fewer).proves(cells):
                lacks = fewer
        return lacks

    def _without(self, number: int, lacks: list[claims.Lacks]) -> Study:
        """The line with those colours ruled out, though only in thought: its marks are as shown."""
        shown, keep = self.study(number), self.board.tally.item(MARKED)
        for each in lacks:
            for at in each.cells:
                keep_only(self.board, number, at, ~(1 << each.colour))
        seen = self.study(number)
        undo(self.board, keep)
        seen.sets, seen.left = shown.sets, shown.left
        seen.stretch, seen.spare = shown.stretch, shown.spare
        return seen

    def ruling_out(self, number: int, pairs: Pairs) -> Hint:
        seen, cells = self.study(number), dict[int, int]()
        for at, value in pairs:
            cells[at] = cells.get(at, self.everything) & ~(1 << value)
        conclusion: Claims = [shared.Follows(cells), claims.Advice()]
        paragraphs = [[shared.Clue(), *narrowing(seen, cells)], conclusion]
        return self._line_hint(seen.line, RULING_OUT, paragraphs, cells)

    def _line_hint(
        self, line: ColourLine, technique: int, paragraphs: list[Claims], cells: Settled
    ) -> Hint:
        marked = (line.cell(at) for at in range(line.length))
        return Hint(
            look=f"Look at {line}.",
            technique=TECHNIQUES[technique].slug,
            reason=tuple(Paragraph.of(line, *each) for each in paragraphs),
            clues=(str(line),),
            cells=tuple(cell for cell in marked if self.shown(cell) not in (1, self.everything)),
            moves=self._moves((line.cell(at), values) for at, values in sorted(cells.items())),
        )

    def cross_check(self, row: int, column: int, value: int) -> Hint:
        across, down = self.study(row), self.study(self.board.height + column)
        reason = [
            Paragraph.of(
                seen.line,
                shared.Clue(),
                *narrowing(seen, {at: seen.allowed[at]}),
                claims.Leaves(at, seen.allowed[at]),
            )
            for seen, at in ((across, column), (down, row))
        ]
        return Hint(
            look=f"Look at {cell_name(row, column)}, where {across.line} and {down.line} cross.",
            technique=TECHNIQUES[CROSS_CHECK].slug,
            reason=(*reason, Paragraph.of(across.line, claims.Agree(column, 1 << value))),
            clues=(str(across.line), str(down.line)),
            cells=(),
            moves=(Move(rules.SETTLE[value], row, column),),
        )

    def contradiction(self, chain: Chain) -> Hint:
        cell = row, column = divmod(chain.cell, self.board.width)
        pencilled = {cell: 1 << chain.assumed}
        reason = [Paragraph.of(self.line(row), shared.Suppose(column, pencilled[cell]))]
        links = [Link((), (cell,), self._moves(pencilled.items()))]
        for number, pairs in (*chain.steps, (chain.broken_line, [])):
            line = self.line(number)
            along = {at: line.cell(at) for at in range(line.length)}
            given = {at: pencilled[each] for at, each in along.items() if each in pencilled}
            cells: Settled = {}
            for at, value in pairs:
                cells[at] = cells.get(at, given.get(at, self.shown(along[at]))) & ~(1 << value)
            pencilled |= {along[at]: values for at, values in cells.items()}
            claim = shared.WouldNeed(given, cells) if cells else shared.WouldBreak(given)
            reason.append(Paragraph.of(line, claim))
            places = tuple(along[at] for at in cells or given)
            links.append(Link((str(line),), places, self._moves(pencilled.items())))
        left = self.shown(cell) & ~(1 << chain.assumed)
        said = left if left.bit_count() == 1 else self.everything & ~(1 << chain.assumed)
        reason.append(Paragraph.of(self.line(row), claims.Refuted(column, said)))
        return Hint(
            look=f"Think about {cell_name(*cell)}, and what would follow from each value.",
            technique=TECHNIQUES[CONTRADICTION].slug,
            reason=tuple(reason),
            clues=tuple(dict.fromkeys(clue for link in links for clue in link.clues)),
            cells=tuple(each for each in pencilled if each != cell),
            moves=self._moves([(cell, left)]),
            links=(*links, Link((), (), ())) if is_long(reason) else (),
        )

    def _moves(self, sets: Iterable[tuple[Cell, int]]) -> tuple[Move, ...]:
        """Those that narrow each cell, as it is shown, to a set."""
        moves = []
        for cell, values in sets:
            left, lost = self.shown(cell) & values, self.shown(cell) & ~values
            if left.bit_count() == 1:
                moves.append(Move(rules.SETTLE[left.bit_length() - 1], *cell))
            else:
                moves += [Move(rules.RULE_OUT[value], *cell) for value in rules.members(lost)]
        return tuple(moves)
