"""Bringing back what a player missed, at longer gaps each time that they get it right."""

from typing import Any

from django.db.models import F

from gallery.learn.ratings.topics import Topic, topics_of
from gallery.learn.training.models import Revision
from gallery.players.models import Player
from solver.game import Game

GAPS = (2, 8, 24)
"""How many other drills come before each return."""


def due_topic(player: Player | None, game: Game[Any]) -> Topic | None:
    due = player.revisions.filter(kind=game.slug, wait=0).order_by("pk").first() if player else None
    return topics_of(game).get(due.topic) if due else None


def postpone(player: Player, game: Game[Any], topic: Topic) -> None:
    """Let the others go first, since no drill of this one can be given just now."""
    player.revisions.filter(kind=game.slug, topic=str(topic)).update(wait=GAPS[-1])


def note_miss(player_id: int, kind: str, topic: Topic) -> None:
    fresh = {"stage": 0, "wait": GAPS[0]}
    Revision.objects.update_or_create(fresh, player_id=player_id, kind=kind, topic=str(topic))


def note_answer(player_id: int, kind: str, topic: Topic, right: bool) -> None:
    """Count one more drill towards every return, and set the next of this drill's own topic."""
    own = Revision.objects.filter(player=player_id, kind=kind)
    due = own.filter(topic=str(topic), wait=0).first()
    own.filter(wait__gt=0).update(wait=F("wait") - 1)
    if not right:
        note_miss(player_id, kind, topic)
    elif due and due.stage + 1 == len(GAPS):
        due.delete()
    elif due:
        own.filter(pk=due.pk).update(stage=due.stage + 1, wait=GAPS[due.stage + 1])
