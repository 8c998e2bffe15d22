"""Looking for a nonogram's solutions with MiniSat, which learns from its dead ends.

The formula has a variable for each open cell, and one for each claim "this block has begun by
this position". A literal is a variable's number, negated for its opposite.
"""

from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from itertools import count, pairwise
from typing import NamedTuple

from solver.core.grid import Size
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


class Block(NamedTuple):
    length: int
    starts: list[int]
    """Where some placement of its line has it begin, in order."""
    cells: Sequence[int]
    """For each cell of its line, the literal that holds if the block covers it."""
    gap: int = 1
    """How many empty cells must part it from the next."""


def solutions(puzzle: Nonogram, view: View, meter: Meter) -> Iterator[View]:
    """Every solution that has the marks of a view, in which each line must have a placement.

    Raises OutOfBudget. The formula is paid for before it is written, which bounds its memory.
    """
    variables = count(TRUE + 1)
    cells = [{FILLED: TRUE, EMPTY: FALSE}.get(sign) or next(variables) for sign in view]
    lines = list(_open_lines(puzzle, view, cells, meter))
    formula = (clause for line, blocks in lines for clause in clauses_of(line, blocks, variables))
    for model in models(formula, cells, meter):
        yield "".join(FILLED if cell in model else EMPTY for cell in cells)


def models(formula: Iterable[Clause], cells: list[int], meter: Meter) -> Iterator[set[int]]:
    """The true literals of each way to satisfy a formula that differs in `cells`."""
    # By name, so that only a hard puzzle waits for it, and no kernel's cache is stamped with it.
    with import_module("pysat.solvers").Minisat22() as minisat:
        minisat.add_clause((TRUE,))
        minisat.append_formula(formula)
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
            yield model
            minisat.add_clause([-cell if cell in model else cell for cell in cells])


def line_slices(size: Size) -> list[slice]:
    """Where each row, and then each column, lies among the cells in reading order."""
    rows = [slice(first, first + size.width) for first in range(0, size.area, size.width)]
    return rows + [slice(first, None, size.width) for first in range(size.width)]


def cost_of(blocks: list[Block]) -> int:
    return NODES_A_POSITION * sum(each.starts[-1] - each.starts[0] + each.length for each in blocks)


def _open_lines(
    puzzle: Nonogram, view: View, cells: list[int], meter: Meter
) -> Iterator[tuple[list[int], list[Block]]]:
    """The literals and the blocks of each line that has an open cell."""
    board, desk = board_of(puzzle, UNLIMITED), blank_desk(puzzle.size)
    set_marks(board, values_of(view))
    clues = puzzle.row_clues + puzzle.column_clues
    for line, (place, clue) in enumerate(zip(line_slices(puzzle.size), clues, strict=True)):
        if OPEN in view[place]:
            study(board, desk, line)
            blocks = [
                Block(length, positions_in(board.scratch, index, 1), cells[place])
                for index, length in enumerate(clue)
            ]
            meter.spend(cost_of(blocks))
            yield cells[place], blocks


def clauses_of(line: Sequence[int], blocks: list[Block], variables: Iterator[int]) -> list[Clause]:
    """Blocks keep their order and their gaps, fill what they cover, and leave the rest empty."""
    clauses: list[Clause] = []
    # Whether the block before has ended by each position, and the first at which it can have.
    ended, gap_start = [TRUE] * len(line), 0
    for index, (length, starts, cells, _) in enumerate(blocks):
        begun = [FALSE] * starts[0]
        for start, later in pairwise(starts):
            begun += [next(variables)] * (later - start)
        begun += [TRUE] * (len(line) - starts[-1])
        clauses += [(-begun[start], begun[later]) for start, later in pairwise(starts[:-1])]
        if index:
            clauses += [(-begun[start], ended[start - blocks[index - 1].gap]) for start in starts]
        clauses += [(-ended[at], begun[at], -line[at]) for at in range(gap_start, starts[-1])]
        ended, gap_start = [FALSE] * length + begun, starts[0] + length
        reach = range(starts[0], starts[-1] + length)
        clauses += [(-begun[at], ended[at], cells[at]) for at in reach]
    return clauses + [(-ended[at], -line[at]) for at in range(gap_start, len(line))]
