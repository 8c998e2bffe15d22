from argparse import ArgumentTypeError
from collections.abc import Iterator
from functools import partial
from typing import Any, BinaryIO

from django.core.management.base import CommandParser

from puzzles.converting import DARKNESSES, USUAL_SIDE, Conversion, Options, convert
from puzzles.formats import MAX_FILE_BYTES, Fault
from puzzles.formats.photos import FoundPhoto, read_photo
from puzzles.formats.results import attempt
from puzzles.management import files
from solver.core.certification import Record
from solver.core.families import family_fields
from solver.core.grid import Size, cell_name
from solver.core.limits import COMMAND_BUDGET, Refusal
from solver.core.palette import MOST_COLOURS
from solver.games import game_of
from solver.generation.vetting import graded, vet
from solver.nonogram.puzzle import FILLED, OPEN


def size_or_side(text: str) -> Size | int:
    try:
        return Size.parse(f"{text}x{text}").width if text.isdigit() else Size.parse(text)
    except Refusal as refusal:
        raise ArgumentTypeError(str(refusal)) from refusal


class Command(files.Command):
    help = "Print one JSON line an image: a no-guess nonogram of it, and the cells that changed."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--size",
            type=size_or_side,
            help=f"WIDTHxHEIGHT, or the longer side (default: {USUAL_SIDE}, or one pixel a cell)",
        )
        parser.add_argument(
            "--darkness", type=int, choices=DARKNESSES, default=0, help="higher fills more cells"
        )
        parser.add_argument("--invert", action="store_true", help="fill what is light")
        parser.add_argument(
            "--colours",
            type=int,
            choices=range(1, MOST_COLOURS + 1),
            default=1,
            metavar="N",
            help=f"the most colours, up to {MOST_COLOURS} (default: 1, for black and white)",
        )
        parser.add_argument("--show", action="store_true", help="draw it on standard error")

    def handle(self, show: bool, **options: Any) -> None:
        chosen = Options(*(options[name] for name in Options._fields))
        if chosen.colours > 1 and (chosen.darkness or chosen.invert):
            raise Refusal("--darkness and --invert are for black and white, not for --colours")
        photos = files.read_all(options["files"], partial(_read, chosen.colours > 1))
        self.answer_each(photos, partial(self.answer, chosen, show))

    def answer(self, options: Options, show: bool, found: FoundPhoto) -> Record:
        conversion = convert(found.photo, options, COMMAND_BUDGET)
        vetted = vet(conversion.record, COMMAND_BUDGET)
        game, size = game_of(vetted.record), conversion.size
        puzzle = game.read(vetted.record)
        changed = [divmod(index, size.width) for index in conversion.changed]
        if show:
            names = ", ".join(cell_name(*cell) for cell in changed) or "none"
            self.stderr.write(f"{_drawn(conversion)}\n{found.place}: cells changed: {names}", str)
        grading = graded(game, vetted.profile, vetted.difficulty)
        return (
            game.exporting.spoiled(puzzle)
            | family_fields(game, puzzle)
            | grading
            | {"changed": changed}
        )


def _read(in_colour: bool, stream: BinaryIO, name: str) -> Iterator[FoundPhoto | Fault]:
    data = stream.read(MAX_FILE_BYTES + 1)
    yield attempt(
        name, None, lambda place: FoundPhoto(read_photo(data, in_colour=in_colour), place)
    )


def _drawn(conversion: Conversion) -> str:
    """Two characters a cell, so that it looks square. Mending filled each + and emptied each -.

    A colour is its letter, which is a capital where mending painted it.
    """
    signs = {FILLED * 2: "#", OPEN * 2: ".", OPEN + FILLED: "+", FILLED + OPEN: "-"}
    pairs = zip(conversion.traced, conversion.picture, strict=True)
    cells = (
        signs.get(old + new) or (new if new == old else new.upper().replace(OPEN, "-"))
        for old, new in pairs
    )
    rows = conversion.size.rows("".join(cells))
    return "\n".join("".join(sign * 2 for sign in row) for row in rows)
