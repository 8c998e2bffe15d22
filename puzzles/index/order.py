"""The orders in which a series can be listed."""

from enum import StrEnum


class Order(StrEnum):
    """Puzzles come tier by tier, and by number within a tier."""

    NUMBER = "number"
    HARDEST = "hardest"
    RISING = "difficulty"
    FALLING = "-difficulty"

    @property
    def label(self) -> str:
        return {
            Order.NUMBER: "By number",
            Order.HARDEST: "Hardest grade first",
            Order.RISING: "Difficulty, low to high",
            Order.FALLING: "Difficulty, high to low",
        }[self]

    @property
    def field(self) -> str | None:
        """What the puzzles of a tier share. By number, they are all one tier."""
        return {Order.NUMBER: None, Order.HARDEST: "hardness"}.get(self, "difficulty")

    @property
    def sign(self) -> int:
        """1 if the tiers come by rising values of that, and -1 if by falling ones."""
        return 1 if self is Order.RISING else -1
