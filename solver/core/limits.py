"""What the solver will not do, and the two ways in which it says so."""

MAX_SIDE = 100
MAX_CENSUS_CELLS = 25
"""Up to this size a series is a census. It decides nothing else: no key, and no profile."""
CENSUS_SIDES = range(2, 8)

# Budgets count search nodes, not seconds, so that a verdict is the same on every machine.
# Each engine weighs its work so that a node costs about a tenth of a microsecond.
WEB_BUDGET = 10_000_000
COMMAND_BUDGET = 100_000_000


class Refusal(ValueError):
    """The input is bad or past a limit. The message is one line that names the cause."""


class OutOfBudget(Exception):
    """The work budget ran out before the answer was known."""


class Meter:
    """What is left of a budget that several pieces of work share."""

    def __init__(self, budget: int) -> None:
        self.left = budget

    def spend(self, nodes: int) -> None:
        self.left -= nodes
        if self.left < 0:
            raise OutOfBudget
