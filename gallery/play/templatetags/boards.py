"""Boards and their thumbnails."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.text import get_text_list

from puzzles import thumbnails
from solver.core.editor import Canvas
from solver.core.grid import Cell, Size, cell_name, column_name
from solver.core.palette import paints_of
from solver.core.phrases import capitalised, listed
from solver.core.play import View
from solver.core.profile import Tag
from solver.core.sketch import Paint
from solver.game import Game

register = template.Library()

MOST_NAMED = 4
MOST_ACTIONS = 3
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
    paints = game.looks.paints(puzzle)
    legend = {**game.rules.legend, **{paint.sign: paint.name for paint in paints}}
    context = {
        "kind": game.slug,
        "legend": legend,
        "paints": paints,
        "told": game.unspoiled(puzzle),
        "size": puzzle.size,
        "rows": _cell_rows(puzzle.size, view, legend, paints, game.looks.ruled_out),
        "playable": playable,
        "toolbar": playable or toolbar,
        "on_card": on_card,
    }
    return render_to_string(f"play/boards/{game.slug}.html", context)


@register.simple_tag
def canvas(game: Game[Any], size: Size, marks: Canvas, colours: Sequence[str] = ()) -> SafeString:
    """A board with no clues, for the editor to draw on."""
    editor = game.editor.using(colours)
    context = {
        "kind": game.slug,
        "legend": editor.legend,
        "paints": paints_of(editor.colours),
        "size": size,
        "rows": _cell_rows(size, marks, editor.legend),
        "drawable": True,
        "board_template": f"play/boards/{game.slug}.html",
    }
    return render_to_string("play/boards/_canvas.html", context)


def _cell_rows(
    size: Size,
    view: View,
    legend: Mapping[str, str],
    paints: Sequence[Paint] = (),
    ruled_out: Callable[[str], list[int]] = lambda sign: [],
) -> list[list[tuple[str, str, str, list[int]]]]:
    """For each cell of each row: its name, its sign, that sign in words, and what it rules out."""
    columns, names = column_names(size), ["empty", *(paint.name for paint in paints)]
    notes = {sign: ruled_out(sign) for sign in set(view)}
    words = {
        sign: f"not {listed((names[value] for value in note), 'or')}" if note else legend[sign]
        for sign, note in notes.items()
    }
    return [
        [
            (f"{column}{number}", sign, words[sign], notes[sign])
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
def blocks(clue: list[Any]) -> list[tuple[int, int]]:
    """The length and the colour of each block of a clue. In black and white the colour is 0."""
    return [(block, 0) if isinstance(block, int) else tuple(block) for block in clue or [0]]


@register.filter
def spoken(clue: list[Any], paints: Sequence[Paint]) -> str:
    """Such as "1, 3" or "1 red, 3 blue"."""
    return ", ".join(f"{n} {paints[at - 1].name}" if at else str(n) for n, at in blocks(clue))


@register.filter
def widest(clues: list[list[Any]]) -> float:
    """The room that the widest clue needs, in numbers of one digit."""
    return max(sum(1.75 if length > 9 else 1 for length, _ in blocks(clue)) for clue in clues)


@register.simple_tag
def in_words(game: Game[Any], puzzle: Any, moves: Sequence[tuple[str, int, int]]) -> str:
    """Such as "Flag B2. Reveal C1 and C2." or "Paint C3-R3 red.", and never much longer."""
    cells: dict[str, list[Cell]] = {}
    for action, row, column in moves:
        cells.setdefault(game.rules.phrase(puzzle, action), []).append((row, column))
    if len(cells) > MOST_ACTIONS:
        return f"Mark {_named([*{move[1:] for move in moves}])} as the reason says."
    return " ".join(capitalised(f"{words.format(_named(some))}.") for words, some in cells.items())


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
