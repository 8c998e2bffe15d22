"""The lines of a grid, sorted into sets by what each offers, so that no round scans them all.

A line's *kind* is the rank of its simplest technique, or one of the kinds below. Lines and kinds
are masked with 0xFF to tell the compiler that no index is negative.
"""

from typing import NamedTuple

import numpy as np

from solver.core.limits import MAX_SIDE
from solver.core.profile import FIELD_BITS
from solver.nonogram.engine.bits import Integers, count_of, lowest
from solver.nonogram.engine.lines import INLINE
from solver.runtime.kernels import jitable, kernel

_, MOST_TECHNIQUES = FIELD_BITS["techniques"]
CHANGED, PAST_OVERLAP, PAST_GLUE, KINDS = range(MOST_TECHNIQUES, MOST_TECHNIQUES + 4)
"""A changed line keeps its kind until it is looked at again. The others have an unnamed step."""
WORDS = (2 * MAX_SIDE + 63) // 64


class Offers(NamedTuple):
    kinds: Integers
    """That of each line."""
    lines: Integers
    """For each kind, WORDS words with a bit for each of its lines."""


@jitable
def blank_offers(lines: int) -> Offers:
    return Offers(np.zeros(lines, np.int64), np.zeros(KINDS * WORDS, np.int64))


@kernel(**INLINE)
def add_line(offers: Offers, kind: int, line: int) -> None:
    offers.lines[(kind & 0xFF) * WORDS + (line >> 6 & 0xFF)] |= 1 << (line & 63)


@kernel(**INLINE)
def pop_line(offers: Offers, kind: int) -> int:
    """Take the first line out of a set that has any."""
    first, word = (kind & 0xFF) * WORDS, 0
    while not offers.lines[first + word]:
        word = word + 1 & 0xFF
    lines: int = offers.lines[first + word]
    offers.lines[first + word] = lines & lines - 1
    return 64 * word + lowest(lines)


@kernel(**INLINE)
def set_kind(offers: Offers, line: int, kind: int) -> None:
    offers.lines[(offers.kinds[line] & 0xFF) * WORDS + (line >> 6)] &= ~(1 << (line & 63))
    add_line(offers, kind, line)
    offers.kinds[line] = kind


@kernel(**INLINE)
def how_many(offers: Offers, kind: int) -> int:
    count = 0
    for word in range(WORDS):
        count += count_of(offers.lines[(kind & 0xFF) * WORDS + word])
    return count


@kernel(**INLINE)
def simplest_kind(offers: Offers, first: int, end: int) -> int:
    """The first kind in a range that has a line, or else its end."""
    while first < end and not how_many(offers, first):
        first += 1
    return first
