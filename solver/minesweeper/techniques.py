"""The names of Minesweeper's steps. A technique's place in the list is its bit in a profile."""

from solver.profile import Tag

TECHNIQUES = (
    Tag(
        "counting",
        "Counting",
        "A number that has all its mines clears its other cells, "
        "and one with just enough covered cells has a mine in each.",
    ),
    Tag(
        "one-one",
        "1-1",
        "When a 1 sees every covered cell of another 1, they share a mine "
        "and its other cells are safe.",
    ),
    Tag(
        "one-two",
        "1-2",
        "When a 2 has only one covered cell that a 1 cannot see, that cell is a mine "
        "and any cells that only the 1 sees are safe.",
    ),
    Tag(
        "one-two-one",
        "1-2-1",
        "Along a wall of covered cells, 1-2-1 has a mine beside each 1 and none beside the 2.",
    ),
    Tag(
        "one-two-two-one",
        "1-2-2-1",
        "Along a wall of covered cells, 1-2-2-1 has a mine beside each 2 and none beside the 1s.",
    ),
    Tag(
        "subtraction",
        "Subtraction",
        "The difference between two numbers must lie in the cells that they do not share.",
    ),
    Tag(
        "chain",
        "Chain",
        "Three or more numbers together settle a cell that no two of them can.",
    ),
    Tag(
        "mine-count",
        "Mine count",
        "The number of mines left rules out arrangements that use too many or too few.",
    ),
)

TRAITS = (Tag("needs-counter", "Needs the counter", "The numbers alone cannot solve it."),)
