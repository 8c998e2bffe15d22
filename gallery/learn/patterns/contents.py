"""The named patterns, listed under the steps of the path."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from gallery.learn.patterns.lessons import LESSONS, Lesson
from solver.core.profile import Tag
from solver.game import Game


class Named(NamedTuple):
    pattern: Tag
    lesson: Lesson
    share: float | None
    """Of the boards of one size, where a size is chosen."""


def taught_in(
    game: Game[Any], technique: Tag, shares: Mapping[str, float] | None = None
) -> list[Named]:
    """The patterns of one step. With each one's share of the boards, the commonest come first."""
    named = (Named(tag, LESSONS[tag.slug], (shares or {}).get(tag.slug)) for tag in game.patterns)
    own = (each for each in named if each.lesson.step == technique.slug)
    return sorted(own, key=lambda each: -(each.share or 0))
