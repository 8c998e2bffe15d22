"""Whether a colour nonogram that logic does not finish has no solution, one or several."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, count

from solver.colour_nonogram.engine.board import ALLOWED, GAP, Board, place
from solver.colour_nonogram.puzzle import SIGNS, ColourNonogram
from solver.colour_nonogram.rules import members
from solver.core.limits import Meter, OutOfBudget
from solver.core.play import View
from solver.nonogram.engine import sat
from solver.nonogram.engine.bits import positions_in
from solver.nonogram.engine.board import NODES_LEFT

Cells = list[dict[int, int]]
"""For each cell, the literal of each value that it may have."""


def two_solutions(puzzle: ColourNonogram, board: Board) -> tuple[tuple[View, ...], bool]:
    """Up to two solutions, and whether that is decisive: there are two, or there is no other."""
    variables, meter = count(sat.TRUE + 1), Meter(board.tally.item(NODES_LEFT))
    cells = [
        {value: next(variables) if len(values) > 1 else sat.TRUE for value in values}
        for values in map(members, board.sets.tolist())
    ]
    literals = [literal for cell in cells if len(cell) > 1 for literal in cell.values()]
    found: list[View] = []
    with suppress(OutOfBudget):
        formula = _formula(puzzle, board, cells, variables, meter)
        for model in sat.models(formula, literals, meter):
            found.append("".join(SIGNS[v] for cell in cells for v in cell if cell[v] in model))
            if len(found) == 2:
                break
        return tuple(found), True
    return tuple(found), False


def _formula(
    puzzle: ColourNonogram, board: Board, cells: Cells, variables: Iterator[int], meter: Meter
) -> Iterator[sat.Clause]:
    """Each cell has one value, and each line that has an open cell fits its clue."""
    for cell in cells:
        if len(cell) > 1:
            meter.spend(sat.NODES_A_POSITION * len(cell) ** 2 // 8)
            yield tuple(cell.values())
            yield from combinations([-literal for literal in cell.values()], 2)
    for number, where in enumerate(sat.line_slices(puzzle.size)):
        line = cells[where]
        if any(len(cell) > 1 for cell in line):
            place(board, number, board.layers[number], board.layers[ALLOWED])
            blocks = [
                sat.Block(
                    length,
                    positions_in(board.scratch, index, 1),
                    [cell.get(colour, sat.FALSE) for cell in line],
                    board.blocks.item(board.bounds[number] + index, GAP),
                )
                for index, (length, colour) in enumerate(puzzle.clues[number])
            ]
            meter.spend(sat.cost_of(blocks))
            yield from sat.clauses_of([-cell.get(0, sat.FALSE) for cell in line], blocks, variables)
