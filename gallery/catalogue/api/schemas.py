"""The objects that the API answers with, as its OpenAPI document describes them."""

from typing import Any

from gallery.catalogue.api.json_schema import (
    BOOLEAN,
    FROM_ONE,
    FROM_ZERO,
    TEXT,
    URL,
    Field,
    Schema,
    enum_of,
    list_of,
    object_of,
    optional,
    or_null,
    ref,
    slug_of,
)
from puzzles.catalogue import SYMMETRIES
from puzzles.models import Theme
from solver.colour_nonogram.game import COLOUR_NONOGRAM
from solver.core.difficulty import EASIEST, HARDEST
from solver.core.families import SPLITS
from solver.core.profile import GRADES
from solver.game import Game
from solver.games import GAMES
from solver.minesweeper.game import MINESWEEPER
from solver.nonogram.game import NONOGRAM

SPOILER = "Part of the answer."
CELL = list_of(FROM_ZERO) | {"minItems": 2, "maxItems": 2}
CLUES = list_of(list_of(FROM_ONE))
LINE = {
    "row": optional(FROM_ZERO, "The line, if it is a row."),
    "column": optional(FROM_ZERO, "The line, if it is a column."),
}
LINE_STEP = LINE | {
    "filled": optional(list_of(FROM_ZERO), "The places along the line that must be filled."),
    "empty": optional(list_of(FROM_ZERO), "The places along the line that must be empty."),
}
PAIRS = list_of(CELL)
RULING_OUT = LINE | {
    "ruled_out": optional(PAIRS, "Each `[place, value]` that the line cannot have. 0 is blank.")
}
OF_A_PICTURE = {
    "logic": Field(enum_of(["line", "contradiction"]), "The steps that it needs."),
    "theme": optional(enum_of(Theme.values), "In a series of pictures: what it shows."),
}
CONTRADICTION = {"conflict": optional(ref("Line"), "The line that would break.")}


def _rows(signs: str) -> Schema:
    return list_of(TEXT | {"pattern": f"^[{signs}]+$"})


OWN_PUZZLE_FIELDS = {
    MINESWEEPER.slug: {
        "start": Field(CELL, "The first cell of the opening, as `[row, column]` from zero."),
        "view": Field(_rows("0-8H"), "The rows as a player first sees them. `H` is covered."),
        "rows": optional(_rows(".*"), f"The layout from the top, where `*` is a mine. {SPOILER}"),
        "needs_counter": Field(BOOLEAN, "Whether the numbers alone cannot solve it."),
        "patterns": Field(list_of(slug_of(MINESWEEPER.patterns)), "Those that its rounds offer."),
        "depth": optional(FROM_ONE, "In a census: the most clues that a step must use."),
    },
    NONOGRAM.slug: {
        "row_clues": Field(CLUES, "Each row's blocks, from the top. An empty line has `[]`."),
        "column_clues": Field(CLUES, "Each column's blocks, from the left."),
        "solution": optional(_rows(".#"), f"The picture, where `#` is filled. {SPOILER}"),
        **OF_A_PICTURE,
    },
    COLOUR_NONOGRAM.slug: {
        "colours": Field(list_of(TEXT | {"pattern": "^#[0-9a-f]{6}$"}), "Numbered from 1."),
        "row_clues": Field(list_of(PAIRS), "Each row's blocks, as `[length, colour]`."),
        "column_clues": Field(list_of(PAIRS), "Each column's blocks, from the left."),
        "solution": optional(_rows(".a-p"), f"The picture, where `a` is colour 1. {SPOILER}"),
        **OF_A_PICTURE,
    },
}
OWN_STEP_FIELDS = {
    MINESWEEPER.slug: {
        "clues": Field(list_of(CELL), "The numbers that it uses."),
        "counter": Field(BOOLEAN, "Whether it uses the total of mines."),
        "safe": Field(list_of(CELL), "The cells that it proves safe."),
        "mines": Field(list_of(CELL), "The cells that it proves to be mines."),
        "patterns": Field(list_of(slug_of(MINESWEEPER.patterns)), "Those that it shows."),
    },
    NONOGRAM.slug: LINE_STEP
    | {
        "cell": optional(CELL, "In a contradiction: the cell that it settles."),
        "assume": optional(enum_of(["filled", "empty"]), "The value that the cell cannot have."),
        "steps": optional(list_of(ref("LineStep")), "What would follow from that value."),
        **CONTRADICTION,
    },
    COLOUR_NONOGRAM.slug: RULING_OUT
    | {
        "settled": optional(PAIRS, "Each `[place, value]` that the line must have."),
        "cell": optional(CELL, "In a cross-check or a contradiction: the cell."),
        "value": optional(FROM_ZERO, "In a cross-check: the only value that both lines allow."),
        "assume": optional(FROM_ZERO, "In a contradiction: the value that the cell cannot have."),
        "steps": optional(list_of(ref("ColourLineStep")), "What would follow from that value."),
        **CONTRADICTION,
    },
}


def name_of(game: Game[Any], noun: str) -> str:
    """What a game's own kind of object is called, such as MinesweeperPuzzle."""
    return game.slug.title().replace("-", "") + noun


def schemas() -> dict[str, Schema]:
    found = {"Catalogue": _catalogue(), "Series": _series()}
    for game in GAMES.values():
        for noun, describe in (("Page", _page), ("Puzzle", _puzzle), ("Step", _step)):
            found[name_of(game, noun)] = describe(game)
    return found | {
        "LineStep": object_of("What one line of a nonogram settles.", LINE_STEP),
        "ColourLineStep": object_of("What one line of a colour nonogram rules out.", RULING_OUT),
        "Line": object_of("A row or a column, from zero.", LINE),
        "Error": object_of("A refusal.", {"error": Field(TEXT, "Its cause, in words.")}),
    }


def _catalogue() -> Schema:
    fields = {
        "licence": Field(TEXT, "That of every puzzle which has no credit of its own."),
        "count": Field(FROM_ZERO, "How many series there are."),
        "results": Field(list_of(ref("Series")), "All of them."),
        "openapi": Field(URL, "This description of the API, in OpenAPI."),
        "docs": Field(URL, "The same as a page."),
    }
    return object_of("Every series.", fields)


def _series() -> Schema:
    fields = {
        "series": Field(TEXT, "Its address, such as `minesweeper/5x5`."),
        "name": Field(TEXT, "Its name, for people."),
        "kind": Field(enum_of(GAMES), "Its game."),
        "width": Field(or_null(FROM_ONE), "Its columns, or `null` if it mixes sizes."),
        "height": Field(or_null(FROM_ONE), "Its rows, or `null` if it mixes sizes."),
        "census": Field(BOOLEAN, "Whether it holds every no-guess puzzle of its size."),
        "count": Field(FROM_ZERO, "How many puzzles it shows."),
        "url": Field(URL, "Its puzzles in the API."),
        "page": Field(URL, "Its puzzles on the site."),
    }
    return object_of("The puzzles of one game and shape.", fields)


def _page(game: Game[Any]) -> Schema:
    fields = {
        "count": Field(FROM_ZERO, "How many puzzles pass the filters, on all pages."),
        "next": Field(or_null(URL), "The next page, or `null` at the end."),
        "previous": Field(or_null(URL), "The page before, or `null` at the start."),
        "results": Field(list_of(ref(name_of(game, "Puzzle"))), "This page's puzzles."),
    }
    return object_of(f"A page of {game.name} puzzles.", fields)


def _puzzle(game: Game[Any]) -> Schema:
    difficulty = FROM_ONE | {"minimum": EASIEST, "maximum": HARDEST}
    traits = slug_of(game.traits) if game.traits else TEXT
    fields = {
        "series": Field(TEXT, "The address of its series."),
        "number": Field(FROM_ONE, "Its number there, which never changes its puzzle."),
        "kind": Field(enum_of([game.slug]), "Its game."),
        "width": Field(FROM_ONE, "How many columns."),
        "height": Field(FROM_ONE, "How many rows."),
        game.marks.slug: Field(FROM_ZERO, game.marks.idea),
        **OWN_PUZZLE_FIELDS.get(game.slug, {}),
        "rounds": optional(FROM_ONE, "How many rounds its proof has, unless it has a `depth`."),
        "verdict": Field(enum_of(["no-guess"]), "Logic alone solves it."),
        "grade": Field(enum_of(GRADES), "By the steps that it needs."),
        "difficulty": Field(difficulty, "How hard the thinking is. It compares within a game."),
        "techniques": Field(list_of(slug_of(game.techniques)), "Those of its proof."),
        "traits": Field(list_of(traits), "What else is special about it."),
        "symmetry": Field(list_of(slug_of(SYMMETRIES)), "That of what a player sees at the start."),
        "family": Field(TEXT | {"pattern": "^[0-9a-f]{16}$"}, "Shared with its near copies."),
        "split": Field(enum_of(SPLITS), "That of its family, the same on every site."),
        "method": optional(TEXT, "How it was generated."),
        "title": optional(TEXT, "Its name. In a series of pictures it is part of the answer."),
        "author": optional(TEXT, "Who made it."),
        "copyright": optional(TEXT, "Its copyright notice."),
        "licence": optional(TEXT, "Its own licence, in place of the catalogue's."),
        "solved": Field(BOOLEAN, "Whether the caller has solved it."),
        "solved_by_anyone": Field(BOOLEAN, "Whether anyone has."),
        "url": Field(URL, "Its address in the API."),
        "page": Field(URL, "Its address on the site."),
        "certificate": optional(
            or_null(list_of(ref(name_of(game, "Step")))),
            f"Its proof, at its own `url` only, or `null` if that is too much work. {SPOILER}",
        ),
    }
    return object_of(f"A {game.name} puzzle.", fields)


def _step(game: Game[Any]) -> Schema:
    fields = {
        "round": Field(FROM_ONE, "A round takes all the steps of the simplest kind on offer."),
        "technique": Field(slug_of(game.techniques), "The kind of step."),
        **OWN_STEP_FIELDS.get(game.slug, {}),
    }
    return object_of(f"A step of a {game.name} proof.", fields)
