"""Files of IDs and URLs, one puzzle a line, in any mixture."""

import re
from collections.abc import Iterator
from typing import Protocol
from urllib.parse import unquote

from puzzles.formats.document import Document, is_heading, written
from puzzles.formats.results import Credit, Fault, Found, attempt, quoted
from solver.core.certification import Record
from solver.core.limits import Refusal

_LINES_TRIED = 100
_DAMAGED = re.compile(r"[a-z]+://|[0-9]+x[0-9]\S*[:,]\S", re.IGNORECASE)
"""What was meant as an ID or a URL, and so must not be skipped as a title."""


class OneLiner(Protocol):
    PATTERN: re.Pattern[str]
    """Matches the whole of a line of this format, in lower case, sound or not."""

    def record_of(self, match: re.Match[str]) -> Record: ...


class OneLiners:
    def __init__(self, *formats: OneLiner) -> None:
        self._formats = formats

    def recognises(self, document: Document) -> bool:
        return any(self._matched(line.text) for line in written(document.lines)[:_LINES_TRIED])

    def read(self, document: Document) -> Iterator[Found | Fault]:
        in_title = True
        for number, text in written(document.lines):
            is_words = is_heading(text) and not (_DAMAGED.match(text) or self._matched(text))
            in_title = in_title and is_words
            if not in_title and not (is_words and text.startswith("#")):
                yield attempt(document.name, number, self._puzzle, text)

    def _matched(self, text: str) -> tuple[OneLiner, re.Match[str]] | None:
        plain = unquote(text).strip("\"'<>").lower()
        for one_liner in self._formats:
            if match := one_liner.PATTERN.fullmatch(plain):
                return one_liner, match
        return None

    def _puzzle(self, text: str, place: str) -> Found:
        if not (matched := self._matched(text)):
            raise Refusal(f"{quoted(text)} is not a puzzle's ID or URL")
        one_liner, match = matched
        return Found(one_liner.record_of(match), Credit(), place)
