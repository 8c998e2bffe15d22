"""Boards and their thumbnails."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.text import get_text_list

from puzzles import thumbnails
from solver.core.editor import Canvas
from solver.core.grid import Cell, Size, cell_name, column_name
from solver.core.play import View
from solver.core.profile import Tag
from solver.game import Game

register = template.Library()

MOST_NAMED = 4
PATTERN_LETTERS = {"B": "Basic", "H": "Hole", "T": "Triangle"}


@register.simple_tag
@lru_cache(maxsize=2048)
def thumbnail(game: Game[Any], puzzle: Any, solved: bool = False, view: View = "") -> SafeString:
    """A small picture of a board. It is cached, since that of a solved puzzle may take a solve."""
    view = view or (game.looks.keepsake(puzzle) if solved else game.rules.start(puzzle))
    return thumbnails.thumbnail(game.looks.sketch(puzzle, view))


@register.simple_tag
def board(
    game: Game[Any],
    puzzle: Any,
    view: View,
    playable: bool = False,
    toolbar: bool = False,
    on_card: bool = False,
) -> SafeString:
    """Draw a board. On a card it has its readouts, and gets its tools when it becomes live.

    The game's own template gets only what a player is told, and so can spoil nothing.
    """
    context = {
        "kind": game.slug,
        "legend": game.rules.legend,
        "told": game.unspoiled(puzzle),
        "size": puzzle.size,
        "rows": _cell_rows(puzzle.size, view, game.rules.legend),
        "playable": playable,
        "toolbar": playable or toolbar,
        "on_card": on_card,
    }
    return render_to_string(f"play/boards/{game.slug}.html", context)


@register.simple_tag
def canvas(game: Game[Any], size: Size, marks: Canvas) -> SafeString:
    """A board with no clues, for the editor to draw on."""
    legend = game.editor.legend
    rows = _cell_rows(size, marks, legend)
    context = {"kind": game.slug, "legend": legend, "size": size, "rows": rows, "drawable": True}
    context["board_template"] = f"play/boards/{game.slug}.html"
    return render_to_string("play/boards/_canvas.html", context)


def _cell_rows(
    size: Size, view: View, legend: Mapping[str, str]
) -> list[list[tuple[str, str, str]]]:
    """For each cell of each row: its name, the sign that it shows, and that sign in words."""
    columns = column_names(size)
    return [
        [
            (f"{column}{number}", sign, legend[sign])
            for column, sign in zip(columns, row, strict=True)
        ]
        for number, row in enumerate(size.rows(view), 1)
    ]


@register.filter
def column_names(size: Size) -> list[str]:
    return [column_name(column) for column in range(size.width)]


@register.filter
def beside(items: list[Any], others: list[Any]) -> list[tuple[Any, Any]]:
    return list(zip(items, others, strict=True))


@register.filter
def longest(lists: list[list[Any]]) -> int:
    return max(1, *map(len, lists))


@register.filter
def widest(clues: list[list[int]]) -> float:
    """The room that the widest clue needs, in numbers of one digit."""
    return max(1, *(len(clue) + 0.75 * sum(length > 9 for length in clue) for clue in clues))


@register.filter
def in_words(moves: Sequence[tuple[str, int, int]]) -> str:
    """Such as "Flag B2. Reveal C1 and C2." or "Fill C3-R3.", and never much longer."""
    cells: dict[str, list[Cell]] = {}
    for action, row, column in moves:
        cells.setdefault(action, []).append((row, column))
    return " ".join(f"{action.capitalize()} {_named(some)}." for action, some in cells.items())


def _named(cells: list[Cell]) -> str:
    runs: list[list[Cell]] = []
    in_a_line = 1 in (len({row for row, _ in cells}), len({column for _, column in cells}))
    for cell in sorted(cells):
        if not (in_a_line and runs and sum(cell) - sum(runs[-1][-1]) == 1):
            runs.append([])
        runs[-1].append(cell)
    parts = [part for run in runs for part in ([run] if len(run) > 2 else [[one] for one in run])]
    names = ["–".join(cell_name(*end) for end in sorted({part[0], part[-1]})) for part in parts]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{sum(map(len, parts[MOST_NAMED - 1 :]))} more"]
    return str(get_text_list([*names], "and"))


@register.filter
def patterns(game: Game[Any], slugs: Sequence[str]) -> list[Tag]:
    return [tag for slug in slugs for tag in game.patterns if tag.slug == slug]


@register.filter
def spelt_out(name: str) -> str:
    """A pattern's name for use beside a board, where "B1" would be taken for a cell."""
    return re.sub(r"^[BHT](?=\d)", lambda letter: f"{PATTERN_LETTERS[letter[0]]} ", name)


@register.filter
def technique(game: Game[Any], slug: str | None) -> Tag | None:
    return next((tag for tag in game.techniques if tag.slug == slug), None)


@register.filter
def as_json(value: object) -> str:
    """A value as JSON, for a data attribute, where the template escapes it like any text."""
    return json.dumps(value, separators=(",", ":"))
