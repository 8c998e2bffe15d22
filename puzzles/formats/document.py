"""A whole file, as the formats look at it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile, groupby

from puzzles.formats.results import MAX_LINE_LENGTH, BadLine, quoted
from puzzles.formats.streams import Line, decoded
from solver.core.limits import Refusal

MAX_PARTS, MAX_UPLOAD_PARTS = 500_000, 100_000
"""How many lines, or elements and attributes of XML, a file may have. Each costs memory."""

RULE = re.compile(r"={3,}|-{3,}")
"""A line that separates puzzles, or underlines a title."""

_FENCE = re.compile(r"^```[a-z]*$", re.MULTILINE)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_NOT_WORDS = re.compile(r"x|\b(?:true|false)\b")
_GLANCE = 200
"""How many characters tell text from binary, and a title from data."""


@dataclass(frozen=True)
class Document:
    name: str
    data: bytes
    game: str | None = None
    """What its owner says that a bare grid is."""
    most_parts: int = MAX_PARTS

    @cached_property
    def text(self) -> str:
        text = decoded(self.data)
        if text.count("\n") > self.most_parts:
            raise Refusal(f"the file is over the limit of {self.most_parts:,} lines")
        return _FENCE.sub("", text)

    @property
    def is_text(self) -> bool:
        return is_text(self.text)

    @cached_property
    def unstripped(self) -> list[str]:
        texts = self.text.split("\n")
        for number, text in enumerate(texts, 1):
            if len(text) > MAX_LINE_LENGTH:
                cause = f"the line is over the limit of {MAX_LINE_LENGTH:,} characters"
                raise BadLine(number, cause)
        return texts

    @cached_property
    def lines(self) -> list[Line]:
        """Every line, stripped. Blank ones too, but for the gaps of a double-spaced file."""
        lines = [Line(number, text.strip()) for number, text in enumerate(self.unstripped, 1)]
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
    words = _NOT_WORDS.sub("", text[:_GLANCE].lower())
    letters = set(filter(str.isalpha, words))
    return not text or len(letters) > 1 or bool(RULE.fullmatch(text))


def check_headings(texts: Iterable[tuple[int, str]]) -> None:
    """Only headings may be passed over on the way to a puzzle."""
    for number, text in texts:
        if not is_heading(text.strip()):
            raise BadLine(number, f"{quoted(text)} is neither a title nor part of the puzzle below")


def written(lines: Iterable[Line]) -> list[Line]:
    """The lines that are not blank."""
    return [line for line in lines if line.text]


def blocks(lines: Iterable[Line]) -> list[list[Line]]:
    """The runs of lines between blank ones."""
    return [list(run) for has_text, run in groupby(lines, lambda line: bool(line.text)) if has_text]


def sections(lines: Iterable[Line]) -> list[list[Line]]:
    """The stretches between rules, leaving out those that are blank."""
    parts: list[list[Line]] = [[]]
    for line in lines:
        if RULE.fullmatch(line.text):
            parts.append([])
        elif line.text or parts[-1]:
            parts[-1].append(line)
    return [part for part in parts if part]
