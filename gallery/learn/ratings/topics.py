"""What can be practised: a technique or a pattern of one game."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple

from solver.core.profile import Tag
from solver.game import Game

TECHNIQUE, PATTERN = "technique", "pattern"


class Topic(NamedTuple):
    family: str
    """TECHNIQUE or PATTERN, since one slug may name one of each."""
    tag: Tag

    def __str__(self) -> str:
        return f"{self.family}={self.slug}"

    @property
    def slug(self) -> str:
        return self.tag.slug

    @property
    def name(self) -> str:
        return self.tag.name

    @property
    def query(self) -> str:
        return f"?{self}"


@cache
def topics_of(game: Game[Any]) -> dict[str, Topic]:
    """Simplest first, each under the text by which it is stored."""
    topics = [Topic(TECHNIQUE, tag) for tag in game.techniques]
    topics += [Topic(PATTERN, tag) for tag in game.patterns]
    return {str(topic): topic for topic in topics}


def topics_named(
    game: Game[Any], techniques: Iterable[str], patterns: Iterable[str]
) -> list[Topic]:
    wanted = {TECHNIQUE: set(techniques), PATTERN: set(patterns)}
    return [topic for topic in topics_of(game).values() if topic.slug in wanted[topic.family]]


def chief_topic(game: Game[Any], step: Mapping[str, Any]) -> Topic | None:
    """What to practise after missing a step. One clue alone is better known as a technique."""
    patterns = step.get("patterns", ()) if len(step.get("clues", ())) > 1 else ()
    topics = topics_named(game, [step.get("technique", "")], patterns)
    return topics[-1] if topics else None
