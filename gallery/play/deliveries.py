"""Taking in the games that a page has played, perhaps long ago and on several devices at once."""

from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple
from uuid import UUID, uuid5

from django.contrib.auth.models import AnonymousUser, User
from django.http import HttpRequest

from gallery.play import attempts, referee, timing
from gallery.play.attempts import Subject
from gallery.play.help import note_help
from gallery.play.models import Attempt, Conflict, HelpKind
from gallery.play.referee import Gesture, Ruling
from gallery.play.timing import PageClock
from gallery.players.identity import player_of, throttle_player
from gallery.site.errors import Problem
from gallery.site.metering import budget_of
from puzzles.locking import queued_transaction
from solver.core.play import Move


class Sent(NamedTuple):
    """The moves of one go, as a page sends them."""

    id: UUID
    """Of the attempt. The page makes one up for a go that it begins."""
    subject: str
    first: int
    gestures: list[Gesture]
    clock: PageClock | None
    ago: int
    """Milliseconds since the last move, which holds however the device's date is set."""
    shown: str
    spoiled: bool = False
    """Whether it was begun from the finished picture that a wall showed."""


class Stranger(Exception):
    """A game could be played, but the request has no player to give it to."""


def account_key(user: User | AnonymousUser) -> str:
    """What a device labels an account's games with. A guest's have no label, as they go to
    whichever account the guest signs in to."""
    return f"{user.pk}-{user.date_joined:%Y%m%d%H%M%S}" if isinstance(user, User) else ""


def receive(sent: Sent, subject: Subject, request: HttpRequest) -> Ruling:
    """Play what is new in a go. Raises Conflict, Refusal or Stranger, having changed nothing.

    Where an open game has gone two ways, the moves that came second become a go of their own.
    """
    player, budget, trunk = player_of(request), partial(budget_of, request), None
    if subject.rule_set:
        throttle_player(request, "free-play")
    while known := Attempt.objects.filter(pk=sent.id, player=player, subject=subject.path).first():
        if sent.spoiled and not known.is_over:
            note_help(known.player_id, HelpKind.PICTURE, known.puzzle_key, at=known.moved_at)
        try:
            return referee.play(known, sent.first, sent.gestures, budget, sent.clock, sent.ago)
        except Conflict:
            is_past_the_end = known.is_over and sent.first == known.move_count
            if known.covered or is_past_the_end or not sent.gestures:
                raise
        # The same moves lead to the same go, however often they are sent.
        trunk, sent = known, sent._replace(id=uuid5(sent.id, f"{sent.first} {sent.gestures[0]}"))
    if subject.covered:
        raise Problem(attempts.NOT_YOURS, 404)
    if sent.first > (trunk.move_count if trunk else 0):
        raise Conflict
    if subject.rule_set:
        throttle_player(request, "rows")
        referee.check(sent.gestures, subject.unbegun())
        if player is None:
            raise Stranger
        dealt = attempts.begin(player, subject, timing.shown_at(subject.path, sent.shown))
        return referee.play(dealt, sent.first, sent.gestures, budget, sent.clock)

    attempt = subject.unbegun()
    attempt.pk, attempt.player_id = sent.id, player.pk if player else 0
    since = trunk.created_at if trunk else timing.shown_at(subject.path, sent.shown)
    attempt.created_at = attempt.moved_at = since or attempt.created_at
    turn = referee.Turn(attempt, budget)
    turn.play([*_gestures_of(trunk, sent.first), *sent.gestures], sent.clock, sent.ago)
    if player is None:
        raise Stranger
    # The count and the game share one commit, and so one wait for the disk.
    with queued_transaction():
        throttle_player(request, "rows")
        if sent.spoiled or subject.guided:
            kind = HelpKind.COACH if subject.guided else HelpKind.PICTURE
            note_help(player.pk, kind, subject.path, at=attempt.moved_at)
        is_new = turn.store_as_new()
    return Ruling(attempt) if is_new else receive(sent, subject, request)


def _gestures_of(attempt: Attempt | None, count: int) -> list[Gesture]:
    """The first moves of a game. Those of one moment were one gesture."""
    moments = groupby(attempt.logged()[:count] if attempt else (), attrgetter("at"))
    return [Gesture([Move(*move[:3]) for move in moves], at) for at, moves in moments]
