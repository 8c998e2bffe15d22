"""A whole file, as the formats look at it."""

from dataclasses import dataclass
from functools import cached_property

from puzzles.formats.streams import Line, decoded


@dataclass(frozen=True)
class Document:
    name: str
    data: bytes

    @cached_property
    def text(self) -> str:
        return decoded(self.data)

    @cached_property
    def lines(self) -> list[Line]:
        return [Line(number, text.strip()) for number, text in enumerate(self.text.split("\n"), 1)]
