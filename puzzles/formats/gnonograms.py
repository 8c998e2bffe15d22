"""The `.gno` format of Gnonograms: `[Dimensions]`, `[Row clues]`, `[Column clues]` and others."""

import re
from collections.abc import Iterator, Sequence

from puzzles.formats import clues
from puzzles.formats.document import Document, written
from puzzles.formats.results import BadLine, Credit, Fault, Found, attempt, one_line
from puzzles.formats.streams import Line
from solver.core.grid import Size
from solver.core.limits import Refusal

_HEADING = re.compile(r"\[\s*([a-z][a-z ]*?)\s*\]", re.IGNORECASE)
_NEEDED = ("dimensions", "row clues", "column clues")


def _name_of(line: Line) -> str:
    match = _HEADING.fullmatch(line.text)
    return match[1].lower() if match else ""


def recognises(document: Document) -> bool:
    return any(_name_of(line) in _NEEDED for line in document.lines)


def read(document: Document) -> Iterator[Found | Fault]:
    yield attempt(document.name, document.lines[0].number, _puzzle, document.lines)


def _sections(lines: Sequence[Line]) -> dict[str, list[Line]]:
    """Each section's heading, and then its lines."""
    sections: dict[str, list[Line]] = {}
    section: list[Line] = []
    for line in lines:
        if name := _name_of(line):
            if name in sections and name in _NEEDED:
                raise BadLine(line.number, f"{line.text} comes twice: a .gno file holds one puzzle")
            section = sections[name] = []
        elif not sections and clues.is_clue(line):
            raise BadLine(line.number, "this clue stands above the first [section]")
        section.append(line)
    return sections


def _puzzle(lines: Sequence[Line], place: str) -> Found:
    sections = _sections(lines)
    if missing := [name for name in _NEEDED if name not in sections]:
        raise Refusal(f"the puzzle has no [{missing[0].capitalize()}]")
    (heading, *sides), (above_rows, *rows), (above_columns, *columns) = (
        sections[name] for name in _NEEDED
    )
    numbers = " ".join(line.text for line in written(sides)[:3]).split()
    if len(numbers) != 2 or not all(re.fullmatch("[0-9]{1,9}", number) for number in numbers):
        raise BadLine(heading.number, "the dimensions are the height and then the width")
    size = Size.checked(int(numbers[1]), int(numbers[0]))
    puzzle = clues.nonogram_on(
        clues.clue_lines(above_rows, rows, size.height, "row clues"),
        clues.clue_lines(above_columns, columns, size.width, "column clues"),
    )
    title, licence = (
        next((one_line(line.text) for line in written(sections.get(name, [])[1:])), "")
        for name in ("description", "license")
    )
    return Found(puzzle.record(), Credit(title=title, licence=licence), place)
