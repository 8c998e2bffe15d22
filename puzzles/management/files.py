"""What the commands that read puzzle files share."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from django.core.management.base import CommandParser

from puzzles.formats import Fault, Found, FoundPosition, read_puzzles
from puzzles.formats.document import MAX_PARTS
from puzzles.formats.photos import FoundPhoto
from puzzles.formats.text_grid import GRID_GAMES
from puzzles.management import base
from solver.core.certification import Record
from solver.core.limits import Refusal

Content = TypeVar("Content", Found, FoundPosition, FoundPhoto)
Reader = Callable[[BinaryIO, str], Iterator[Content | Fault]]


def read_all(names: Iterable[str], read: Reader[Content]) -> Iterator[Content | Fault]:
    """What the files hold, in order, with a fault in the place of a file that does not open."""
    for name in names:
        if name == "-":
            yield from read(sys.stdin.buffer, "standard input")
            continue
        try:
            file = Path(name).open("rb")  # noqa: SIM115
        except OSError as error:
            yield Fault(name, f"the file cannot be opened ({error.strerror})")
            continue
        with file:
            yield from read(file, name)


def json_line(record: Record) -> str:
    return json.dumps(record, separators=(",", ":")) + "\n"


class Command(base.Command):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", metavar="FILE", nargs="+", help="- is standard input")

    def answer_each(
        self, results: Iterable[Content | Fault], answer: Callable[[Content], Record]
    ) -> None:
        """Print a JSON line for each result. A fault stops no other, and fails the command."""
        failed = False
        for result in results:
            line = result if isinstance(result, Fault) else _answered(result, answer)
            if isinstance(line, Fault):
                failed = True
                self.stderr.write(str(line))
            else:
                self.stdout.write(line)
                self.stdout.flush()
        if failed:
            raise SystemExit(1)


class PuzzlesCommand(Command):
    """One whose files hold puzzles, and not positions."""

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--game", choices=GRID_GAMES, help="read a bare text grid as this game")

    def puzzles_in(self, options: dict[str, Any]) -> Iterator[Found | Fault]:
        return read_all(
            options["files"], partial(read_puzzles, game=options["game"], most_parts=MAX_PARTS)
        )


def _answered(content: Content, answer: Callable[[Content], Record]) -> str | Fault:
    try:
        return json_line(answer(content))
    except Refusal as refusal:
        return Fault(content.place, str(refusal))
