"""Nonogram clues as text, which several formats share."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from puzzles.formats.document import written
from puzzles.formats.results import BadLine, blaming, quoted
from puzzles.formats.streams import Line
from solver.arguments import check_inferred
from solver.colour_nonogram.puzzle import ColourNonogram
from solver.core.grid import Size, column_name
from solver.core.limits import MAX_SIDE, Refusal
from solver.nonogram.puzzle import Clue, Nonogram

Puzzle = TypeVar("Puzzle", Nonogram, ColourNonogram)

_BLOCK = re.compile(r'[^\s,;"\[\]]+')
_CLUE = re.compile(r"(?:0|[1-9][0-9]{0,2}(?:[\s,;]+[1-9][0-9]{0,2})*)[\s,;]*")
_SPACED = re.compile(r"[0-9] +[0-9]")
_LISTED = re.compile(r"[0-9] *[,;] *[0-9]")
_LENGTH = re.compile(r"[0-9]{1,9}")
_COLOURED = re.compile(r"[0-9]+[a-zA-Z]")


def clue_from(blocks: Sequence[str]) -> Clue:
    if len(blocks) > MAX_SIDE:
        raise Refusal(f"the clue is over the limit of {MAX_SIDE} blocks")
    for block in blocks:
        if _COLOURED.fullmatch(block):
            raise Refusal(f"{quoted(block)} is a block in colour, but no colours are declared")
        if not _LENGTH.fullmatch(block):
            raise Refusal(f"{quoted(block)} is not the length of a block")
    clue = tuple(map(int, blocks))
    if clue == (0,):
        return ()
    if not all(1 <= block <= MAX_SIDE for block in clue):
        raise Refusal(f"a block is 1 to {MAX_SIDE} long, and 0 stands alone")
    return clue


def is_clue(line: Line) -> bool:
    return bool(_CLUE.fullmatch(line.text))


def _blocks_on(line: Line) -> list[str]:
    """A clue may be quoted, as in a spreadsheet, or be an item of a list in YAML."""
    if _SPACED.search(line.text) and _LISTED.search(line.text):
        cause = "both commas and spaces part the numbers, so these may be several clues"
        raise BadLine(line.number, f"{cause}: write one clue a line")
    return _BLOCK.findall(line.text.removeprefix("- "))


def clue_on(line: Line) -> Clue:
    with blaming(line.number):
        return clue_from(_blocks_on(line))


def _uncoloured(line: Line) -> Line:
    plain = (block[:-1] if _COLOURED.fullmatch(block) else block for block in _blocks_on(line))
    return Line(line.number, " ".join(plain) or line.text)


def _has_one_colour(lines: Iterable[Line]) -> bool:
    """Some programs name the colour of every block, also where there is only black."""
    blocks = (block for line in lines for block in _blocks_on(line) if block != "0")
    return len({block.lstrip("0123456789") for block in blocks}) == 1


def uncounted_lines(heading: Line, lines: Sequence[Line], what: str) -> list[Line]:
    """The clues of a file that does not give its size. Blank lines at the end are not clues."""
    clues = written(lines)
    if not clues:
        raise BadLine(heading.number, f"there are no {what}")
    count = lines.index(clues[-1]) + 1
    if count > MAX_SIDE:
        raise BadLine(heading.number, f"{count} {what} are over the size limit of {MAX_SIDE}")
    return list(lines[:count])


def clue_lines(heading: Line, lines: Sequence[Line], count: int, what: str) -> list[Line]:
    """The `count` lines that are clues. Blank ones are clues only if there are too few others."""
    clues = written(lines)
    # A line that is no clue explains a wrong count better than the count does.
    for line in clues[: count + 1]:
        clue_on(_uncoloured(line))
    if len(clues) == count:
        return clues
    if len(clues) > count or len(lines) < count:
        raise BadLine(heading.number, f"there should be {count} {what}, and there are {len(clues)}")
    if written(lines[count:]):
        raise unclear_blanks(lines)
    return list(lines[:count])


def unclear_blanks(lines: Iterable[Line]) -> BadLine:
    return BadLine(
        next(line.number for line in lines if not line.text),
        "a clue is missing, or it is unclear which blank lines are clues: write 0 for an empty one",
    )


def nonogram_on(rows: Sequence[Line], columns: Sequence[Line]) -> Nonogram:
    if _has_one_colour((*rows, *columns)):
        rows, columns = list(map(_uncoloured, rows)), list(map(_uncoloured, columns))
    puzzle = Nonogram(tuple(map(clue_on, rows)), tuple(map(clue_on, columns)))
    # A lost clue lets a blank line pass for an empty one, but it also upsets the totals.
    if not is_balanced(puzzle) and not all(line.text for line in (*rows, *columns)):
        raise unclear_blanks((*rows, *columns))
    return puzzle


def is_balanced(puzzle: Nonogram) -> bool:
    return puzzle.filled == sum(map(sum, puzzle.column_clues))


def inferred(rows: Sequence[Line], columns: Sequence[Line], how: str) -> Nonogram:
    """The puzzle of a file that does not spell out its size, or which lines are which."""
    Size.checked(len(columns), len(rows))
    puzzle = nonogram_on(rows, columns)
    check_inferred(puzzle, how)
    return puzzle


def check_blanks(lines: Sequence[Line], crossing: Iterable[Clue]) -> None:
    """With no size, blank lines may only group the clues, unless a crossing clue needs them all."""
    if len(written(lines)) < len(lines) > max(sum(clue) + len(clue) - 1 for clue in crossing):
        raise BadLine(
            next(line.number for line in lines if not line.text),
            "with no size given, a blank line may be an empty clue or not: write 0, or remove it",
        )


def check_goal(puzzle: Puzzle, goal: Puzzle, line: int) -> None:
    """A picture that comes with the clues must be an answer to them."""
    if goal.size != puzzle.size:
        raise BadLine(line, f"the goal is {goal.size}, and the clues are for {puzzle.size}")
    names = [f"row {row + 1}" for row in range(puzzle.size.height)]
    names += [f"column {column_name(column)}" for column in range(puzzle.size.width)]
    given, drawn = puzzle.row_clues + puzzle.column_clues, goal.row_clues + goal.column_clues
    for name, clue, spelt in zip(names, given, drawn, strict=True):
        if clue != spelt:
            raise BadLine(line, f"the goal does not match the clue of {name}")


def clue_texts(clues: Iterable[Clue], separator: str, empty: str = "0") -> list[str]:
    return [separator.join(map(str, clue)) or empty for clue in clues]
