"""What reading a file gives: puzzles, positions and faults."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from solver.core.certification import Record
from solver.core.limits import Refusal
from solver.minesweeper.position import Position

Result = TypeVar("Result")

MAX_LINE_LENGTH = 100_000

# Control characters, halves of surrogate pairs, and the two code points that XML forbids.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    """People's text, made fit for a line of a file, a terminal or a database."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def short_text(text: str) -> str:
    """`one_line` for a value of a file, which may be too long to split into words."""
    if len(text) > MAX_LINE_LENGTH:
        raise Refusal(f"a text is over the limit of {MAX_LINE_LENGTH:,} characters")
    return one_line(text)


def quoted(text: str) -> str:
    """Enough of a bad value for its owner to find it."""
    return repr(text if len(text) <= 30 else text[:30] + "…")


def place_of(name: str, line: int | None) -> str:
    return name if line is None else f"{name}, line {line}"


class Credit(NamedTuple):
    title: str = ""
    author: str = ""
    copyright: str = ""
    licence: str = ""

    def fields(self) -> dict[str, str]:
        """The parts that are set, each on one line, under the keys that records use."""
        return {key: line for key, text in self._asdict().items() if (line := one_line(text))}

    def comments(self) -> list[str]:
        """The lines that follow a puzzle whose format has no place for a credit."""
        return [f"# {key}: {text}" for key, text in self.fields().items()]


CREDIT_COMMENTS = tuple(f"# {key}: " for key in Credit._fields)


@dataclass(frozen=True)
class Found:
    record: Record
    """A valid record. It lacks "start" if it is a mine layout from a format that has none."""
    credit: Credit
    place: str
    assumed: str = ""
    """What was assumed, and how to say otherwise, where the file could be of either game."""
    drawing: str = ""
    """The picture that the file holds, as the editor draws it. Its clues may have others."""


@dataclass(frozen=True)
class FoundPosition:
    position: Position
    place: str


@dataclass(frozen=True)
class Fault:
    place: str
    cause: str

    def __str__(self) -> str:
        return one_line(f"{self.place}: {self.cause}")


class BadLine(Refusal):
    """A refusal that knows which line of the file is to blame."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


@contextmanager
def blaming(line: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise BadLine(line, str(refusal)) from refusal


def fault_of(refusal: Refusal, name: str, line: int | None = None) -> Fault:
    blamed = refusal.line if isinstance(refusal, BadLine) else line
    return Fault(place_of(name, blamed), str(refusal))


def attempt(
    name: str, line: int | None, read: Callable[..., Result], *arguments: object
) -> Result | Fault:
    """Call `read(*arguments, place)` for one entry, so that its refusal stops no other."""
    try:
        return read(*arguments, place_of(name, line))
    except Refusal as refusal:
        return fault_of(refusal, name, line)
