"""Changing a rating. The caller has locked the player, and counts each result only once."""

from collections.abc import Collection
from typing import NamedTuple

from django.utils import timezone

from gallery.learn.ratings.models import Rating
from gallery.learn.ratings.pools import Pools
from gallery.learn.ratings.topics import Topic
from gallery.players.models import Player


class Result(NamedTuple):
    """A first try without help."""

    kind: str
    group: str
    difficulty: int
    won: bool
    topics: Collection[Topic] = ()
    """What a win showed that they know, or a loss that they missed."""
    hasty: bool = False
    """Too quick for a person, and so no evidence about the puzzle."""


def rating_of(player_id: int | None, kind: str) -> Rating:
    """A newcomer's is not saved."""
    stored = Rating.objects.filter(player=player_id, kind=kind).first() if player_id else None
    return stored or Rating(player_id=player_id, kind=kind)


def rate(player_id: int, result: Result) -> int:
    """Take in a result, and return the change in the player's rating as it is shown."""
    rating, pools = rating_of(player_id, result.kind), Pools(result.group)
    before, opponent = rating.glicko, pools.rating_at(result.difficulty)
    # A player whose own level is unknown would teach the pool their own strength.
    if not (rating.is_provisional or result.hasty):
        pools.learn(result.difficulty, result.won - before.chance_against(opponent))
    rating.value, rating.deviation, rating.volatility = before.after([(opponent, result.won)])
    rating.results, rating.won_last = rating.results + 1, result.won
    rating.extend_history([[int(timezone.now().timestamp()), round(rating.value)]])
    for topic in result.topics:
        rating.count(str(topic), met=1, missed=not result.won)
    rating.save()
    return round(rating.value) - round(before.value)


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
        own.results += theirs.results
        own.extend_history([*theirs.history, [int(timezone.now().timestamp()), round(own.value)]])
        for topic, (met, missed) in theirs.skills.items():
            own.count(topic, met, missed)
        own.save()
