"""The lessons' diagrams, written in a line of a template. Tests hold each to the engines.

Rows and names are separated by spaces, and the clues of a whole nonogram by commas. In colour a
block is written `3a`, and a capital notes that a cell does not have that letter's colour.
"""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from django import template

from solver.colour_nonogram.puzzle import SIGNS, clue_of
from solver.core.grid import cell_name, column_name
from solver.core.palette import LETTERS, STANDARD, paints_of
from solver.minesweeper import rules as minesweeper
from solver.nonogram import rules as nonogram
from solver.nonogram.puzzle import OPEN

register = template.Library()

SAFE, MINED, NOTED = "s", "m", "o"
PAINTS = paints_of(STANDARD[:3])
WORDS = {**nonogram.LEGEND, **{paint.sign: paint.name for paint in PAINTS}}
IN_COLOUR: dict[str, Any] = {"kind": "nonogram colour-nonogram always-light", "paints": PAINTS}
LINE_LABELS = {"left": "Far left", "right": "Far right", "ways": "Could be", "wrong": "Cannot be"}


class Square(NamedTuple):
    shows: str
    words: str
    classes: str = ""
    odds: str = ""
    ruled_out: int = 0


class Row(NamedTuple):
    squares: list[Square]
    name: str = ""
    clue: str = ""


@dataclass(frozen=True)
class Panel:
    caption: str
    rows: list[Row]
    column_clues: list[str] = field(default_factory=list)
    cited: list[str] = field(default_factory=list)
    """The names of the rows and columns whose clues stand out."""

    @property
    def columns(self) -> list[tuple[str, str]]:
        clues = self.column_clues or [""] * len(self.rows[0].squares)
        return [(column_name(column), clue) for column, clue in enumerate(clues)]


@register.inclusion_tag("learn/lessons/_diagram.html")
def minefield(rows: str, mines: int, clues: str = "", odds: str = "") -> dict[str, Any]:
    """A position with `mines` in all. Of its covered cells, the clues prove `s` safe and `m` a
    mine, and `o` is only pointed at. `odds` has a per cent for each covered cell."""
    cited, grid = clues.split(), rows.split()
    left = mines - rows.count(minesweeper.FLAG)
    shows_counter = "counter" in cited or odds
    caption = f"Mines left: {left}" if shows_counter else "What you see"
    panels = [Panel(caption, _field_rows(grid, cited, odds.split(), after=False))]
    if cited:
        panels.append(Panel("What follows", _field_rows(grid, cited, [], after=True)))
    source = {"rows": grid, "mines": mines, "clues": cited, "odds": odds.split()}
    return {"kind": "minesweeper", "panels": panels, "minefield": source}


def _field_rows(grid: list[str], cited: list[str], odds: list[str], *, after: bool) -> list[Row]:
    chances = iter(odds)

    def square(symbol: str, name: str) -> Square:
        if after and symbol == SAFE:
            return Square(minesweeper.COVERED, "safe", "settled proved-safe")
        if after and symbol == MINED:
            return Square(minesweeper.FLAG, "a mine", "settled proved-mine")
        if symbol == NOTED:
            return Square(minesweeper.COVERED, "covered, on the frontier", "mentioned")
        if symbol in (SAFE, MINED, minesweeper.COVERED):
            return Square(minesweeper.COVERED, "covered", odds=next(chances, ""))
        return Square(symbol, minesweeper.LEGEND[symbol], "cited" if name in cited else "")

    return [
        Row([square(symbol, cell_name(row, at)) for at, symbol in enumerate(cells)], str(row + 1))
        for row, cells in enumerate(grid)
    ]


@register.inclusion_tag("learn/lessons/_diagram.html")
def line(clue: str, before: str, after: str, **tries: str) -> dict[str, Any]:
    """One nonogram line, with any placements that the lesson tries: see LINE_LABELS."""
    rows = [Row(_marks(before), "You see", clue)]
    for key, placements in tries.items():
        rows += [
            Row(_marks(cells, classes=f"tried {key}"), LINE_LABELS[key])
            for cells in placements.split()
        ]
    rows.append(Row(_marks(after, before), "So", clue))
    source = {"clue": clue, "before": before, "after": after, "tries": tries}
    looks = IN_COLOUR if clue[-1] in LETTERS else {"kind": "nonogram"}
    return looks | {"panels": [Panel("", rows)], "line": source}


@register.inclusion_tag("learn/lessons/_diagram.html")
def picture(row_clues: str, column_clues: str, **views: str) -> dict[str, Any]:
    """A whole nonogram. Each keyword is a panel's caption, with underscores for spaces."""
    across, down = (
        [clue.strip() for clue in side.split(",")] for side in (row_clues, column_clues)
    )
    panels = [_panel(caption, view, across, down) for caption, view in views.items()]
    source = {"rows": across, "columns": down, "views": views}
    return {"kind": "nonogram", "panels": panels, "picture": source}


@register.inclusion_tag("learn/lessons/_diagram.html")
def painting(solution: str, clues: str = "", **views: str) -> dict[str, Any]:
    """A whole colour nonogram, like `picture`. The lines that `clues` names stand out."""
    rows = solution.split()
    across, down = (
        [" ".join(f"{length}{SIGNS[colour]}" for length, colour in clue_of(each)) for each in lines]
        for lines in (rows, map("".join, zip(*rows, strict=True)))
    )
    cited = [name.split()[1] for name in clues.split(",") if name]
    earlier = ["", *views.values()] if cited else [""] * len(views)
    panels = [
        replace(_panel(caption, view, across, down, before), cited=cited)
        for (caption, view), before in zip(views.items(), earlier, strict=False)
    ]
    return IN_COLOUR | {"panels": panels, "painting": {"rows": rows, "views": views}}


@register.filter
def chips(clue: str) -> list[tuple[str, int, str]]:
    """Each block of a clue: its length, and in colour its colour's number and name."""
    blocks = ((block.rstrip(LETTERS), block[-1]) for block in clue.split())
    return [(length, LETTERS.find(sign) + 1, WORDS.get(sign, "")) for length, sign in blocks]


def _panel(caption: str, view: str, across: list[str], down: list[str], before: str = "") -> Panel:
    lines = enumerate(zip(view.split(), (before or view).split(), across, strict=True), 1)
    rows = [Row(_marks(now, then), str(number), clue) for number, (now, then, clue) in lines]
    return Panel(caption.replace("_", " "), rows, down)


def _marks(cells: str, before: str = "", classes: str = "") -> list[Square]:
    """The squares of a line of a diagram.

    Cells that were open `before` and are no longer stand out.
    """
    return [
        Square(OPEN, f"not {WORDS[now.lower()]}", ruled_out=SIGNS.index(now.lower()))
        if now.isupper()
        else Square(now, WORDS[now], "fresh" if then == OPEN != now else classes)
        for now, then in zip(cells, before or cells, strict=True)
    ]
