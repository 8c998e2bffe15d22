"""A game's path, and how far along it a player is. It is read from their answers and solves."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, Self

from django.db.models import Count
from django.urls import reverse
from django.utils.functional import cached_property

from gallery.learn.ratings.topics import TECHNIQUE, Topic
from gallery.players.models import Player
from puzzles.catalogue import Shelf
from puzzles.index.filters import Filters
from puzzles.models import Series
from solver.core.profile import Tag, mask_of
from solver.game import Game

DRILLS = 3
SOLVES_INSTEAD = 3
"""So many pure solves finish a step without its drills."""


@dataclass(frozen=True)
class Step:
    game: Game[Any]
    technique: Tag
    number: int
    right: int
    """Right answers to its drills."""
    solves: int
    """Pure solves of puzzles that use its technique, wherever they were played."""

    @property
    def drills(self) -> list[bool]:
        """For each drill that it asks for, whether that is done."""
        return [place < self.right for place in range(DRILLS if self.game.drilling else 0)]

    @property
    def is_drilled(self) -> bool:
        return all(self.drills)

    @property
    def is_just_drilled(self) -> bool:
        return self.right == len(self.drills)

    @property
    def is_done(self) -> bool:
        return self.solves >= (1 if self.is_drilled else SOLVES_INSTEAD)

    @property
    def lesson_url(self) -> str:
        return reverse("lesson", args=[self.game.slug, self.technique.slug])

    @property
    def drills_url(self) -> str:
        return reverse("drill", args=[self.game.slug]) + Topic(TECHNIQUE, self.technique).query

    @property
    def board_url(self) -> str:
        return reverse("lesson-board", args=[self.game.slug, self.technique.slug])

    @property
    def practice_url(self) -> str:
        """What is left to do after the lesson."""
        return self.board_url if self.is_drilled else self.drills_url

    @property
    def resume_url(self) -> str:
        return self.practice_url if self.right else self.lesson_url


@dataclass(frozen=True)
class Path:
    game: Game[Any]
    steps: list[Step]

    @classmethod
    def of(cls, game: Game[Any], player: Player | None) -> Self:
        solves, right = Counter[str](), Counter[str]()
        if player:
            for pure in player.ledgers.filter(series__kind=game.slug).values_list(
                "pure", flat=True
            ):
                solves.update(pure)
            answers = player.answers.filter(series__kind=game.slug, right=True)
            right.update(dict(answers.values_list("topic").annotate(Count("pk"))))
        steps = [
            Step(game, tag, number, right[str(Topic(TECHNIQUE, tag))], solves[tag.slug])
            for number, tag in enumerate(game.techniques, 1)
        ]
        return cls(game, steps)

    @property
    def done(self) -> int:
        return sum(step.is_done for step in self.steps)

    @property
    def is_begun(self) -> bool:
        return any(step.right or step.solves for step in self.steps)

    @cached_property
    def current(self) -> Step | None:
        return self.after(None)

    def step_on(self, technique: Tag) -> Step:
        return self.steps[self.game.techniques.index(technique)]

    def after(self, step: Step | None) -> Step | None:
        """The next step that is not done, going round at the end.

        One whose technique no puzzle here uses could never be done, so it is passed over.
        """
        place = step.number if step else 0
        left = [each for each in self.steps[place:] + self.steps[:place] if not each.is_done]
        catalogue = Series.objects.filter(kind=self.game.slug).in_order()
        for each in left:
            using = Filters(techniques=mask_of([each.technique.slug], self.game.techniques))
            if not catalogue or any(Shelf(series).select(using) for series in catalogue):
                return each
        return None
