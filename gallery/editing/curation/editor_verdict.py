"""What the editor says of a drawing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.utils.safestring import SafeString

from gallery.site.solver_pool import in_pool
from puzzles.catalogue import Entry, Shelf
from puzzles.drawings import Drawing
from puzzles.formats import Writer, writers_of
from puzzles.identity import locate
from puzzles.thumbnails import thumbnail
from solver.core.certification import Certification, Verdict
from solver.core.limits import WEB_BUDGET, Refusal
from solver.core.profile import Profile, Tag, tags_in
from solver.core.sketch import runs_of
from solver.game import Game
from solver.games import game_of
from solver.generation.vetting import NotNoGuess, Vetted, cause_of, vet


@dataclass(frozen=True)
class Judgement:
    """The verdict on a drawing.

    A drawing that fails has a `cause`, which may come with a certification that shows it.
    One that passes is `vetted`, or after only a glance has its certification.
    """

    game: Game[Any]
    puzzle: Any = None
    vetted: Vetted | None = None
    entry: Entry | None = None
    """Where the catalogue has the puzzle already, hidden or not."""
    cause: str = ""
    certification: Certification | None = None

    @property
    def grading(self) -> Vetted | Certification | None:
        """What holds the profile and the difficulty of a drawing that passes."""
        return None if self.cause else self.vetted or self.certification

    @property
    def tags(self) -> list[Tag]:
        profile = self.grading.profile if self.grading else None
        return tags_of(self.game, profile) if profile else []

    @property
    def writers(self) -> Sequence[Writer]:
        return writers_of(self.game.slug)

    @property
    def rivals(self) -> list[SafeString]:
        """The two solutions of an ambiguous puzzle, marked where they differ."""
        if self.certification is None or self.certification.verdict is not Verdict.AMBIGUOUS:
            return []
        views = self.certification.solutions
        differences = "".join("=!"[one != other] for one, other in zip(*views, strict=True))
        marked = {"differs": runs_of("!", self.puzzle.size.rows(differences))}
        sketches = (self.game.looks.sketch(self.puzzle, view) for view in views)
        return [thumbnail(sketch._replace(areas=sketch.areas | marked)) for sketch in sketches]


def tags_of(game: Game[Any], profile: Profile) -> list[Tag]:
    return tags_in(profile.techniques, game.techniques) + tags_in(profile.traits, game.traits)


def glance(drawing: Drawing) -> Judgement:
    """The engine's verdict alone. On a large board the checker takes too long for every stroke."""
    try:
        game, puzzle = puzzle_of(drawing)
    except Refusal as refusal:
        return Judgement(drawing.game, cause=str(refusal))
    certification = (game.engine.grade or game.engine.certify)(puzzle, WEB_BUDGET)
    cause = "" if certification.profile else cause_of(certification)
    return Judgement(game, puzzle, cause=cause, certification=certification)


def judge(drawing: Drawing) -> Judgement:
    """The verdict that the checker confirms, which alone lets a drawing be stored."""
    judgement = Judgement(drawing.game)
    try:
        judgement = Judgement(*puzzle_of(drawing))
        vetted = in_pool(vet, judgement.puzzle.record(), WEB_BUDGET)
    except NotNoGuess as refusal:
        return replace(judgement, cause=str(refusal), certification=refusal.certification)
    except Refusal as refusal:
        return replace(judgement, cause=str(refusal))
    return replace(judgement, vetted=vetted, entry=listed(judgement.game, judgement.puzzle))


def listed(game: Game[Any], puzzle: Any) -> Entry | None:
    """The entry of a vetted puzzle, if the catalogue has it."""
    address = locate(game, puzzle)
    return Shelf(address[0]).entry(address[1]) if address else None


def puzzle_of(drawing: Drawing) -> tuple[Game[Any], Any]:
    game = game_of(record := drawing.record)
    return game, game.normalise(game.complete(record, WEB_BUDGET))
