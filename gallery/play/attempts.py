"""Finding, beginning and restarting attempts."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from gallery.play.help import note_help
from gallery.play.models import Attempt, Conflict, HelpKind
from gallery.play.timing import SLOWEST_REQUEST
from gallery.players.identity import hold
from gallery.players.models import Player
from gallery.site.errors import Problem
from puzzles.catalogue import Entry
from puzzles.models import Series
from solver.game import Game

NOT_YOURS = "This game is not yours, or you have signed out. Please reload the page."


@dataclass(frozen=True)
class Subject:
    """Something to play: a puzzle of the catalogue, a daily, a race, or a kind of free play."""

    path: str
    """The path of its page, without the outer slashes."""
    game: Game[Any]
    puzzle: Any
    """In free play, any puzzle of the right shape: the first move deals the real one.
    A race has none until it is dealt for a player."""
    series: Series | None = None
    number: int | None = None
    rule_set: str = ""
    covered: bool = False
    """Whether the board is withheld until the attempt begins, which then starts the clock."""
    ranked: bool = False
    """Whether its times go in a table, so that the server keeps the clock and nothing pauses it."""
    guided: bool = False
    """Whether its page walks the player through it, which is help."""

    @classmethod
    def of(cls, entry: Entry) -> Self:
        return cls(entry.address, entry.game, entry.puzzle, entry.series, entry.number)

    def unbegun(self) -> Attempt:
        """An attempt that has no player and is not saved, for showing the board."""
        attempt = Attempt(
            subject=self.path,
            series=self.series,
            number=self.number,
            kind=self.game.slug,
            record=self.puzzle.record(),
            rule_set=self.rule_set,
            covered=self.covered or bool(self.rule_set),
            ranked=self.ranked,
            public=self.ranked,
        )
        attempt.view = attempt.first_view
        return attempt


def current(player: Player | None, subject: Subject) -> Attempt | None:
    return player.attempts.filter(subject=subject.path, current=True).first() if player else None


@transaction.atomic
def begin(player: Player, subject: Subject, shown_at: datetime | None = None) -> Attempt:
    """The player's current attempt. If they have none, it dates from when the board was shown."""
    hold(player.pk)
    if attempt := current(player, subject):
        return attempt
    attempt = subject.unbegun()
    attempt.player = player
    attempt.created_at = shown_at or attempt.created_at
    attempt.started_at = timezone.now() if subject.covered else None
    attempt.save(force_insert=True)
    if subject.guided:
        note_help(player.pk, HelpKind.COACH, subject.path, at=attempt.created_at)
    return attempt


def enrol(attempt: Attempt) -> bool:
    """Give a go that a page has played its place among its player's others.

    Call it in a transaction, and then save the go. False means that it is stored already.
    An unfinished go gives way to a longer one, with a Conflict.
    """
    hold(attempt.player_id)
    related = Q(player=attempt.player_id, subject=attempt.subject) | Q(pk=attempt.pk)
    goes = list(Attempt.objects.filter(related).defer("record", "view", "log_tail", "review"))
    if same := next((go for go in goes if go.pk == attempt.pk), None):
        if (same.player_id, same.subject) == (attempt.player_id, attempt.subject):
            return False
        raise Problem(NOT_YOURS, 404)
    if rival := next((go for go in goes if go.current), None):
        if not rival.move_count:
            # It was made only to ask for a hint, or to start the clock.
            attempt.ordinal = rival.ordinal
            rival.delete()
        elif not (rival.is_over or attempt.is_over) and rival.move_count >= attempt.move_count:
            raise Conflict
        else:
            attempt.ordinal = len(goes) + 1
            is_latest = attempt.moved_at >= rival.moved_at - SLOWEST_REQUEST
            attempt.current = is_latest or not (attempt.is_over or rival.is_over)
            Attempt.objects.filter(pk=rival.pk).update(current=not attempt.current)
    return True


@transaction.atomic
def restart(old: Attempt) -> Attempt:
    """The attempt after this one. Asking twice makes only one."""
    if old.is_race:
        raise Problem("A race has one go. There is a new board for you each day.", 403)
    hold(old.player_id)
    goes = Attempt.objects.filter(player=old.player_id, subject=old.subject)
    if not goes.filter(pk=old.pk, current=True).update(current=False):
        return goes.get(current=True)
    subject = Subject(old.subject, old.game, old.puzzle, old.series, old.number, old.rule_set)
    attempt = subject.unbegun()
    attempt.player_id, attempt.ordinal = old.player_id, goes.count() + 1
    attempt.ranked = attempt.public = old.ranked
    attempt.save(force_insert=True)
    return attempt


def merge_attempts(guest: Player, player: Player, **kwargs: object) -> None:
    """Where both have tried a subject, their goes become one run. One in progress stays current."""
    shared = player.attempts.filter(subject__in=guest.attempts.values("subject"))
    for subject in set(shared.values_list("subject", flat=True)):
        goes = Attempt.objects.filter(player__in=[guest, player], subject=subject)
        solved = goes.won().filter(current=True, rule_set="")
        # A solved daily stays solved. Elsewhere a game in progress is worth more than a result.
        choices = solved.filter(series=None) or goes.resumable() or solved
        kept = (choices or goes.filter(current=True)).latest("moved_at")
        goes.filter(current=True).exclude(pk=kept.pk).update(current=False)
        in_order = goes.order_by("created_at").values_list("pk", flat=True)
        renumbered = [Attempt(pk=pk, ordinal=ordinal) for ordinal, pk in enumerate(in_order, 1)]
        Attempt.objects.bulk_update(renumbered, ["ordinal"], batch_size=200)
    guest.attempts.update(player=player)
