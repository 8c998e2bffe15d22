"""A whole file, as the formats look at it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile

from puzzles.formats.streams import Line, decoded
from solver.core.limits import Refusal

MAX_LINES = 500_000

RULE = re.compile(r"={3,}|-{3,}")
"""A line that separates puzzles, or underlines a title."""

_FENCE = re.compile(r"^```[a-z]*$", re.MULTILINE)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_GLANCE = 200
"""How many characters tell text from binary, and a title from data."""


@dataclass(frozen=True)
class Document:
    name: str
    data: bytes
    game: str | None = None
    """What its owner says that a bare grid is."""

    @cached_property
    def text(self) -> str:
        return _FENCE.sub("", decoded(self.data))

    @property
    def is_text(self) -> bool:
        return is_text(self.text)

    @cached_property
    def lines(self) -> list[Line]:
        """Every line, blank ones too, but for the gaps of a file that is double-spaced."""
        if self.text.count("\n") > MAX_LINES:
            raise Refusal(f"the file is over the limit of {MAX_LINES:,} lines")
        texts = self.text.split("\n")
        lines = [Line(number, text.strip()) for number, text in enumerate(texts, 1)]
        lines = list(dropwhile(lambda line: not line.text, lines))
        return lines if any(line.text for line in lines[1::2]) else lines[::2]

    @cached_property
    def body(self) -> list[Line]:
        """The lines from the first that is neither blank nor a title."""
        return list(dropwhile(lambda line: is_heading(line.text), self.lines))


def is_text(text: str) -> bool:
    return not _CONTROL.search(text, 0, _GLANCE)


def is_heading(text: str) -> bool:
    """Whether a line may stand above a puzzle: a blank, a rule, or words.

    Words take two different letters, so that a row with one wrong symbol is not skipped.
    """
    letters = {letter for letter in text[:_GLANCE].lower() if letter.isalpha()} - {"x"}
    return not text or len(letters) > 1 or bool(RULE.fullmatch(text))


def written(lines: Iterable[Line]) -> list[Line]:
    """The lines that are not blank."""
    return [line for line in lines if line.text]


def sections(lines: Iterable[Line]) -> list[list[Line]]:
    """The stretches between rules, leaving out those that are blank."""
    parts: list[list[Line]] = [[]]
    for line in lines:
        if RULE.fullmatch(line.text):
            parts.append([])
        elif line.text or parts[-1]:
            parts[-1].append(line)
    return [part for part in parts if part]
