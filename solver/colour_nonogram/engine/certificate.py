"""Writing the certificate of a board that has just been solved in rounds."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from solver.colour_nonogram.engine.board import Board, undo
from solver.colour_nonogram.engine.contradictions import Chain, Pairs, chain_from
from solver.colour_nonogram.techniques import CONTRADICTION, CROSS_CHECK, RULING_OUT, TECHNIQUES
from solver.core.certification import Certificate
from solver.nonogram.engine.board import MARKED
from solver.nonogram.engine.steps import Json, line_json


def certificate_of(board: Board, log: list[list[int]], first: int = 0) -> Certificate:
    """Read the steps off the trail, from its mark `first`. Raises OutOfBudget.

    The last round is read first, since a contradiction is traced with its round undone.
    """
    marks, rounds = board.trail[: board.tally[MARKED]].tolist(), []
    values = [cell.bit_length() - 1 for cell in board.sets.tolist()]
    for number, (technique, end, _) in reversed(list(enumerate(log, 1))):
        start = log[number - 2][1] if number > 1 else first
        if technique == CONTRADICTION:
            undo(board, start)
        heading = {"round": number, "technique": TECHNIQUES[technique].slug}
        steps = _steps(board, technique, marks[start:end], values)
        rounds.append([heading | step for step in steps])
    return [step for steps in reversed(rounds) for step in steps]


def _steps(
    board: Board, technique: int, marks: list[list[int]], values: list[int]
) -> Iterator[Json]:
    width, height = board.width, board.height
    for line, group in groupby(marks, itemgetter(0)):
        if technique == CONTRADICTION:
            for _, column, value in group:
                cell = line * width + column
                yield _chain_json(board, chain_from(board, cell, value, cell))
        elif technique == RULING_OUT:
            yield _ruling_json(board, line, [(position, value) for _, position, value in group])
        else:
            first, step = (line * width, 1) if line < height else (line - height, width)
            settled = [[at, values[first + step * at]] for at in sorted({at for _, at, _ in group})]
            if technique == CROSS_CHECK:
                yield from ({"cell": [line, column], "value": value} for column, value in settled)
            else:
                yield line_json(line, height) | {"settled": settled}


def _ruling_json(board: Board, line: int, pairs: Pairs) -> Json:
    return line_json(line, board.height) | {"ruled_out": [*map(list, pairs)]}


def _chain_json(board: Board, chain: Chain) -> Json:
    return {
        "cell": list(divmod(chain.cell, board.width)),
        "assume": chain.assumed,
        "steps": [_ruling_json(board, line, pairs) for line, pairs in chain.steps],
        "conflict": line_json(chain.broken_line, board.height),
    }
