"""Applying numbered batches of moves, each exactly once, and deciding how a game ends."""

from collections.abc import Sequence
from dataclasses import asdict
from random import SystemRandom
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone

from gallery.play import queries
from gallery.play.models import Attempt
from gallery.players.identity import GONE
from gallery.players.models import lock_player
from gallery.web.errors import Problem
from puzzles.prepared import prepared
from solver.game import Played
from solver.limits import WEB_BUDGET, OutOfBudget, Refusal
from solver.play import Move, Outcome, Review

MAX_MOVES = 50_000
DECLINED = "That move was declined: judging it would take too long. Try another cell."
UNDEALT = "No such board could be dealt within the work limit. Try again, or with fewer mines."
PLAYED_FIELDS = ("view", "log", "move_count", "outcome", "started_at", "moved_at")
ENDED_FIELDS = ("milliseconds", "helped", "pure", "review")

won = Signal()
"""Sent with `attempt` and `help`, inside the transaction that stores the winning move.
The player is locked."""


class Conflict(Exception):
    """The batch does not continue the game that the server holds."""


class Help(NamedTuple):
    hints: int
    walkthrough: bool
    spoiled: bool


class Ruling(NamedTuple):
    attempt: Attempt
    notice: str = ""


def play(attempt: Attempt, first: int, batch: Sequence[Move]) -> Ruling:
    """Play the moves numbered from `first`. Raises Conflict or Refusal, having changed nothing.

    The solver runs outside any transaction, where it keeps nobody waiting. The result is stored
    only if no other request has moved meanwhile; if one has, the batch is judged afresh.
    """
    while True:
        fresh = _unplayed(attempt, first, batch)
        if not fresh:
            return Ruling(attempt)
        before = attempt.move_count
        notice = _advance(attempt, fresh)
        if _store(attempt, before):
            return Ruling(attempt, notice)
        try:
            attempt = Attempt.objects.get(pk=attempt.pk)
        except Attempt.DoesNotExist as error:
            raise Problem(GONE, 404) from error


def _unplayed(attempt: Attempt, first: int, batch: Sequence[Move]) -> Sequence[Move]:
    played = [Move(*entry[:3]) for entry in attempt.log[first : first + len(batch)]]
    if not attempt.current or first > attempt.move_count or played != list(batch[: len(played)]):
        raise Conflict
    if attempt.is_over:
        # The batch that ended the game may come again, with the moves that were too late.
        if batch and not played:
            raise Conflict
        return []
    if first + len(batch) > MAX_MOVES:
        raise Refusal(f"a game is limited to {MAX_MOVES:,} moves: please start again")
    return batch[len(played) :]


def _advance(attempt: Attempt, moves: Sequence[Move]) -> str:
    game = attempt.game
    attempt.moved_at = timezone.now()
    if not attempt.rule_set:
        attempt.started_at = attempt.started_at or attempt.moved_at
    elapsed, deals = attempt.elapsed, 0
    for move in moves:
        if attempt.rule_set:
            try:
                # Each deal leaves less for the next, so a whole batch costs only a few budgets.
                deals += _redeal(attempt, move, WEB_BUDGET // (deals + 1))
            except OutOfBudget:
                return UNDEALT if attempt.is_undealt else DECLINED
        attempt.view = game.apply(attempt.puzzle, attempt.view, move)
        attempt.log.append([*move, elapsed])
        attempt.move_count += 1
        attempt.outcome = game.outcome(attempt.puzzle, attempt.view).value
        if attempt.is_over:
            _conclude(attempt, elapsed)
            break
    return ""


def _redeal(attempt: Attempt, move: Move, budget: int) -> bool:
    """Whether the move deals another puzzle. The first that does starts the clock."""
    redeal = attempt.game.rule_sets[attempt.rule_set]
    dealt = redeal(attempt.puzzle, attempt.view, move, SystemRandom(), budget)
    if dealt is attempt.puzzle:
        return False
    attempt.puzzle, attempt.record = dealt, dealt.record()
    attempt.started_at = attempt.started_at or attempt.moved_at
    return True


def _conclude(attempt: Attempt, elapsed: int) -> None:
    played = Played(attempt.moves, elapsed / 1000, opened=not attempt.rule_set)
    try:
        review = attempt.game.review(attempt.puzzle, played, WEB_BUDGET)
    except OutOfBudget:
        review = Review(pure=False, remark="This game was too intricate to review in time.")
    attempt.milliseconds = elapsed
    attempt.review = asdict(review)
    attempt.pure = review.pure and attempt.outcome == Outcome.WON
    if attempt.outcome == Outcome.WON:
        attempt.view = attempt.game.solution(attempt.puzzle)


@prepared
def _help_in(player_id: int, subject: str, only: UUID | None) -> QuerySet[Attempt, Any]:
    goes = Attempt.objects.filter(player=player_id, subject=subject)
    return (goes.filter(pk=only) if only is not None else goes).values_list(*Help._fields)


def _help_taken(attempt: Attempt) -> Help:
    """In the player's goes at this very puzzle. In free play, each go has its own."""
    only = attempt.pk if attempt.rule_set else None
    goes = [Help(*row) for row in _help_in(attempt.player_id, attempt.subject, only)]
    return Help(
        sum(go.hints for go in goes),
        any(go.walkthrough for go in goes),
        any(go.spoiled for go in goes),
    )


def _store(attempt: Attempt, before: int) -> bool:
    played = ("record", *PLAYED_FIELDS) if attempt.rule_set else PLAYED_FIELDS
    if not attempt.is_over:
        return queries.store(attempt, played, before)
    with transaction.atomic():
        # The player before the attempt, as in a merge or a deletion, or each would await the other.
        lock_player(attempt.player_id)
        help_taken = _help_taken(attempt)
        attempt.helped = any(help_taken)
        attempt.pure &= not attempt.helped
        if not queries.store(attempt, played + ENDED_FIELDS, before):
            return False
        if attempt.outcome == Outcome.WON:
            won.send(Attempt, attempt=attempt, help=help_taken)
        return True
