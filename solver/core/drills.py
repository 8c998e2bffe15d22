"""Drills: one position of a puzzle, with one step to find."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any, Generic, NamedTuple, TypeVar

from solver.core.certification import Certificate
from solver.core.difficulty import difficulty_of
from solver.core.play import Move, View

Puzzle = TypeVar("Puzzle")
Step = dict[str, Any]


class Action(NamedTuple):
    """A kind of move with which a drill may be answered."""

    slug: str
    name: str
    key: str
    colour: int = 0
    """The number of the puzzle's colour that it paints, if any."""
    denial: str = ""
    """The action that notes that a cell is not what this one would make it, if there is one."""


@dataclass(frozen=True)
class Drilling(Generic[Puzzle]):
    """What a game must say for drills to be cut from its certificates."""

    task: str
    actions: tuple[Action, ...]
    """All that any puzzle has. The first is that of a click."""
    moves_of: Callable[[Step], Iterable[Move]]
    cost_of: Callable[[list[Step]], int]
    """What a round with these steps costs, in the difficulty's formula."""
    is_provable: Callable[[Puzzle, View, Move, str, int], bool]
    """Whether a move follows from a view whose simplest step has this technique."""
    actions_of: Callable[[Puzzle], tuple[Action, ...]] | None = None
    """Those of one puzzle, where they differ from puzzle to puzzle."""

    def actions_in(self, puzzle: Puzzle) -> tuple[Action, ...]:
        return self.actions_of(puzzle) if self.actions_of else self.actions


class Round(NamedTuple):
    """The position before a round offers its steps and nothing simpler, so it makes a drill."""

    number: int
    steps: list[Step]
    cost: int

    @property
    def difficulty(self) -> int:
        return difficulty_of(self.cost)


def rounds_of(drilling: Drilling[Any], certificate: Certificate) -> Iterator[Round]:
    for number, group in groupby(certificate, itemgetter("round")):
        steps = list(group)
        yield Round(number, steps, drilling.cost_of(steps))


def hardest(rounds: Iterable[Round]) -> Round:
    """The round whose position is the puzzle's crux."""
    return max(rounds, key=lambda each: each.cost)
