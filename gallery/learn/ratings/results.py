"""Changing a rating. The caller has locked the player, and counts each result only once."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from gallery.learn.ratings.models import Rating
from gallery.learn.ratings.pools import Pools
from gallery.learn.ratings.topics import TECHNIQUE, Topic
from gallery.players.models import Player
from solver.core.profile import Tag

NAMED_DEVIATION = 50
"""A drill that names its topic moves even a new rating as little as one that is this sure."""


class Result(NamedTuple):
    """A drill, or a first try at a puzzle."""

    kind: str
    group: str
    difficulty: int
    won: bool
    topics: Collection[Topic] = ()
    """What a win showed that they know, or a loss that they missed."""
    hasty: bool = False
    """Too quick for a person, and so no evidence about the puzzle."""
    is_named: bool = False
    """Whether they were told what to look for. It then speaks mainly for its topics."""
    puzzle: str = ""
    """The address of a whole puzzle."""
    needs: Sequence[Tag] = ()
    """Its techniques, simplest first."""


def rating_of(player_id: int | None, kind: str) -> Rating:
    """A newcomer's is not saved."""
    stored = Rating.objects.filter(player=player_id, kind=kind).first() if player_id else None
    return stored or Rating(player_id=player_id, kind=kind)


def rate(player_id: int, result: Result) -> int:
    """Take in a result, and return the change in the player's rating as it is shown."""
    rating = rating_of(player_id, result.kind)
    if result.puzzle in rating.lost:
        return 0
    pools = Pools(result.group)
    before, opponent = rating.glicko, pools.rating_at(result.difficulty)
    game = [(opponent, result.won)]
    if result.is_named:
        rating.value = before._replace(deviation=NAMED_DEVIATION).after(game).value
        rating.deviation = before.deviation
    else:
        # A player whose own level is unknown would teach the pool their own strength.
        if not (rating.is_provisional or result.hasty):
            pools.learn(result.difficulty, result.won - before.chance_against(opponent))
        rating.value, rating.deviation, rating.volatility = before.after(game)
        rating.streak = rating.streak + 1 if result.won else 0
        rating.hardest = max(rating.hardest, result.difficulty * result.won)
    rating.results += 1
    rating.add_point()
    _note_topics(rating, result)
    if result.puzzle and not result.won:
        rating.note_lost(result.puzzle)
    rating.save()
    return round(rating.value) - round(before.value)


def _note_topics(rating: Rating, result: Result) -> None:
    for topic in result.topics:
        rating.count(str(topic), met=1, missed=not result.won)
        if topic.family == TECHNIQUE:
            rating.shift_grasp(topic.slug, 1 if result.won else -1)
    if result.needs and not (result.won or result.topics):
        # Nothing says where they stuck, so it is put down to what they know least.
        slugs = [tag.slug for tag in reversed(result.needs)]
        rating.shift_grasp(min(slugs, key=lambda slug: rating.grasp.get(slug, 0)), -1)


def merge_ratings(guest: Player, player: Player, **kwargs: object) -> None:
    """Give an account a guest's ratings. Where it has its own, the surer counts for more."""
    for theirs in guest.ratings.all():
        own = rating_of(player.pk, theirs.kind)
        if own.pk is None:
            Rating.objects.filter(pk=theirs.pk).update(player=player)
            continue
        both = own.glicko, theirs.glicko
        weights = [1 / each.deviation**2 for each in both]
        own.value = sum(w * each.value for w, each in zip(weights, both, strict=True)) / sum(
            weights
        )
        own.deviation = min(each.deviation for each in both)
        # Two histories taken in turns would zigzag, so the longer one alone leads to the new value.
        own.history = max(own, theirs, key=lambda rating: rating.results).history
        own.add_point()
        own.results += theirs.results
        own.hardest = max(own.hardest, theirs.hardest)
        own.note_lost(*theirs.lost)
        for technique, grasp in theirs.grasp.items():
            own.shift_grasp(technique, grasp)
        for topic, (met, missed) in theirs.skills.items():
            own.count(topic, met, missed)
        own.save()
