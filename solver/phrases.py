"""The English that the hints of every game share."""

from collections.abc import Iterable

COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def spelled(count: int) -> str:
    """Counts are words, so that a digit in a hint is always a number on the board."""
    return COUNTS[count] if count < len(COUNTS) else str(count)


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    *rest, last = words
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]
