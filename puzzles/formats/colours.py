"""What the formats that carry colour share.

A file calls each of its colours by a *key*, such as a letter or a name. Its puzzle is in colour
only if more than one is used.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from PIL import ImageColor

from puzzles.formats.clues import check_goal, clue_on
from puzzles.formats.results import BadLine, Credit, Found, quoted
from puzzles.formats.streams import Line
from solver.colour_nonogram.puzzle import ColourNonogram, checked_palette
from solver.core.certification import Record
from solver.core.grid import Size
from solver.core.limits import Refusal
from solver.core.palette import LETTERS, Palette
from solver.nonogram.puzzle import OPEN

Clues = Sequence[Sequence[tuple[int, str]]]
"""For each line, the length and the key of each block."""
Table = Mapping[str, str]
"""How the file writes the colour of each key: in hex digits, or by its X11 name."""

_LETTERED = re.compile(r"([0-9]+)([^0-9]?)")
_CHANNELS = re.compile(r"(?:rgb *\( *)?([0-9]{1,3})[ ,]+([0-9]{1,3})[ ,]+([0-9]{1,3})\b", re.I)


def colour_at(text: str) -> str:
    """The colour with which the rest of a line begins, as one word. A remark may follow it."""
    if (channels := _CHANNELS.match(text)) and max(levels := [*map(int, channels.groups())]) < 256:
        return bytes(levels).hex()
    words = [word.strip("\"'") for word in text.split(maxsplit=2)[:2]]
    if (name := "".join(words).lower()) in ImageColor.colormap:
        return name
    return text if channels else words[0]


def spelt_as_in(table: Table, key: str) -> str:
    """A key in the case of its declaration. Case matters only where two keys differ by it."""
    alike = [each for each in table if each.lower() == key.lower()]
    return alike[0] if len(alike) == 1 else key


def check_once(declared: Iterable[tuple[str, str]]) -> None:
    table: dict[str, str] = {}
    for key, colour in declared:
        if (first := table.setdefault(key, colour)) != colour:
            raise Refusal(
                f"{quoted(key)} is given two colours, {quoted(first)} and {quoted(colour)}"
            )


def hex_of(written: str) -> str:
    digits = re.fullmatch(r"#?((?:[0-9a-f]{3}){1,2})", text := written.strip().lower())
    if "/" in text or "\\" in text:
        raise Refusal(f"{quoted(written)} is a triangle, and triangles are not supported")
    if not digits and text not in ImageColor.colormap:
        raise Refusal(f"{quoted(written)} is not a colour: write its hex digits, such as ff0000")
    return "#" + bytes(ImageColor.getrgb(f"#{digits[1]}" if digits else text)).hex()


def palette_of(table: Table, used: Iterable[str]) -> tuple[list[str], Palette]:
    """The keys that are used, in the table's order, and their colours."""
    wanted = set(used)
    if stray := wanted - table.keys():
        raise Refusal(f"the file does not say what colour {quoted(min(stray))} is")
    keys = [key for key in table if key in wanted]
    return keys, checked_palette([hex_of(table[key]) for key in keys])


def keys_in(*lists: Clues) -> set[str]:
    return {key for clues in lists for clue in clues for _, key in clue}


def lettered(line: Line) -> list[tuple[str, str]]:
    """The digits and the key of each block of a clue such as `3a, 1b, 2`, if it is one."""
    blocks = [_LETTERED.fullmatch(word) for word in re.findall(r"[^\s,;]+", line.text)]
    return [(block[1], block[2]) for block in blocks if block] if all(blocks) else []


def of_clues(
    table: Table, rows: Clues, columns: Clues, credit: Credit, place: str
) -> tuple[Found, list[str]]:
    """The puzzle, and the keys of its colours. Its totals must agree, or it was misread."""
    size = Size.checked(len(columns), len(rows))
    keys, palette = palette_of(table, keys_in(rows, columns))
    record: Record = {"width": size.width, "height": size.height, "colours": palette}
    for name, clues in (("row_clues", rows), ("column_clues", columns)):
        record[name] = [[[length, keys.index(key) + 1] for length, key in clue] for clue in clues]
    for key, colour in zip(keys, palette, strict=True):
        across, down = (
            sum(length for clue in clues for length, each in clue if each == key)
            for clues in (rows, columns)
        )
        if across != down:
            raise Refusal(f"the rows paint {across} cells {colour}, and the columns paint {down}")
    return Found(ColourNonogram.from_record(record).record(), credit, place), keys


def of_cells(
    table: Table, size: Size, cells: Sequence[str | None], credit: Credit, place: str
) -> Found:
    """The puzzle of a picture, which has a key for each cell, or None where it is blank."""
    keys, palette = palette_of(table, (key for key in cells if key is not None))
    picture = _picture(keys, cells)
    record = ColourNonogram.from_picture(size, picture, palette).record()
    return Found(record, credit, place, drawing=picture)


def with_goal(
    found: Found, keys: list[str], size: Size, cells: Sequence[str | None], line: int
) -> Found:
    """A picture that comes with the clues must be an answer to them."""
    if stray := set(cells) - {None, *keys}:
        raise BadLine(line, f"the goal has {quoted(min(map(str, stray)))}, which no clue has")
    puzzle, picture = ColourNonogram.from_record(found.record), _picture(keys, cells)
    check_goal(puzzle, ColourNonogram.from_picture(size, picture, puzzle.colours), line)
    return Found(found.record, found.credit, found.place, drawing=picture)


def _picture(keys: list[str], cells: Sequence[str | None]) -> str:
    marks: dict[str | None, str] = {None: OPEN, **dict(zip(keys, LETTERS, strict=False))}
    return "".join(marks[key] for key in cells)


Split = Callable[[Line], list[tuple[str, str]]]
"""Gives the digits and the key of each block on a line, or nothing if it is no clue in colour."""


def bare(line: Line, split: Split) -> Line:
    """A clue without its colours, for the checks that black and white makes."""
    if re.fullmatch(r"[0-9\s,;]*", line.text) or not (blocks := split(line)):
        return line
    return Line(line.number, " ".join(digits for digits, _ in blocks))


def keys_on(lines: Iterable[Line], split: Split) -> set[str]:
    return {key for line in lines for digits, key in split(line) if digits.strip("0")}


def clues_on(lines: Iterable[Line], split: Split) -> Clues:
    return [
        list(zip(clue_on(bare(line, split)), (key for _, key in split(line)), strict=False))
        for line in lines
    ]
