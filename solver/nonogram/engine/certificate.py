"""Writing the certificate of a board that has just been solved in rounds."""

from itertools import islice

from solver.core.certification import Certificate
from solver.nonogram.engine.bits import Integers
from solver.nonogram.engine.board import MARKED, Board, undo
from solver.nonogram.engine.chains import chain_from
from solver.nonogram.engine.steps import VALUE_NAMES, Chain, Json
from solver.nonogram.techniques import CONTRADICTION, TECHNIQUES


def certificate_of(board: Board, log: Integers) -> Certificate:
    """Read the steps off the trail. Raises OutOfBudget.

    Line steps are written as by `LineStep.json`, but in place: they are most of a verdict's time.
    """
    marks = zip(*board.trail[: board.tally[MARKED]].T.tolist(), strict=True)
    techniques, ends, _ = log.T.tolist()
    chains = _chains(board, techniques, ends) if CONTRADICTION in techniques else []
    certificate: Certificate = []
    start, height = 0, board.height
    for number, technique in enumerate(techniques, 1):
        slug, end, current = TECHNIQUES[technique].slug, ends[number - 1], None
        for line, position, value in islice(marks, end - start):
            if technique == CONTRADICTION:
                certificate.append({"round": number, "technique": slug} | chains.pop().json(height))
            elif line != current:
                kind, index = ("row", line) if line < height else ("column", line - height)
                step: Json = {
                    "round": number,
                    "technique": slug,
                    kind: index,
                    VALUE_NAMES[value]: [position],
                }
                certificate.append(step)
                current = line
            else:
                step.setdefault(VALUE_NAMES[value], []).append(position)
        start = end
    return certificate


def _chains(board: Board, techniques: list[int], ends: list[int]) -> list[Chain]:
    """The contradiction steps, last first: each needs its round undone."""
    chains = []
    for technique, start, end in reversed(list(zip(techniques, [0, *ends], ends, strict=False))):
        if technique == CONTRADICTION:
            made = board.trail[start:end].tolist()
            undo(board, start)
            chains += [
                chain_from(board, (row, column), 1 - value) for row, column, value in made[::-1]
            ]
    return chains
