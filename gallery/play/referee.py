"""Applying numbered batches of moves, each exactly once, and deciding how a game ends."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from random import SystemRandom
from typing import NamedTuple

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.functional import cached_property

from gallery.play import timing
from gallery.play.attempts import enrol
from gallery.play.help import Had, help_in
from gallery.play.models import MILLISECOND, Attempt, Conflict, LogPage
from gallery.play.packing import Logged, pack_moves, unpack_moves
from gallery.play.timing import PageClock
from gallery.players.identity import GONE
from gallery.players.models import lock_player
from gallery.site.errors import Problem
from solver.core.limits import WEB_BUDGET, Meter, OutOfBudget, Refusal
from solver.core.play import Move, Outcome, Review
from solver.game import Declined

MAX_MOVES = 50_000
LONGEST_TAIL = 48
"""The most moves that stay in an open game's own row, to be written again at each move."""
DECLINED = (
    "That move was declined: judging it would take too long. This says nothing about the cell. "
    "Try one that the numbers near it prove safe."
)
UNDEALT = "No such board could be dealt within the work limit. Try again, or with fewer mines."
CLOCK_FIELDS = ("started_at", "paused_at", "clock_jumped")
PLAYED_FIELDS = ("view", "log_tail", "move_count", "clicks", "moved_at", *CLOCK_FIELDS)
ENDED_FIELDS = ("outcome", "milliseconds", "helped", "pure", "review")

won = Signal()
"""Sent with `attempt` and `help`, inside the transaction that stores the winning move.
The player is locked."""

ended = Signal()
"""Sent with `attempt`, after `won` if any, inside the transaction that stores a win or a loss.
The player is locked."""


class Gesture(NamedTuple):
    """The moves of one click, drag or key. They count as one, and are judged at their end."""

    moves: Sequence[Move]
    at: int | None = None
    """When the page says that it was made, in milliseconds on the game's clock."""


class Ruling(NamedTuple):
    attempt: Attempt
    notice: str = ""


def play(
    attempt: Attempt,
    first: int,
    batch: Sequence[Move | Gesture],
    budget: Callable[[], int] = lambda: WEB_BUDGET,
    clock: PageClock | None = None,
    ago: int = 0,
) -> Ruling:
    """Play the moves numbered from `first`. Raises Conflict or Refusal, having changed nothing.

    The solver runs outside any transaction, where it keeps nobody waiting. The result is stored
    only if no other request has moved meanwhile; if one has, the batch is judged afresh.
    `budget` is asked each time before the solver runs, and may refuse. `ago` is how many
    milliseconds have passed since the last move, and counts only in an open game.
    """
    gestures = [one if isinstance(one, Gesture) else Gesture([one]) for one in batch]
    while True:
        fresh = _unplayed(attempt, first, gestures)
        # With no moves, only a page that is up to date may stop or start the clock.
        if attempt.is_over or not (
            fresh or (clock and _end(first, gestures) == attempt.move_count)
        ):
            return Ruling(attempt)
        turn = Turn(attempt, budget)
        notice = turn.play(fresh, clock, ago)
        if turn.store():
            return Ruling(attempt, notice)
        try:
            attempt = Attempt.objects.get(pk=attempt.pk)
        except Attempt.DoesNotExist as error:
            raise Problem(GONE, 404) from error


def check(gestures: Sequence[Gesture], attempt: Attempt) -> None:
    """Raise Refusal at a move that the game does not have, before anything is made for it."""
    game, puzzle = attempt.game, attempt.puzzle
    moves = [move for gesture in gestures for move in gesture.moves]
    for move in moves:
        move.index_in(puzzle.size)
    # Each action is tried once: on a blank board, every reveal may cascade over all of it.
    for move in {move.action: move for move in moves}.values():
        game.rules.apply(puzzle, game.rules.blank(puzzle), move)


def _end(first: int, gestures: Sequence[Gesture]) -> int:
    return first + sum(len(gesture.moves) for gesture in gestures)


def _unplayed(attempt: Attempt, first: int, gestures: Sequence[Gesture]) -> list[Gesture]:
    """What is new in a batch, whose other moves must be the ones that were played."""
    sent = [move for gesture in gestures for move in gesture.moves]
    is_repeat = sent and first + len(sent) <= attempt.move_count
    if first > attempt.move_count or not (attempt.current or is_repeat):
        raise Conflict
    again = attempt.logged(first)[: len(sent)] if first < attempt.move_count else []
    if [move[:3] for move in again] != sent[: len(again)]:
        raise Conflict
    if attempt.is_over:
        # The batch that ended the game may come again, with the moves that were too late.
        if sent and not again:
            raise Conflict
        return []
    fresh, known = [], len(again)
    for moves, at in gestures:
        if moves[known:]:
            fresh.append(Gesture(moves[known:], at))
        known = max(0, known - len(moves))
    return fresh


class Turn:
    """One batch on its way into an attempt: played in memory, then stored whole or not at all."""

    def __init__(self, attempt: Attempt, budget: Callable[[], int]) -> None:
        self.attempt, self.budget = attempt, budget
        self.now = timezone.now()
        self.before = attempt.move_count
        self.tail = unpack_moves(attempt.log_tail)
        self.has_dealt = False

    @cached_property
    def meter(self) -> Meter:
        """The one budget that all the batch's deals share."""
        return Meter(self.budget())

    @property
    def last_moment(self) -> int:
        return self.tail[-1].at if self.tail else 0

    def play(self, gestures: Sequence[Gesture], clock: PageClock | None, ago: int) -> str:
        """Gives a notice if a move was declined."""
        attempt, notice = self.attempt, ""
        if _end(self.before, gestures) > MAX_MOVES:
            raise Refusal(f"a game is limited to {MAX_MOVES:,} moves: please start again")
        attempt.clock_jumped |= timing.has_jumped(attempt, clock, self.now)
        if not attempt.rule_set:
            attempt.started_at = attempt.started_at or self.now
        try:
            for gesture in gestures:
                if not attempt.is_over:
                    self._make(gesture)
        except OutOfBudget:
            notice = UNDEALT if attempt.is_undealt else DECLINED
        except Declined as reason:
            notice = str(reason)
        attempt.log_tail = pack_moves(self.tail)
        if gestures or attempt._state.adding:
            ago = 0 if attempt.covered else ago
            attempt.moved_at = timing.played_at(attempt, self.last_moment, ago, self.now)
        timing.set_clock(attempt, None if attempt.is_over else clock, self.last_moment, self.now)
        if attempt.is_over:
            self._conclude()
        return notice

    def _make(self, gesture: Gesture) -> None:
        attempt, game, view = self.attempt, self.attempt.game, self.attempt.view
        try:
            for move in gesture.moves:
                if attempt.rule_set:
                    self._redeal(move)
                attempt.view = game.rules.apply(attempt.puzzle, attempt.view, move)
                at = timing.moment_of(attempt, gesture.at, self.last_moment, self.now)
                self.tail.append(Logged(*move, at))
                attempt.move_count += 1
                if game.rules.is_lost(attempt.view):
                    break
        finally:
            # A gesture that is declined halfway may have won already.
            attempt.clicks += attempt.view != view
            attempt.outcome = game.rules.outcome(attempt.puzzle, attempt.view).value

    def _redeal(self, move: Move) -> None:
        """The first move that deals a puzzle starts the clock."""
        attempt = self.attempt
        redeal = attempt.game.rules.rule_sets[attempt.rule_set]
        dealt = redeal(attempt.puzzle, attempt.view, move, SystemRandom(), self.meter)
        if dealt is not attempt.puzzle:
            attempt.puzzle, attempt.record = dealt, dealt.record()
            attempt.started_at = attempt.started_at or self.now
            self.has_dealt = True

    def _conclude(self) -> None:
        attempt = self.attempt
        elapsed = self.last_moment
        if attempt.ranked:
            elapsed = timing.moment_of(attempt, None, elapsed, self.now)
        attempt.milliseconds = elapsed
        try:
            review = attempt.game.explaining.review(attempt.puzzle, attempt.played, self.budget())
        except OutOfBudget:
            review = Review(False, remark="This game was too intricate to review.", judged=False)
        attempt.review = asdict(review)
        attempt.pure = review.pure and attempt.outcome == Outcome.WON
        if attempt.outcome == Outcome.WON:
            attempt.view = attempt.game.rules.solution(attempt.puzzle)

    def store(self) -> bool:
        """False if another request came first."""
        attempt = self.attempt
        played = ("record", *PLAYED_FIELDS) if self.has_dealt else PLAYED_FIELDS
        if attempt.is_over:
            return self._store_end(played + ENDED_FIELDS)
        if attempt.move_count == self.before:
            return self._save(CLOCK_FIELDS)
        if len(self.tail) <= LONGEST_TAIL:
            return self._save(played)
        # The last move stays, since the next one is timed against it.
        attempt.log_tail, page = pack_moves(self.tail[-1:]), pack_moves(self.tail[:-1])
        with transaction.atomic():
            lock_player(attempt.player_id)
            stored = self._save(played)
            if stored:
                LogPage.objects.create(attempt=attempt, end=attempt.move_count - 1, moves=page)
        return stored

    def store_as_new(self) -> bool:
        """For a go that its page began. False if another request came first. Raises Conflict.

        Call it in a transaction.
        """
        attempt = self.attempt
        # Its board may have waited on the device for days, and the go dates from its play.
        played_from = attempt.moved_at - self.last_moment * MILLISECOND
        begun = min(played_from, attempt.started_at or self.now) - timing.SLOWEST_REQUEST
        attempt.created_at = max(attempt.created_at, begun)
        if not enrol(attempt):
            return False
        help_taken = self._weigh_help() if attempt.is_over else None
        attempt.save(force_insert=True)
        if help_taken is not None:
            self._announce_end(help_taken)
        return True

    def _save(self, fields: Sequence[str]) -> bool:
        """False if the attempt has been moved in, restarted or given away since it was read."""
        attempt = self.attempt
        as_read = Attempt.objects.filter(
            pk=attempt.pk, player=attempt.player_id, move_count=self.before, current=attempt.current
        )
        return bool(as_read.update(**{name: getattr(attempt, name) for name in fields}))

    @transaction.atomic
    def _store_end(self, fields: Sequence[str]) -> bool:
        attempt = self.attempt
        # The player before the attempt, as in a merge or a deletion, or each would await the other.
        lock_player(attempt.player_id)
        help_taken = self._weigh_help()
        if stored := self._save(fields):
            self._announce_end(help_taken)
        return stored

    def _weigh_help(self) -> Had:
        """Mark an ended game with the help that its player had by then."""
        if had := help_in(self.attempt):
            self.attempt.helped, self.attempt.pure = True, False
        return had

    def _announce_end(self, help_taken: Had) -> None:
        if self.attempt.outcome == Outcome.WON:
            won.send(Attempt, attempt=self.attempt, help=help_taken)
        ended.send(Attempt, attempt=self.attempt)
