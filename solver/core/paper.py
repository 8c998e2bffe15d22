"""A puzzle as it is printed, where nothing can be uncovered and nobody answers a move."""

from typing import NamedTuple

from solver.core.profile import Grade
from solver.core.sketch import Sketch


class Printed(NamedTuple):
    sketch: Sketch
    grade: Grade
    """How hard it is to solve as it stands."""
    helps: bool = False
    """Whether it shows more than a player is told at the start."""
    note: str = ""
    """What else the solver is told, such as "10 mines"."""
