"""The editor's drawings: changing one, and opening an image or a puzzle file as one."""

import io
from collections.abc import Sequence
from itertools import islice
from typing import Any, BinaryIO, NamedTuple

from puzzles.converting import Options, convert, within_budget
from puzzles.formats import Credit, Fault, Found, read_puzzles
from puzzles.formats.photos import is_image, read_photo
from puzzles.formats.streams import whole
from puzzles.formats.text_grid import EITHER_GAME
from solver.core.certification import Record
from solver.core.editor import Canvas, Editor, changes
from solver.core.grid import Size
from solver.core.limits import MAX_SIDE, Refusal
from solver.core.records import size_of
from solver.game import AnyPuzzle, Game
from solver.games import game_of

FIRST_COLOURS = 5
"""How many of its game's colours a new drawing has."""
FEWEST_COLOURS = 2


class Drawing(NamedTuple):
    game: Game[Any]
    size: Size
    canvas: Canvas
    changed: Sequence[int] = ()
    """The cells that mending changed."""
    credit: Credit = Credit()
    colours: Sequence[str] = ()
    """Those of its brushes, where it has its own."""

    @classmethod
    def blank(cls, game: Game[Any], size: Size) -> "Drawing":
        editor = game.editor
        return cls(
            game, size, editor.blank.mark * size.area, colours=editor.colours[:FIRST_COLOURS]
        )

    @classmethod
    def of(cls, game: Game[Any], puzzle: AnyPuzzle, credit: Credit) -> "Drawing":
        colours = [paint.colour for paint in game.looks.paints(puzzle)]
        return cls(game, puzzle.size, game.editor.canvas_of(puzzle), (), credit, colours)

    @property
    def editor(self) -> Editor[Any]:
        return self.game.editor.using(self.colours)

    @property
    def record(self) -> Record:
        """It may be of another game: a drawing in one colour is black and white."""
        return self.editor.record_of(self.size, self.canvas)

    @property
    def marked(self) -> int:
        """How many of its cells are not blank."""
        return self.size.area - self.canvas.count(self.editor.blank.mark)

    def resized(self, size: Size) -> "Drawing":
        return self._replace(size=size, canvas=self.editor.resized(self.size, self.canvas, size))

    def mended(self, budget: int) -> "Drawing":
        """The same drawing if its game cannot mend. Raises OutOfBudget."""
        mend = self.editor.mend
        fair = mend(self.size, self.canvas, budget) if mend else self.canvas
        return self._replace(canvas=fair, changed=changes(self.canvas, fair))

    def in_game(self, game: Game[Any]) -> "Drawing":
        """Its shape in the first brush of a variant of its game. In any other game it is blank."""
        new = Drawing.blank(game, self.size)
        if (game.variant_of or game.slug) != (self.game.variant_of or self.game.slug):
            return new
        marks = {brush.mark: new.editor.brushes[0].mark for brush in self.editor.brushes}
        return new._replace(canvas=self.canvas.translate(str.maketrans(marks)))

    def with_another_colour(self) -> "Drawing":
        if len(self.colours) >= (most := len(self.game.editor.colours)):
            raise Refusal(f"a drawing has at most {most} colours")
        spare = next(each for each in self.game.editor.colours if each not in self.colours)
        return self._replace(colours=[*self.colours, spare])

    def recoloured(self, old: str, new: str | None) -> "Drawing":
        """With one colour made another, which it may have already, or else rubbed out."""
        if old not in self.colours:
            raise Refusal(f"the drawing does not have the colour {old}")
        wanted = [new if each == old else each for each in self.colours]
        kept = [each for each in dict.fromkeys(wanted) if each]
        letters = [brush.mark for brush in self.editor.brushes]
        marks = {
            letter: letters[kept.index(each)] if each else self.editor.blank.mark
            for letter, each in zip(letters, wanted, strict=True)
        }
        drawing = self._replace(canvas=self.canvas.translate(str.maketrans(marks)), colours=kept)
        return drawing if len(kept) >= FEWEST_COLOURS else drawing.with_another_colour()


class Opened(NamedTuple):
    """The drawing in a file, and how it was read."""

    drawing: Drawing
    is_image: bool = False
    game_assumed: bool = False
    """Whether the file could as well be of another game."""
    has_more: bool = False
    """Whether other puzzles follow it."""


def open_drawing(
    stream: BinaryIO,
    name: str,
    game: str | None,
    options: Options,
    budget: int,
    keeps_colours: bool = False,
) -> Opened:
    """An image is converted, and a file's first puzzle is drawn as it is. Raises Refusal.

    `game` is the slug of the game as which to read a bare grid. With `keeps_colours`, an image
    that is a colour puzzle already has all its colours, however few the options allow.
    """
    try:
        content = whole(stream)
        if is_image(content):
            return Opened(_of_image(content, options, budget, keeps_colours), is_image=True)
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


def _of_image(content: bytes, options: Options, budget: int, keeps_colours: bool) -> Drawing:
    photo = read_photo(content, in_colour=options.colours > 1)
    longer = max(photo.lightness.shape)
    if longer <= MAX_SIDE and options.size in (None, longer):
        found = next(read_puzzles(io.BytesIO(content), ""))
        count = len(found.record.get("colours", ())) if isinstance(found, Found) else 0
        if isinstance(found, Found) and count and (keeps_colours or count <= options.colours):
            with within_budget(size_of(found.record)):
                return _drawing_of(found, budget).mended(budget)
    conversion = convert(photo, options, budget)
    size, _, picture, colours = conversion
    return Drawing(conversion.game, size, picture, conversion.changed, colours=colours)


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
