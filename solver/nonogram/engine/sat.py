"""Looking for a nonogram's solutions with MiniSat, which learns from its dead ends.

The formula has a variable for each open cell, and one for each claim "this block has begun by
this position". A literal is a variable's number, negated for its opposite.
"""

from collections.abc import Iterator, Sequence
from importlib import import_module
from itertools import count, pairwise
from typing import NamedTuple

from solver.core.limits import Meter, OutOfBudget
from solver.core.play import View
from solver.nonogram.engine.bits import positions_in
from solver.nonogram.engine.board import UNLIMITED, board_of, set_marks, values_of
from solver.nonogram.engine.rounds import blank_desk, study
from solver.nonogram.puzzle import EMPTY, FILLED, OPEN, Nonogram

Clause = tuple[int, ...]

TRUE, FALSE = 1, -1

NODES_A_POSITION = 60
"""The cost of writing the clauses for one position that a block can reach."""
NODES_A_PROPAGATION = 2


class _Block(NamedTuple):
    length: int
    starts: list[int]
    """Where some placement of its line has it begin, in order."""


def solutions(puzzle: Nonogram, view: View, meter: Meter) -> Iterator[View]:
    """Every solution that has the marks of a view, in which each line must have a placement.

    Raises OutOfBudget. The formula is paid for before it is written, which bounds its memory.
    """
    variables = count(TRUE + 1)
    cells = [{FILLED: TRUE, EMPTY: FALSE}.get(sign) or next(variables) for sign in view]
    lines = list(_open_lines(puzzle, view, cells, meter))
    # By name, so that only a hard puzzle waits for it, and no kernel's cache is stamped with it.
    with import_module("pysat.solvers").Minisat22() as minisat:
        minisat.add_clause((TRUE,))
        for line, blocks in lines:
            minisat.append_formula(_clauses(line, blocks, variables))
        paid = 0
        while True:
            # A limit of 0 would mean none. Expecting an interrupt is what releases the GIL.
            minisat.prop_budget(min(meter.left, UNLIMITED) // NODES_A_PROPAGATION + 1)
            satisfied = minisat.solve_limited(expect_interrupt=True)
            propagations = minisat.accum_stats()["propagations"]
            meter.spend(NODES_A_PROPAGATION * (propagations - paid))
            paid = propagations
            if satisfied is None:
                raise OutOfBudget
            if not satisfied:
                return
            model = set(minisat.get_model())
            yield "".join(FILLED if cell in model else EMPTY for cell in cells)
            minisat.add_clause([-cell if cell in model else cell for cell in cells])


def _open_lines(
    puzzle: Nonogram, view: View, cells: list[int], meter: Meter
) -> Iterator[tuple[list[int], list[_Block]]]:
    """The literals and the blocks of each line that has an open cell."""
    board, desk = board_of(puzzle, UNLIMITED), blank_desk(puzzle.size)
    set_marks(board, values_of(view))
    width = board.width
    rows = [slice(first, first + width) for first in range(0, len(view), width)]
    columns = [slice(first, None, width) for first in range(width)]
    clues = puzzle.row_clues + puzzle.column_clues
    for line, (place, clue) in enumerate(zip(rows + columns, clues, strict=True)):
        if OPEN in view[place]:
            study(board, desk, line)
            blocks = [
                _Block(length, positions_in(board.scratch, index, 1))
                for index, length in enumerate(clue)
            ]
            reach = sum(starts[-1] - starts[0] + length for length, starts in blocks)
            meter.spend(NODES_A_POSITION * reach)
            yield cells[place], blocks


def _clauses(line: Sequence[int], blocks: list[_Block], variables: Iterator[int]) -> list[Clause]:
    """Blocks keep their order and a cell apart, fill what they cover, and leave the rest empty."""
    clauses: list[Clause] = []
    # Whether the block before has ended by each position, and the first at which it can have.
    ended, gap_start = [TRUE] * len(line), 0
    for index, (length, starts) in enumerate(blocks):
        begun = [FALSE] * starts[0]
        for start, later in pairwise(starts):
            begun += [next(variables)] * (later - start)
        begun += [TRUE] * (len(line) - starts[-1])
        clauses += [(-begun[start], begun[later]) for start, later in pairwise(starts[:-1])]
        if index:
            clauses += [(-begun[start], ended[start - 1]) for start in starts]
        clauses += [(-ended[at], begun[at], -line[at]) for at in range(gap_start, starts[-1])]
        ended, gap_start = [FALSE] * length + begun, starts[0] + length
        reach = range(starts[0], starts[-1] + length)
        clauses += [(-begun[at], ended[at], line[at]) for at in reach]
    return clauses + [(-ended[at], -line[at]) for at in range(gap_start, len(line))]
