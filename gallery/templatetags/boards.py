"""Boards and their thumbnails."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from html import escape
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.text import get_text_list

from puzzles import thumbnails
from solver.editor import Canvas
from solver.game import Game
from solver.grid import Size, cell_name, column_name
from solver.play import View
from solver.profile import Tag

register = template.Library()

MOST_NAMED = 4


@register.simple_tag
def thumbnail(game: Game[Any], puzzle: Any, solved: bool = False, view: View = "") -> SafeString:
    view = view or (_keepsake(game, puzzle) if solved else game.start(puzzle))
    return thumbnails.thumbnail(game.sketch(puzzle, view))


@register.simple_tag
def board(
    game: Game[Any], puzzle: Any, view: View, playable: bool = False, toolbar: bool = False
) -> SafeString:
    """The game's own template gets only what a player is told, and so can spoil nothing."""
    context = {
        "kind": game.slug,
        "legend": game.legend,
        "told": game.unspoiled(puzzle),
        "size": puzzle.size,
        "rows": _cell_rows(puzzle.size, view, game.legend),
        "playable": playable,
        "toolbar": playable or toolbar,
    }
    return render_to_string(f"boards/{game.slug}.html", context)


@register.simple_tag
def canvas(game: Game[Any], size: Size, marks: Canvas) -> SafeString:
    """A board with no clues, for the editor to draw on."""
    legend = game.editor.legend
    rows = _cell_rows(size, marks, legend)
    context = {"kind": game.slug, "legend": legend, "size": size, "rows": rows, "drawable": True}
    context["board_template"] = f"boards/{game.slug}.html"
    return render_to_string("boards/_canvas.html", context)


@lru_cache(maxsize=1024)
def _keepsake(game: Game[Any], puzzle: Any) -> View:
    """It may take a solve, and a wall asks again at every visit."""
    return game.keepsake(puzzle)


def _cell_rows(size: Size, view: View, legend: Mapping[str, str]) -> list[SafeString]:
    """Each row's cells. A template's loop would take 16 ms over an Expert board."""
    columns = column_names(size)
    return [
        SafeString(
            "".join(
                f'<td data-shows="{escape(cell)}" aria-label="{column}{number}, '
                f'{escape(legend[cell])}"></td>'
                for column, cell in zip(columns, row, strict=True)
            )
        )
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
    return max(1, *(len(clue) + sum(length > 9 for length in clue) / 2 for clue in clues))


@register.filter
def in_words(moves: Sequence[tuple[str, int, int]]) -> str:
    """Such as "Flag B2. Reveal C1 and C2.", and never much longer."""
    cells: dict[str, list[str]] = {}
    for action, row, column in moves:
        cells.setdefault(action, []).append(cell_name(row, column))
    for names in cells.values():
        if len(names) > MOST_NAMED:
            names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} more"]
    return " ".join(
        f"{action.capitalize()} {get_text_list([*names], 'and')}."
        for action, names in cells.items()
    )


@register.filter
def patterns(game: Game[Any], slugs: Sequence[str]) -> list[Tag]:
    return [tag for slug in slugs for tag in game.patterns if tag.slug == slug]


@register.filter
def technique(game: Game[Any], slug: str | None) -> Tag | None:
    return next((tag for tag in game.techniques if tag.slug == slug), None)


@register.filter
def as_json(value: object) -> str:
    """For a data attribute, where the template escapes it like any other text."""
    return json.dumps(value, separators=(",", ":"))
