"""Opening an image or a puzzle file as a drawing for the editor."""

import io
from collections.abc import Sequence
from itertools import islice
from typing import Any, BinaryIO, NamedTuple

from puzzles.converting import Options, convert
from puzzles.formats import Credit, Fault, Found, read_puzzles
from puzzles.formats.photos import is_image, read_photo
from puzzles.formats.streams import whole
from puzzles.formats.text_grid import EITHER_GAME
from solver.core.editor import Canvas
from solver.core.grid import Size
from solver.core.limits import Refusal
from solver.core.records import size_of
from solver.game import Game
from solver.games import game_of


class Drawing(NamedTuple):
    game: Game[Any]
    size: Size
    canvas: Canvas
    changed: Sequence[int] = ()
    """The cells that mending changed."""
    credit: Credit = Credit()
    colours: Sequence[str] = ()
    """Those of its brushes, where it has its own: see `Editor.using`."""


class Opened(NamedTuple):
    """The drawing in a file, and how it was read."""

    drawing: Drawing
    is_image: bool = False
    game_assumed: bool = False
    """Whether the file could as well be of another game."""
    has_more: bool = False
    """Whether other puzzles follow it."""


def open_drawing(
    stream: BinaryIO, name: str, game: str | None, options: Options, budget: int
) -> Opened:
    """An image is converted, and a file's first puzzle is drawn as it is. Raises Refusal.

    `game` is the slug of the game as which to read a bare grid.
    """
    try:
        content = whole(stream)
        if is_image(content):
            conversion = convert(
                read_photo(content, in_colour=options.colours > 1), options, budget
            )
            size, _, picture, colours = conversion
            drawing = Drawing(conversion.game, size, picture, conversion.changed, colours=colours)
            return Opened(drawing, is_image=True)
        first, *others = islice(read_puzzles(io.BytesIO(content), name, game), 2)
        if isinstance(first, Fault) and first.cause == EITHER_GAME:
            # The editor shows one reading, and offers the other.
            opened = open_drawing(io.BytesIO(content), name, "minesweeper", options, budget)
            return opened._replace(game_assumed=True)
        if isinstance(first, Found):
            drawing = _drawing_of(first, budget)
            return Opened(drawing, game_assumed=bool(first.assumed), has_more=bool(others))
    except Refusal as refusal:
        first = Fault(name, str(refusal))
    raise Refusal(str(first))


def _drawing_of(found: Found, budget: int) -> Drawing:
    game, record = game_of(found.record), found.record
    if found.drawing:
        canvas = found.drawing
    elif game.editor.draw_record:
        canvas = game.editor.draw_record(record, budget)
    else:
        canvas = game.editor.canvas_of(game.complete(record, budget))
    return Drawing(
        game, size_of(record), canvas, credit=found.credit, colours=record.get("colours", ())
    )
