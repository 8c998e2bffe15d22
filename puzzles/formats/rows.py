"""Finding the rows of grids among lines of text, typed by hand or saved by a spreadsheet."""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise, takewhile

from puzzles.formats.document import Document, blocks, is_heading, sections
from puzzles.formats.results import CREDIT_COMMENTS, BadLine, quoted
from puzzles.formats.streams import Line
from solver.core.grid import column_name
from solver.core.limits import MAX_SIDE, Refusal

_SYMBOLS = frozenset("*x#.012345678")
_DRAWN = str.maketrans("█▓■◼⬛░□◻⬜·", "#####.....", "\ufe0e\ufe0f")
_TICKS = {"true": "1", "false": "0"}
_BLANK = "\0"
"""Stands for a spreadsheet's blank cell."""
_WHOLE = re.compile(r"([0-8])[.,]0+")
_SHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]{3,}[!?])")
_SIZE = re.compile(r"([1-9][0-9]{0,8})(?: ?[x×] ?|[\s,;]+)([1-9][0-9]{0,8})[\s,;]*", re.IGNORECASE)


def _delimiter_of(text: str) -> str | None:
    return next((sign for sign in ";\t," if sign in text), None)


def _cells(text: str) -> list[str]:
    """A line's cells in lower case: a spreadsheet's fields, or else its characters."""
    text = text.translate(_DRAWN).lower()
    if delimiter := _delimiter_of(text):
        fields = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    elif " " in text and all(map(_WHOLE.fullmatch, text.split())):
        fields = text.split()
    else:
        return list("".join(text.split()))
    cells = (field.strip() or _BLANK for field in fields)
    return [cell[0] if _WHOLE.fullmatch(cell) else _TICKS.get(cell, cell) for cell in cells]


def is_row(text: str) -> bool:
    """Whether most of a line is cells, as in a row with a slip or two."""
    cells = [cell for cell in _cells(text[: 10 * MAX_SIDE]) if cell != _BLANK]
    return 2 * sum(cell in _SYMBOLS for cell in cells) > len(cells) or bool(text and not cells)


def grids_in(document: Document) -> Iterator[list[Line]]:
    """The lines of each grid. Where tabs part the cells, those at the ends are blank cells."""
    lines = document.lines
    if any("\t" in line.text for line in lines):
        texts = enumerate(document.unstripped, 1)
        lines = [Line(number, text if "\t" in text else text.strip()) for number, text in texts]
    for section in sections(line for line in lines if not line.text.startswith(CREDIT_COMMENTS)):
        yield from _grids(section)


def _grids(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """The rows of each grid. A title after a blank line starts a new one."""
    rows: list[Line] = []
    for block in blocks(lines):
        sure = next((line for line in reversed(block) if is_row(line.text)), (rows or block)[-1])
        is_title = partial(_is_title, _cells(sure.text))
        titles = len(list(takewhile(is_title, block)))
        if titles and rows:
            yield rows
            rows = []
        rows += block[titles:]
    if rows:
        yield rows


def _is_title(row: Sequence[str], line: Line) -> bool:
    """Whether a line above a grid is words, and not a row that needs mending."""
    cells = _cells(line.text)
    if not is_heading(line.text) or _SHEET_ERROR.search(line.text):
        return False
    if _BLANK in cells or (_delimiter_of(line.text) and len(cells) == len(row)):
        return cells[0] != _BLANK and _SYMBOLS.isdisjoint(cells)
    text, signs = "".join(cells), set(row) & _SYMBOLS
    signs |= set("01") if signs <= set("01") else set(".#") if "#" in signs else set(".*")
    run = f"[{''.join(signs)}]"
    if len(text) == len(row) and (is_row(line.text) or set(text) & set("*.#") & signs):
        return False
    return not re.search(f"^{run}{{{max(len(row) - 1, 3)}}}|{run}{{{max(len(row), 4)}}}", text)


def without_size(lines: list[Line]) -> tuple[list[Line], Line | None]:
    """The rows, and the line above them if that is a size and could not be a row itself."""
    first, *rest = lines
    if not (rest and _SIZE.fullmatch(first.text)):
        return lines, None
    cells = _cells(first.text)
    is_numbered = any(re.search("[2-8]", line.text) for line in rest)
    fits = len(cells) == len(_cells(rest[0].text))
    could_be_a_row = fits and (is_numbered or set(cells) <= {"1", "x", _BLANK})
    return (lines, None) if could_be_a_row else (rest, first)


def _row(line: Line) -> Line:
    """A row with one character a cell."""
    cells = _cells(line.text)
    for column, cell in enumerate(cells):
        if len(cell) > 1:
            cause = f"column {column_name(column)} has {quoted(cell.upper())}, which is not a cell"
            raise BadLine(line.number, cause)
    return Line(line.number, "".join(cells))


def rows_of(lines: list[Line], document: Document) -> list[Line]:
    """The rows, once it is sure what every space, blank cell and blank line stands for."""
    if len(lines) > 2 * MAX_SIDE:
        raise Refusal(f"{len(lines):,} rows are over the size limit of {MAX_SIDE}")
    rows = list(map(_row, lines))
    symbols = "".join(row.text for row in rows)
    if "0" in symbols or "." in symbols:
        rows = _without_padding(rows)
    elif _BLANK in symbols:
        _check_edges(rows)
        empty = "0" if set(symbols) <= {_BLANK, "1"} else "."
        rows = [Line(number, text.replace(_BLANK, empty)) for number, text in rows]
    if not any(_delimiter_of(line.text) for line in lines):
        _check_spaces(lines, document, has_empty_cells="0" in symbols or "." in symbols)
    _check_is_one_grid(rows)
    return rows


def _check_is_one_grid(rows: Sequence[Line]) -> None:
    """One row may be cut off by a stray blank line, but two on each side may be two grids."""
    spacing = min((below.number - above.number for above, below in pairwise(rows)), default=1)
    runs = groupby(enumerate(rows), lambda pair: pair[1].number - pair[0] * spacing)
    tall = [run[0][1] for run in (list(pairs) for _, pairs in runs) if len(run) > 1]
    if len(tall) > 1:
        cause = "the blank line above may end a grid or not: remove it, or write ==== between grids"
        raise BadLine(tall[1].number, cause)


def _check_edges(rows: Sequence[Line]) -> None:
    """Where empty cells are blank, a blank edge may be the grid's or only the sheet's."""
    edges = {
        "first row": rows[0].text,
        "last row": rows[-1].text,
        "first column": "".join(row.text[0] for row in rows),
        "last column": "".join(row.text[-1] for row in rows),
    }
    for name, cells in edges.items():
        if not cells.strip(_BLANK):
            cause = f"the {name} is blank, so it may belong to the grid or not"
            raise Refusal(f'{cause}: remove it, or write "0" in every empty cell')


def _without_padding(rows: list[Line]) -> list[Line]:
    """Where empty cells have a symbol, blank ones can only lie around the grid."""
    rows = [Line(number, text.rstrip(_BLANK)) for number, text in rows if text.strip(_BLANK)]
    margin = min(len(row.text) - len(row.text.lstrip(_BLANK)) for row in rows)
    for number, text in rows:
        if (column := text.find(_BLANK, margin)) >= 0:
            cause = f"column {column_name(column)} is blank, though other empty cells have a symbol"
            raise BadLine(number, cause)
    return [Line(number, text[margin:]) for number, text in rows]


def _check_spaces(lines: Sequence[Line], document: Document, has_empty_cells: bool) -> None:
    """Spaces may part or group the cells. As cells they leave the grid's edges unknown."""
    texts = [document.unstripped[line.number - 1].rstrip() for line in lines]
    if has_empty_cells:
        groupings = ([len(word) for word in text.split()] for text in texts)
        is_clear = len({tuple(each[:-1]) for each in groupings if max(each) > 1 < len(each)}) < 2
    else:
        # A grid with no symbol for an empty cell is solid, or has only mines and numbers.
        shapes = {re.sub(r"\S", "#", text) for text in texts}
        is_solid = len(set("".join(texts)) - {" "}) == 1
        has_gaps = " " in lines[0].text or lines[-1].number - lines[0].number >= len(lines)
        is_clear = len(shapes) == 1 and not (is_solid and has_gaps)
    if not is_clear:
        raise Refusal('spaces or short rows seem to stand for empty cells: write "." for each')
