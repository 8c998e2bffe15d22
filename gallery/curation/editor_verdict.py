"""What the editor says of a drawing."""

from dataclasses import dataclass, replace
from typing import Any

from django.utils.safestring import SafeString

from puzzles.catalogue import Entry, Shelf
from puzzles.models import Series
from puzzles.thumbnails import thumbnail
from solver.certification import Certification, Verdict
from solver.editor import Canvas
from solver.game import Game
from solver.grid import Size
from solver.limits import WEB_BUDGET, Refusal
from solver.profile import Profile, Tag, tags_in
from solver.sketch import runs_of
from solver.vetting import NotNoGuess, Vetted, vet


@dataclass(frozen=True)
class Judgement:
    """The verdict on a drawing.

    Either `vetted` or `cause` is set. A cause may come with a certification that shows it.
    """

    game: Game[Any]
    puzzle: Any = None
    vetted: Vetted | None = None
    entry: Entry | None = None
    """Where the catalogue has the puzzle already, hidden or not."""
    cause: str = ""
    certification: Certification | None = None

    @property
    def tags(self) -> list[Tag]:
        assert self.vetted is not None
        return tags_of(self.game, self.vetted.profile)

    @property
    def rivals(self) -> list[SafeString]:
        """The two solutions of an ambiguous puzzle, marked where they differ."""
        if self.certification is None or self.certification.verdict is not Verdict.AMBIGUOUS:
            return []
        views = self.certification.solutions
        differences = "".join("=!"[one != other] for one, other in zip(*views, strict=True))
        marked = {"differs": runs_of("!", self.puzzle.size.rows(differences))}
        sketches = (self.game.sketch(self.puzzle, view) for view in views)
        return [thumbnail(sketch._replace(areas=sketch.areas | marked)) for sketch in sketches]


def tags_of(game: Game[Any], profile: Profile) -> list[Tag]:
    return tags_in(profile.techniques, game.techniques) + tags_in(profile.traits, game.traits)


def judge(game: Game[Any], size: Size, canvas: Canvas) -> Judgement:
    judgement = Judgement(game)
    try:
        puzzle = game.normalise(game.complete(game.editor.record_of(size, canvas), WEB_BUDGET))
        judgement = replace(judgement, puzzle=puzzle)
        vetted = vet(puzzle.record(), WEB_BUDGET)
    except NotNoGuess as refusal:
        return replace(judgement, cause=str(refusal), certification=refusal.certification)
    except Refusal as refusal:
        return replace(judgement, cause=str(refusal))
    return replace(judgement, vetted=vetted, entry=listed(game, puzzle))


def listed(game: Game[Any], puzzle: Any) -> Entry | None:
    """The entry of a vetted puzzle, if the catalogue has it."""
    series = Series.objects.filter(kind=game.slug, shape=str(game.shape(puzzle))).first()
    if series is None:
        return None
    shelf = Shelf(series)
    number = shelf.store.number_of(puzzle)
    return shelf.entry(number) if number else None
