"""What a request to the API may say, as its OpenAPI document describes it."""

from typing import Any

from gallery.catalogue.api.forms import MAX_PAGE_SIZE, PAGE_SIZE
from gallery.catalogue.api.json_schema import (
    FROM_ONE,
    FROM_ZERO,
    TEXT,
    Schema,
    enum_of,
    list_of,
    slug_of,
)
from gallery.progress.standing import STATUSES
from puzzles.catalogue import SYMMETRIES
from puzzles.index.order import Order
from puzzles.models import PICTURES, Theme
from puzzles.pictures.filters import SIZE_BANDS
from puzzles.pictures.stocking import SOURCES
from solver.core.difficulty import EASIEST, HARDEST
from solver.core.profile import GRADES
from solver.game import Game


def _query(name: str, schema: Schema, meaning: str, example: object = None) -> Schema:
    found = {"name": name, "in": "query", "description": meaning, "schema": schema}
    return found if example is None else found | {"example": example}


def _path(name: str, schema: Schema, meaning: str, example: object) -> Schema:
    return _query(name, schema, meaning, example) | {"in": "path", "required": True}


NUMBER = _path("number", FROM_ONE, "The puzzle's number in its series.", 1)
SPOILERS = _query(
    "spoilers",
    {"type": "integer", "enum": [0, 1], "default": 0},
    "`1` adds the answer to puzzles that the caller has not won. A player is recorded as helped.",
)
PICTURE_FILTERS = [
    _query("theme", list_of(enum_of(Theme.values)), "In a series of pictures: any of these."),
    _query("size", list_of(enum_of(SIZE_BANDS)), "In a series of pictures: any of these."),
]


def shape(game: Game[Any]) -> Schema:
    usual = "5x5" if game.has_census else PICTURES
    meaning = f"What follows the game in a series's address, such as `{usual}`."
    return _path("shape", TEXT, meaning, usual)


def filters(game: Game[Any]) -> list[Schema]:
    difficulty = FROM_ONE | {"minimum": EASIEST, "maximum": HARDEST}
    by_tag = {
        "technique": (game.techniques, "Puzzles that use all of these."),
        "trait": (game.traits, "Puzzles that have all of these."),
        "pattern": (game.patterns, "Puzzles that offer all of these."),
        "without": (
            game.techniques + game.traits + game.patterns,
            "Puzzles with none of these. A technique's slug always means the technique.",
        ),
        "without_pattern": (game.patterns, "Puzzles that offer none of these."),
        "symmetry": (SYMMETRIES, "Puzzles whose start has any of these."),
    }
    return [
        _query("grade", list_of(enum_of(GRADES)), "Puzzles of any of these grades."),
        _query(
            "difficulty",
            TEXT | {"pattern": "^[0-9]{0,3}(-[0-9]{0,3})?$"},
            "A range with its ends: `40-60`, `40-`, `-60` or `50`.",
            "40-60",
        ),
        _query("difficulty_from", difficulty, "The low end, in place of `difficulty`."),
        _query("difficulty_to", difficulty, "The high end, in place of `difficulty`."),
        *(
            _query(name, list_of(slug_of(tags)), meaning)
            for name, (tags, meaning) in by_tag.items()
            if tags
        ),
        _query(game.marks.slug, FROM_ZERO | {"maximum": 10_000}, game.marks.idea),
        *(PICTURE_FILTERS if game.slug in SOURCES else []),
        _query("status", enum_of(STATUSES), "Solved or not by the caller, or solved by nobody."),
    ]


def paging() -> list[Schema]:
    page_size = FROM_ONE | {"maximum": MAX_PAGE_SIZE, "default": PAGE_SIZE}
    return [
        _query(
            "sort",
            enum_of(Order) | {"default": Order.NUMBER.value},
            "`difficulty` rises, `-difficulty` falls, and `hardest` goes by grade.",
        ),
        _query("page_size", page_size, "The most puzzles on a page."),
        _query(
            "page", FROM_ONE, "A page. `next` and `previous` are safer, as nothing shifts them."
        ),
        _query("at", FROM_ONE, "Begin at the puzzle with this number."),
        _query("after", FROM_ONE, "Begin after it."),
        _query("before", FROM_ONE, "End before it."),
    ]
