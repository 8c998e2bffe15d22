"""Writing the certificate of a board that has just been solved in rounds."""

from solver.certification import Certificate
from solver.nonogram.engine.bits import Integers
from solver.nonogram.engine.board import MARKED, Board, undo
from solver.nonogram.engine.chains import chain_from
from solver.nonogram.engine.steps import VALUE_NAMES
from solver.nonogram.techniques import CONTRADICTION, TECHNIQUES


def certificate_of(board: Board, log: Integers) -> Certificate:
    """Read the steps off the trail, last round first: a chain needs its round undone."""
    marks, height = board.trail[: board.tally[MARKED]].tolist(), board.height
    techniques, ends = log[:, 0].tolist(), [0, *log[:, 1].tolist()]
    certificate: Certificate = []
    for number in range(len(log), 0, -1):
        technique, start = techniques[number - 1], ends[number - 1]
        slug, made = TECHNIQUES[technique].slug, marks[start : ends[number]]
        if technique == CONTRADICTION:
            undo(board, start)
            chains = [chain_from(board, (row, column), 1 - value) for row, column, value in made]
            steps = [{"round": number, "technique": slug} | chain.json(height) for chain in chains]
        else:
            steps = _line_steps(number, slug, made, height)
        certificate += reversed(steps)
    return certificate[::-1]


def _line_steps(number: int, slug: str, marks: list[list[int]], height: int) -> Certificate:
    """A round's marks as `LineStep.json` writes them, but without an object for each step."""
    steps: Certificate = []
    current = None
    for line, position, value in marks:
        if line != current:
            current = line
            kind, index = ("row", line) if line < height else ("column", line - height)
            step = {"round": number, "technique": slug, kind: index}
            steps.append(step)
        step.setdefault(VALUE_NAMES[value], []).append(position)
    return steps
