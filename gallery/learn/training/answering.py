"""Taking a player's answer to a drill. However often it is sent, only the first counts."""

from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef

from gallery.learn.ratings.pools import drills_of
from gallery.learn.ratings.results import Result, rate
from gallery.learn.ratings.topics import Topic, chief_topic
from gallery.learn.training import revising
from gallery.learn.training.drill import Drill
from gallery.learn.training.models import Answer
from gallery.play.help import mark_of, note_help
from gallery.play.models import HelpKind
from gallery.players.identity import hold
from gallery.players.models import Player
from puzzles.models import SAME_PUZZLE
from solver.core.play import Move

QUICKEST = timedelta(milliseconds=400)


class Reply(NamedTuple):
    """What a player did about a drill."""

    move: Move | None
    """None where they gave up."""
    right: bool
    topic: Topic | None
    """What was being trained, if anything in particular."""
    took: timedelta
    is_named: bool = False
    """Whether the page named the topic, and so gave away half of the answer."""


@transaction.atomic
def answer(player: Player, drill: Drill, reply: Reply) -> Answer:
    hold(player.pk)
    entry = drill.entry
    named = str(reply.topic) if reply.is_named else ""
    said = {"round": drill.round.number, "move": reply.move, "right": reply.right, "topic": named}
    stored, is_first = player.answers.get_or_create(
        defaults=said, series=entry.series, number=entry.number
    )
    if is_first:
        kind, step = entry.series.kind, drill.step_for(reply.move, reply.topic)
        mark = mark_of(drill.drilling.moves_of(step))
        note_help(player.pk, HelpKind.DRILL, entry.address, mark=mark)
        result = Result(kind, drills_of(kind), drill.round.difficulty, reply.right)._replace(
            topics=drill.topics_in(step), hasty=reply.took < QUICKEST, is_named=reply.is_named
        )
        stored.change = rate(player.pk, result)
        stored.save(update_fields=["change"])
        if topic := reply.topic or chief_topic(entry.game, step):
            revising.note_answer(player.pk, kind, topic, reply.right)
    return stored


def merge_training(guest: Player, player: Player, **kwargs: object) -> None:
    """Give an account a guest's answers, revisions and runs. Its own answer to a drill stands."""
    same_topic = player.revisions.filter(kind=OuterRef("kind"), topic=OuterRef("topic"))
    guest.answers.exclude(Exists(player.answers.filter(**SAME_PUZZLE))).update(player=player)
    guest.revisions.exclude(Exists(same_topic)).update(player=player)
    guest.runs.update(player=player)
