"""Reading addresses as people type and paste them. Text is understood whole, or refused.

nonogram/15x15/2,001                          one puzzle, as the site prints its number
https://example.com/nonogram/15x15/7/?at=7    any URL of a puzzle
nonogram/15x15/1, 4, 10-20                    a list and a range in one series
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from solver.core.limits import Refusal

EXAMPLE = "minesweeper/5x5/1234"

_SERIES = re.compile(r"(?<![\w-])([a-z][a-z0-9-]*/(?:[0-9]+x[0-9]+(?:-[0-9]+)?|pictures))/")
_REST_OF_URL = re.compile(r"(/[a-z][\w.-]*)*/?(\?.*|#[a-z].*)?$")
_NUMBER = r"#?([0-9]{1,9}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,2})"
_RUN = re.compile(f"{_NUMBER}(?:-{_NUMBER})?")
_THOUSANDS = re.compile(r"(?<![0-9])[0-9]{1,3},[0-9]{3}(?![0-9])")
_DASH = re.compile(r"(?<=[0-9]) ?(?:[-–—]|\.\.) ?(?=#?[0-9])")
# A comma ends a word unless a number follows it at once.
_BETWEEN_WORDS = re.compile(r"[\s;]+|,(?!#?[0-9])")
_PUNCTUATION = "\"'“”‘’()<>[].:"


class Run(NamedTuple):
    """Puzzles of one series, from the first number to the last. An address is a run of one."""

    series: str
    first: int
    last: int

    @property
    def numbers(self) -> range:
        return range(self.first, self.last + 1)


def runs_in(text: str) -> list[Run]:
    """Every puzzle that a text names, in order. A bare number is of the series before it."""
    runs: list[Run] = []
    for word in _words(text):
        if found := _SERIES.search(word):
            series, numbers = found[1], _REST_OF_URL.sub("", word[found.end() :], count=1)
        elif runs and not word.startswith("0"):  # That would be the tail of "2 001".
            series, numbers = runs[-1].series, word
        else:
            raise _no_address(word)
        runs += (_run(series, part, word) for part in _parts(numbers))
    return runs


def address_in(text: str) -> Run:
    """The one puzzle that a text names. Words without a digit may stand around it."""
    runs = runs_in(" ".join(word for word in _words(text) if re.search("[0-9]", word)))
    if not runs:
        raise _no_address(text)
    if (count := sum(len(run.numbers) for run in runs)) > 1:
        raise Refusal(f"{text!r} names {count:,} puzzles, and one is needed here")
    return runs[0]


def _words(text: str) -> Iterator[str]:
    plain = _DASH.sub("-", text.lower().replace("×", "x"))
    return filter(None, (word.strip(_PUNCTUATION) for word in _BETWEEN_WORDS.split(plain)))


def _parts(numbers: str) -> list[str]:
    """The commas of one word either all group thousands, or all part a list."""
    if _RUN.fullmatch(numbers):
        return [numbers]
    if _THOUSANDS.search(numbers) and re.fullmatch("[#0-9,-]+", numbers):
        raise Refusal(
            f"the commas in {numbers!r} could group thousands or part a list: "
            "put a space after those that part it"
        )
    return numbers.split(",")


def _run(series: str, part: str, word: str) -> Run:
    if not (found := _RUN.fullmatch(part)):
        raise _no_address(word)
    first, last = (int(end.replace(",", "")) for end in (found[1], found[2] or found[1]))
    if first > last:
        raise Refusal(f"the range {part} runs backwards")
    return Run(series, first, last)


def _no_address(text: str) -> Refusal:
    return Refusal(f"{text!r} is not an address: write it as {EXAMPLE}")
