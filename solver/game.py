"""The one interface behind every game."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from inspect import signature
from random import Random
from typing import Any, Generic, NoReturn, Protocol, TypeVar

from solver.bulk_export import BulkList, Exporting
from solver.certification import Certificate, Certification, Record
from solver.drills import Drilling
from solver.editor import Editor
from solver.grid import Size
from solver.limits import Refusal
from solver.paper import Printed
from solver.permutation import Keys
from solver.play import Hint, Move, Outcome, Review, Slip, View
from solver.profile import Grade, Profile, Tag
from solver.recipe import Recipe, Shape, Shard
from solver.sketch import Sketch
from solver.survey import Progress, Survey


class AnyPuzzle(Protocol):
    @property
    def size(self) -> Size: ...

    def record(self) -> Record: ...


Puzzle = TypeVar("Puzzle", bound=AnyPuzzle)

Redeal = Callable[[Puzzle, View, Move, Random, int], Puzzle]
"""The puzzle under which a move is to be played. It agrees with all that the view shows,
and is the very object that was given unless the move deals another."""


@dataclass(frozen=True)
class Played:
    """A finished game, as a review needs it."""

    moves: list[Move]
    seconds: float
    opened: bool
    """Whether play began from the puzzle's start, and not from a first click."""


def _no_census(*arguments: object) -> NoReturn:
    raise Refusal("this game has no census")


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[Puzzle]):
    """A game's names and functions. Every `int` that ends a list of arguments is a budget.

    A game may leave out each field that has a default.
    """

    slug: str
    name: str
    marks: Tag
    """What a profile's marks count."""
    effort: Callable[[Size], str] = lambda size: "rounds"
    """What a profile's effort measures at a size."""
    techniques: tuple[Tag, ...]
    traits: tuple[Tag, ...] = ()
    patterns: tuple[Tag, ...] = ()
    """Named kinds of step, finer than techniques."""
    legend: Mapping[str, str]
    """What each character of a view is called."""

    # Puzzles
    read: Callable[[Record], Puzzle]
    """The puzzle that a record holds. Raises Refusal."""
    complete: Callable[[Record, int], Puzzle]
    """Like `read`, but chooses what a file format may leave out."""
    normalise: Callable[[Puzzle], Puzzle] = lambda puzzle: puzzle
    """The same puzzle in the one form that the catalogue lists. Raises Refusal."""
    shape: Callable[[Puzzle], Shape] = lambda puzzle: Shape(puzzle.size)
    unspoiled: Callable[[Puzzle], Record]
    """All that a player is told at the start."""
    figures: Callable[[Puzzle], dict[str, int]] = lambda puzzle: {}
    """The game's own measures of a puzzle, by label."""
    least_copy: Callable[[Puzzle], str] = lambda puzzle: json.dumps(puzzle.record(), sort_keys=True)
    """A text that the puzzles of one family share, and no others. It must never change."""

    # Certification
    certify: Callable[[Puzzle, int], Certification]
    grade: Callable[[Puzzle, int], Certification] | None = None
    """Like `certify`, but quicker, as it leaves out the certificate."""
    check: Callable[[Record, Certificate, int], None]
    """Raises Rejected or OutOfBudget."""
    judge_patterns: Callable[[Record, int], set[str]] | None = None
    """A second, plain opinion of a puzzle's patterns, by slug. Raises Rejected or OutOfBudget."""
    describe: Callable[[Profile], Record] = lambda profile: {}
    """The game's own keys in a certified record."""

    # Censuses: a game gives the first three, or none
    survey: Callable[[Size, int, Progress], Survey] = _no_census
    key_of: Callable[[Puzzle], int] = _no_census
    puzzle_of: Callable[[Size, int], Puzzle] = _no_census
    tally: Callable[[Mapping[Profile, int]], dict[str, Any]] = lambda profiles: {}
    """The game's own figures in a census's report."""

    # Export
    spoiled: Callable[[Puzzle], Record] = lambda puzzle: puzzle.record()
    """The record of a no-guess puzzle, with its answer."""
    lists: tuple[str, ...]
    """The keys that follow the size in a spoiled record."""
    bulk_lists: Callable[[Size, Keys], list[BulkList]] | None = None
    """Those lists for many keys of a census at once, which makes its export much quicker."""
    exporting: Exporting = field(default_factory=Exporting)

    # Generation
    check_recipe: Callable[[Recipe], None]
    generate: Callable[[Recipe, int], Shard]
    """One shard, from its seed."""

    # Play
    blank: Callable[[Puzzle], View]
    """The view with nothing shown, from which free play begins."""
    start: Callable[[Puzzle], View]
    apply: Callable[[Puzzle, View, Move], View]
    outcome: Callable[[Puzzle, View], Outcome]
    solution: Callable[[Puzzle], View]
    check_view: Callable[[Puzzle, View], None] = lambda puzzle, view: None
    """Raises Refusal at a view, of the right size and signs, that this puzzle cannot show."""
    is_lost: Callable[[View], bool] = lambda view: False
    """A quick test for a loss that cuts a gesture short. All else is judged at a gesture's end."""
    ahead: Callable[[Puzzle, View], View] | None = None
    """The view with what the page may be told before it is played, so as to paint it at once."""
    rule_sets: Mapping[str, Redeal[Puzzle]] = field(default_factory=dict)
    """The ways of free play, in which the puzzle is dealt as the player goes."""
    dealt_once: frozenset[str] = frozenset()
    """The rule sets that never change the puzzle after its first deal."""

    # Pictures
    sketch: Callable[[Puzzle, View], Sketch]
    keepsake: Callable[[Puzzle], View]
    """What a thumbnail shows to someone who has solved the puzzle."""
    printed: Callable[[Puzzle, Grade, int], Printed] | None = None
    """The puzzle of a grade on paper, where its start alone cannot be solved with a pencil."""
    editor: Editor[Puzzle]

    # Explanation
    hint: Callable[[Puzzle, View, int], Hint | None]
    walkthrough: Callable[..., Iterator[Hint]]
    """One hint a step, from a puzzle and its certificate. It may also take a `budget`."""
    review: Callable[[Puzzle, Played, int], Review]
    slips: Callable[[Puzzle, Played, int], Iterator[Slip]] = lambda puzzle, played, budget: iter(())
    """Those of a finished game, in order. May end in OutOfBudget."""
    step_on_offer: Callable[[Puzzle, View, int], Hint | None] | None = None
    """What a player who paused at a view was looking for, where that is not just the hint."""
    drilling: Drilling[Puzzle] | None = None

    def __str__(self) -> str:
        return self.name

    def walkthrough_within(
        self, puzzle: Puzzle, certificate: Certificate, budget: int
    ) -> Iterator[Hint]:
        """The walkthrough, which may end in OutOfBudget if the game's takes a budget."""
        limit = {"budget": budget} if "budget" in signature(self.walkthrough).parameters else {}
        return self.walkthrough(puzzle, certificate, **limit)

    @property
    def has_census(self) -> bool:
        return self.survey is not _no_census
