"""The XML format of webpbn.com: a `puzzleset` of puzzles, each with its `clues`."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from puzzles.formats import clues, colours
from puzzles.formats.cells import picture_of
from puzzles.formats.document import Document, check_headings
from puzzles.formats.markup import line_of, parse_xml, text_of
from puzzles.formats.results import (
    BadLine,
    Credit,
    Fault,
    Found,
    attempt,
    blaming,
    quoted,
    short_text,
)
from solver.arguments import check_inferred
from solver.core.certification import Record
from solver.core.grid import Size
from solver.core.limits import Refusal
from solver.core.palette import LETTERS
from solver.nonogram.puzzle import Clue, Nonogram

_DECLARATION = re.compile(r"\A\s*<\?xml[^>\n]*>", re.IGNORECASE)
_ENCODING = re.compile(rb"""<\?xml[^>]* encoding *= *["'](?!(?i:utf-?(8|16)|us-ascii))""")
_START = re.compile(r"^[ \t]*<(\?xml|!doctype|!--|puzzle)", re.IGNORECASE | re.MULTILINE)
_LICENCE_NOTE = "Licence: "


def recognises(document: Document) -> bool:
    return bool(_START.search(document.text))


def read(document: Document) -> Iterator[Found | Fault]:
    text = document.text
    if text.count("<") - text.count("</") + text.count("=") > (most := document.most_parts):
        raise Refusal(f"the XML is over the limit of {most:,} elements and attributes")
    titles = _START.split(text, maxsplit=1)[0]
    check_headings(enumerate(titles.split("\n"), 1))
    # The parser follows a declared code page. Editors convert Unicode and leave its name as it was.
    declares = _ENCODING.match(document.data)
    source = document.data if declares else _DECLARATION.sub("", text[len(titles) :])
    root = parse_xml(source, first_line=titles.count("\n") + 1)
    puzzles = list(root.iter("puzzle"))
    if not puzzles:
        raise BadLine(line_of(root), "the XML has no <puzzle>")
    # A set's author and copyright hold for its puzzles. Its title is its own.
    inherited = _credit(root, Credit())._replace(title="")
    for puzzle in puzzles:
        yield attempt(document.name, line_of(puzzle), _puzzle, puzzle, inherited)


def _credit(element: Element, inherited: Credit) -> Credit:
    notes = map(text_of, element.findall("note"))
    licence = next((note for note in notes if note.startswith(_LICENCE_NOTE)), "")
    texts = {tag: text_of(element.find(tag)) for tag in ("title", "author", "copyright")}
    own = Credit(**texts, licence=licence.removeprefix(_LICENCE_NOTE))
    return inherited._replace(**own.fields())


def _word(element: Element, attribute: str, default: str) -> str:
    return element.get(attribute, default).strip().lower()


def _typed(puzzle: Element, tag: str, kind: str) -> Element | None:
    parts = [part for part in puzzle.findall(tag) if _word(part, "type", "goal") == kind]
    if tag == "clues" and len(parts) > 1:
        raise BadLine(line_of(parts[1]), f'<clues type="{kind}"> comes twice')
    return parts[0] if parts else None


def _clues(puzzle: Element, kind: str) -> tuple[Clue, ...]:
    return tuple(map(_clue, _lines(puzzle, kind)))


def _lines(puzzle: Element, kind: str) -> list[Element]:
    lines = _typed(puzzle, "clues", kind)
    if lines is None:
        raise Refusal(f'the puzzle has no <clues type="{kind}">')
    return _children(lines, "line")


def _clue(line: Element) -> Clue:
    with blaming(line_of(line)):
        return clues.clue_from([text_of(count) for count in _children(line, "count")])


def _children(parent: Element, tag: str) -> list[Element]:
    strays = (part.tag != tag or (part.tail or "").strip() for part in parent)
    if (parent.text or "").strip() or any(strays):
        raise BadLine(line_of(parent), f"a <{parent.tag}> may hold only <{tag}> elements")
    return list(parent)


def _cells(puzzle: Element, solution: Element) -> tuple[Size, list[str | None]]:
    """A goal's characters, with None for an empty cell. Its rows stand between bars."""
    empty = _background(puzzle)
    text = "".join(image.text or "" for image in solution.findall("image")[:1])
    # Spaces mean nothing, unless a space is the background's character.
    text = text if empty == " " else short_text(text).replace(" ", "")
    rows = re.findall(r"\|([^|]*)\|", text)
    if not rows or len({len(row) for row in rows}) > 1:
        raise BadLine(line_of(solution), "the goal's rows must be of one length, between bars")
    size = Size.checked(len(rows[0]), len(rows))
    return size, [None if cell == empty else cell for cell in "".join(rows)]


def _background(puzzle: Element) -> str:
    return _symbols(puzzle).get(_word(puzzle, "backgroundcolor", "white")) or "."


def _symbols(puzzle: Element) -> dict[str, str | None]:
    """The character of each colour, by name."""
    return {_word(colour, "name", ""): colour.get("char") for colour in puzzle.findall("color")}


def _goal(puzzle: Element, solution: Element) -> tuple[Nonogram, str]:
    """A goal's clues and its picture."""
    size, cells = _cells(puzzle, solution)
    if len(inks := sorted({cell for cell in cells if cell})) > 1:
        empty = _background(puzzle)
        cause = f"the goal has both {inks[0]!r} and {inks[1]!r}: only {empty!r} is an empty cell"
        raise BadLine(line_of(solution), cause)
    picture = picture_of(map(bool, cells))
    return Nonogram.from_picture(size, picture), picture


def _in_colour(puzzle: Element, credit: Credit, place: str) -> Found | None:
    """The puzzle, if its clues have several colours, or it has only a goal and that does."""
    default, goal = _word(puzzle, "defaultcolor", "black"), _typed(puzzle, "solution", "goal")
    declared = [(_word(each, "name", ""), text_of(each)) for each in puzzle.findall("color")]
    table = dict(declared)
    table |= {name: name for name in ("black", "white") if name not in table}
    names: dict[str | None, str] = {"X": "black"}
    names |= {symbol: name for name, symbol in _symbols(puzzle).items() if symbol}
    has_clues = puzzle.find("clues") is not None
    used = {_word(count, "color", default) for count in puzzle.iterfind("clues/line/count")}
    if has_clues and len(used) < 2:
        return None
    if goal is not None:
        size, symbols = _cells(puzzle, goal)
        cells = [names.get(symbol, symbol) for symbol in symbols]
        if not has_clues:
            is_coloured = len(set(symbols) & set(_symbols(puzzle).values()) - {None}) > 1
            return colours.of_cells(table, size, cells, credit, place) if is_coloured else None
    if not has_clues:
        return None
    colours.check_once(declared)
    rows, columns = (
        [
            [
                (length, _word(count, "color", default))
                for length, count in zip(_clue(line), line, strict=False)
            ]
            for line in _lines(puzzle, kind)
        ]
        for kind in ("rows", "columns")
    )
    found, keys = colours.of_clues(table, rows, columns, credit, place)
    return found if goal is None else colours.with_goal(found, keys, size, cells, line_of(goal))


def _puzzle(element: Element, inherited: Credit, place: str) -> Found:
    if (kind := _word(element, "type", "grid")) != "grid":
        raise Refusal(f"the type is {quoted(kind)}, and only a grid is a nonogram")
    if found := _in_colour(element, _credit(element, inherited), place):
        return found
    goal = _typed(element, "solution", "goal")
    if goal is not None and element.find("clues") is None:
        puzzle, picture = _goal(element, goal)
    else:
        puzzle = Nonogram(_clues(element, "rows"), _clues(element, "columns"))
        Size.checked(*puzzle.size)
        check_inferred(puzzle, "as one clue a <line>")
        picture = ""
        if goal is not None:
            drawn, picture = _goal(element, goal)
            clues.check_goal(puzzle, drawn, line_of(goal))
    return Found(puzzle.record(), _credit(element, inherited), place, drawing=picture)


def write(record: Record, solution: str, credit: Credit) -> bytes:
    root = Element("puzzleset")
    puzzle = SubElement(root, "puzzle", type="grid", defaultcolor="black")
    for field, text in credit.fields().items():
        # The format has no element for a licence.
        tag, label = ("note", _LICENCE_NOTE) if field == "licence" else (field, "")
        SubElement(puzzle, tag).text = label + text
    SubElement(puzzle, "color", name="white", char=".").text = "FFFFFF"
    SubElement(puzzle, "color", name="black", char="X").text = "000000"
    for letter, colour in zip(LETTERS, record.get("colours", ()), strict=False):
        SubElement(puzzle, "color", name=letter, char=letter).text = colour[1:]
    for kind, key in (("columns", "column_clues"), ("rows", "row_clues")):
        lines = SubElement(puzzle, "clues", type=kind)
        for clue in record[key]:
            line = SubElement(lines, "line")
            for block in clue:
                if isinstance(block, int):
                    SubElement(line, "count").text = str(block)
                else:
                    SubElement(line, "count", color=LETTERS[block[1] - 1]).text = str(block[0])
    indent(root)
    return f'<?xml version="1.0"?>\n{tostring(root, encoding="unicode")}\n'.encode()
