"""The one interface behind every game."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Generic, Protocol, TypeVar

from solver.census.bulk_export import Exporting
from solver.census.survey import Surveyor
from solver.core.certification import Certificate, Certification, Record
from solver.core.drills import Drilling
from solver.core.editor import Editor
from solver.core.grid import Cell, Size
from solver.core.limits import Meter, Refusal
from solver.core.paper import Printed
from solver.core.play import Hint, Move, Outcome, Review, Slip, View
from solver.core.profile import Grade, Profile, Tag
from solver.core.sketch import Paint, Sketch
from solver.generation.recipe import Recipe, Shape, Shard, Table


class AnyPuzzle(Protocol):
    @property
    def size(self) -> Size: ...

    def record(self) -> Record: ...


Puzzle = TypeVar("Puzzle", bound=AnyPuzzle)

Redeal = Callable[[Puzzle, View, Move, Random, Meter], Puzzle]
"""The puzzle under which a move is to be played. It agrees with all that the view shows,
and is the very object that was given unless the move deals another.
It may raise Declined or OutOfBudget."""


class Declined(Exception):
    """A rule set does not make a move. The message tells the player why."""


@dataclass(frozen=True)
class Played:
    """A finished game, as a review needs it."""

    moves: list[Move]
    seconds: float
    opened: bool
    """Whether play began from the puzzle's start, and not from a first click."""
    rule_set: str = ""


@dataclass(frozen=True)
class Loss:
    """Why a game was lost."""

    slip: Slip
    """The move that lost, with what could have been played instead."""
    cells: tuple[Cell, ...]
    """The cells that lost."""
    why: Hint


@dataclass(frozen=True, kw_only=True)
class Engine(Generic[Puzzle]):
    """Giving a puzzle its verdict, and checking that."""

    certify: Callable[[Puzzle, int], Certification]
    grade: Callable[[Puzzle, int], Certification] | None = None
    """Like `certify`, but quicker, as it leaves out the certificate."""
    check: Callable[[Record, Certificate, int], None]
    """Raises Rejected or OutOfBudget."""
    judge_patterns: Callable[[Record, int], set[str]] | None = None
    """A second, plain opinion of a puzzle's patterns, by slug. Raises Rejected or OutOfBudget."""
    describe: Callable[[Profile], Record] = lambda profile: {}
    """The game's own keys in a certified record."""


@dataclass(frozen=True, kw_only=True)
class Generator:
    """Making puzzles at random."""

    check_recipe: Callable[[Recipe], None]
    generate: Callable[[Recipe, int], Shard]
    """One shard, from its seed."""
    tabulate: Callable[[Recipe, int], Table] | None = None
    """The same shard in columns, for a game whose puzzles cost more to write than to make."""


@dataclass(frozen=True, kw_only=True)
class Rules(Generic[Puzzle]):
    """What a player sees, and how a move changes it."""

    legend: Mapping[str, str]
    """What each character of a view is called."""
    phrase: Callable[[Puzzle, str], str] = lambda puzzle, action: f"{action} {{}}"
    """An action in words, with `{}` for its cells, such as `paint {} red`."""
    blank: Callable[[Puzzle], View]
    """The view with nothing shown, from which free play begins."""
    start: Callable[[Puzzle], View]
    apply: Callable[[Puzzle, View, Move], View]
    outcome: Callable[[Puzzle, View], Outcome]
    solution: Callable[[Puzzle], View]
    check_view: Callable[[Puzzle, View], None] = lambda puzzle, view: None
    """Raises Refusal at a view, of the right size and signs, that this puzzle cannot show."""
    agrees: Callable[[str, str], bool] = str.__eq__
    """Whether a mark is right for a cell that has a given sign in the solution."""
    is_lost: Callable[[View], bool] = lambda view: False
    """A quick test for a loss that cuts a gesture short. All else is judged at a gesture's end."""
    ahead: Callable[[Puzzle, View], View] | None = None
    """The view with what the page may be told before it is played, so as to paint it at once."""
    rule_sets: Mapping[str, Redeal[Puzzle]] = field(default_factory=dict)
    """The ways of free play, in which the puzzle is dealt as the player goes."""
    dealt_once: frozenset[str] = frozenset()
    """The rule sets that never change the puzzle after its first deal."""


@dataclass(frozen=True, kw_only=True)
class Looks(Generic[Puzzle]):
    """How a puzzle is pictured, on its board, in thumbnails and on paper."""

    sketch: Callable[[Puzzle, View], Sketch]
    keepsake: Callable[[Puzzle], View]
    """What a thumbnail shows of a puzzle that has been solved."""
    paints: Callable[[Puzzle], tuple[Paint, ...]] = lambda puzzle: ()
    """The puzzle's own colours, which are numbered from 1."""
    ruled_out: Callable[[str], list[int]] = lambda sign: []
    """The colours that a sign notes a cell not to have. 0 is blank."""
    printed: Callable[[Puzzle, Grade, int], Printed] | None = None
    """The puzzle of a grade on paper, where its start alone cannot be solved with a pencil."""


@dataclass(frozen=True, kw_only=True)
class Explaining(Generic[Puzzle]):
    """Telling a player why, before a move or after a game."""

    hint: Callable[[Puzzle, View, int], Hint | None]
    walkthrough: Callable[[Puzzle, Certificate, int], Iterator[Hint]]
    """One hint for each step of a certificate. May end in OutOfBudget."""
    review: Callable[[Puzzle, Played, int], Review]
    slips: Callable[[Puzzle, Played, int], Iterator[Slip]] = lambda puzzle, played, budget: iter(())
    """Those of a finished game, in order, but for a move that lost. May end in OutOfBudget."""
    loss: Callable[[Puzzle, Played, int], Loss | None] | None = None
    """For a game that can be lost. It gives None for one that was not."""
    step_on_offer: Callable[[Puzzle, View, int], Hint | None] | None = None
    """What a player who paused at a view was looking for, where that is not just the hint."""


@dataclass(frozen=True, kw_only=True)
class Racing(Generic[Puzzle]):
    """What the boards of a game's race have in common. The generator must often meet it."""

    recipe: Recipe
    difficulty: int
    work: int
    work_name: str
    work_of: Callable[[Puzzle], int]
    """How much clicking a board takes."""
    flag: str = ""
    """The action that plants a flag. With one, a win has a 3BV/s, an efficiency and no-flag."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[Puzzle]):
    """A game: its names, its records, and one group of functions for each job.

    A game may leave out each field that has a default, here and in the groups. Every `int` that
    ends a list of arguments is a budget.
    """

    slug: str
    name: str
    plural: str = ""
    """What its puzzles are called together, if not by its name."""
    variant_of: str = ""
    """The slug of the game under which the site lists it, if it has no place of its own."""
    twist: str = ""
    """How it differs from that game, in a sentence."""

    # What its puzzles are indexed by
    marks: Tag
    """What a profile's marks count."""
    effort: Callable[[Size], str] = lambda size: "rounds"
    """What a profile's effort measures at a size."""
    techniques: tuple[Tag, ...]
    traits: tuple[Tag, ...] = ()
    patterns: tuple[Tag, ...] = ()
    """Named kinds of step, finer than techniques."""

    # Its records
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

    # Its jobs
    engine: Engine[Puzzle]
    generator: Generator
    rules: Rules[Puzzle]
    explaining: Explaining[Puzzle]
    looks: Looks[Puzzle]
    editor: Editor[Puzzle]
    exporting: Exporting
    census: Surveyor | None = None
    drilling: Drilling[Puzzle] | None = None
    racing: Racing[Puzzle] | None = None

    def __str__(self) -> str:
        return self.name

    @property
    def title(self) -> str:
        return self.plural or self.name

    @property
    def is_in_colour(self) -> bool:
        return bool(self.editor.colours)

    @property
    def has_census(self) -> bool:
        return self.census is not None

    @property
    def surveyor(self) -> Surveyor:
        """Its `census`, for code that cannot do without one. Raises Refusal."""
        if self.census is None:
            raise Refusal(f"{self} has no census")
        return self.census
