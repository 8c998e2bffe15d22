"""The names of Minesweeper's steps, simplest first.

A new one takes its rank by its place in the list, and an unused bit.
"""

from solver.core.profile import Tag, bits_of, mask_of

TECHNIQUES = (
    Tag(
        "counting",
        "Counting",
        "A number that has all its mines clears its other cells, "
        "and one with just enough covered cells has a mine in each.",
        bit=0,
    ),
    Tag(
        "one-one",
        "1-1",
        "When a 1 sees every covered cell of another 1, they share a mine "
        "and its other cells are safe.",
        bit=1,
    ),
    Tag(
        "one-two",
        "1-2",
        "When a 2 has only one covered cell that a 1 cannot see, that cell is a mine "
        "and any cells that only the 1 sees are safe.",
        bit=2,
    ),
    Tag(
        "one-two-one",
        "1-2-1",
        "Along a wall of covered cells, 1-2-1 has a mine beside each 1 and none beside the 2.",
        bit=3,
    ),
    Tag(
        "one-two-two-one",
        "1-2-2-1",
        "Along a wall of covered cells, 1-2-2-1 has a mine beside each 2 and none beside the 1s.",
        bit=4,
    ),
    Tag(
        "subtraction",
        "Subtraction",
        "The difference between two numbers must lie in the cells that they do not share.",
        bit=5,
    ),
    Tag(
        "chain",
        "Chain",
        "Three or more numbers together settle a cell that no two of them can.",
        bit=6,
    ),
    Tag(
        "mine-count",
        "Mine count",
        "The number of mines left rules out arrangements that use too many or too few.",
        bit=7,
    ),
)

BY_BIT = dict(zip(bits_of(TECHNIQUES), TECHNIQUES, strict=True))
BITS = {technique.slug: bit for bit, technique in BY_BIT.items()}

PAIRS = {"one-one": (1, 1), "one-two": (1, 2)}
"""What the two numbers of these techniques read. Any other pair is a subtraction."""
RUNS = {"one-two-one": (1, 2, 1), "one-two-two-one": (1, 2, 2, 1)}
"""A pair takes one of these names instead where it begins a line of numbers that reads so."""

TRAITS = (Tag("needs-counter", "Needs the counter", "The numbers alone cannot solve it.", bit=0),)
NEEDS_COUNTER = mask_of(["needs-counter"], TRAITS)
