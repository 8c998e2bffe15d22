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
from solver.generation.vetting import graded, vet
from solver.nonogram.game import NONOGRAM
from solver.nonogram.puzzle import FILLED, OPEN, Nonogram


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
        parser.add_argument("--show", action="store_true", help="draw it on standard error")

    def handle(self, show: bool, **options: Any) -> None:
        chosen = Options(*(options[name] for name in Options._fields))
        self.answer_each(
            files.read_all(options["files"], _read), partial(self.answer, chosen, show)
        )

    def answer(self, options: Options, show: bool, found: FoundPhoto) -> Record:
        conversion = convert(found.photo, options, COMMAND_BUDGET)
        size, _, picture = conversion
        puzzle = Nonogram.from_picture(size, picture)
        vetted = vet(puzzle.record(), COMMAND_BUDGET)
        changed = [divmod(index, size.width) for index in conversion.changed]
        if show:
            names = ", ".join(cell_name(*cell) for cell in changed) or "none"
            self.stderr.write(f"{_drawn(conversion)}\n{found.place}: cells changed: {names}", str)
        grading = graded(NONOGRAM, vetted.profile, vetted.difficulty)
        return (
            NONOGRAM.exporting.spoiled(puzzle)
            | family_fields(NONOGRAM, puzzle)
            | grading
            | {"changed": changed}
        )


def _read(stream: BinaryIO, name: str) -> Iterator[FoundPhoto | Fault]:
    data = stream.read(MAX_FILE_BYTES + 1)
    yield attempt(name, None, lambda place: FoundPhoto(read_photo(data), place))


def _drawn(conversion: Conversion) -> str:
    """Two characters a cell, so that it looks square. Mending filled each + and emptied each -."""
    signs = {FILLED * 2: "#", OPEN * 2: ".", OPEN + FILLED: "+", FILLED + OPEN: "-"}
    pairs = zip(conversion.traced, conversion.picture, strict=True)
    rows = conversion.size.rows("".join(signs[old + new] for old, new in pairs))
    return "\n".join("".join(sign * 2 for sign in row) for row in rows)
