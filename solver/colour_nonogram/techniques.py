"""The names of colour nonogram steps, simplest first. The manual defines each exactly.

Steps that settle a cell rank before those that only rule a value out, so notes are a last resort.
A new technique takes its rank by its place in the list, an unused bit and a weight.
"""

from dataclasses import replace

from solver.core.profile import Tag, bits_of
from solver.nonogram import techniques as plain


def _shared(slug: str, bit: int, idea: str = "") -> Tag:
    tag = plain.TECHNIQUES[plain.RANKS[slug]]
    return replace(tag, bit=bit, idea=idea or tag.idea)


_WEIGHTS = {
    _shared("full-line", 0): 1,
    _shared("finished-line", 1): 1,
    Tag("touching", "Touching", "Different colours need no gap, so the blocks fit exactly.", 2): 2,
    _shared("overlap", 3): 3,
    _shared("punctuating", 4, "Between finished blocks, or two of one colour, it is empty."): 2,
    _shared("glue", 5, "The marks hold a block so tightly that it must cover a cell."): 6,
    _shared("out-of-reach", 6): 12,
    Tag(
        "missing-colour", "Missing colour", "A block cannot cross a line without its colour.", 7
    ): 20,
    _shared("line-analysis", 8): 100,
    Tag("cross-check", "Cross-check", "A cell's row and column agree on only one value.", 9): 150,
    Tag("ruling-out", "Ruling out", "A line rules a colour out of a cell: note it.", 10): 150,
    _shared("contradiction", 11): 2500,
}

TECHNIQUES = tuple(_WEIGHTS)
WEIGHTS = tuple(_WEIGHTS.values())
"""How hard each rank's step is to see, for the difficulty."""
BITS = tuple(bits_of(TECHNIQUES))
RANKS = {technique.slug: rank for rank, technique in enumerate(TECHNIQUES)}

FULL_LINE, FINISHED_LINE, TOUCHING, OVERLAP, PUNCTUATING, GLUE, OUT_OF_REACH = range(7)
MISSING_COLOUR, LINE_ANALYSIS, CROSS_CHECK, RULING_OUT, CONTRADICTION = range(7, 12)
