"""The English that the hints of every game share: claims, paragraphs, and small phrases.

A claim is one statement about the board, as data. Its sentence is rendered from that data and
from nothing else, so a test that checks the claim against the view has checked the sentence.
"""

from collections.abc import Iterable, Sized
from typing import Any, Protocol, Self, TypeVar

Names = TypeVar("Names", contravariant=True)

MOST_READ_AT_ONCE = 4
"""In paragraphs."""
COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def spelled(count: int) -> str:
    """A count in words.

    Counts are words, so that a digit in a hint is always a number on the board.
    """
    return COUNTS[count] if count < len(COUNTS) else str(count)


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    *rest, last = words
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


class Claim(Protocol[Names]):
    def words(self, names: Names, /) -> str:
        """Its sentence, given the game's way to name cells and clues."""


class Paragraph(str):
    """Text that keeps the claims from which it was rendered, and what named their cells."""

    __slots__ = ("claims", "names")
    claims: tuple[Claim[Any], ...]
    names: Any

    @classmethod
    def of(cls, names: Names, *claims: Claim[Names]) -> Self:
        paragraph = cls(" ".join(capitalised(claim.words(names)) for claim in claims))
        paragraph.names, paragraph.claims = names, claims
        return paragraph

    def opened_with(self, claim: Claim[Any]) -> Self:
        return self.of(self.names, claim, *self.claims)

    def closed_with(self, claim: Claim[Any]) -> Self:
        return self.of(self.names, *self.claims, claim)

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        """A copy, such as a stored review takes, is plain text."""
        return str, (str(self),)


def is_long(reason: Sized) -> bool:
    """Whether a reason is told a link at a time."""
    return len(reason) > MOST_READ_AT_ONCE
