"""The English that the hints of every game share."""

from collections.abc import Iterable


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    *rest, last = words
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]
