"""Finding, beginning and restarting attempts."""

from dataclasses import dataclass
from typing import Any, Self

from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone

from gallery.play.models import Attempt
from gallery.players.models import Player
from puzzles.catalogue import Entry
from puzzles.models import Series
from solver.game import Game


@dataclass(frozen=True)
class Subject:
    """Something to play: a puzzle of the catalogue, a day's puzzle, or a kind of free play."""

    path: str
    """The path of its page, without the outer slashes."""
    game: Game[Any]
    puzzle: Any
    """In free play, any puzzle of the right shape: the first move deals the real one."""
    series: Series | None = None
    number: int | None = None
    rule_set: str = ""
    covered: bool = False
    """Whether the board is withheld until the attempt begins, which then starts the clock."""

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
        )
        attempt.view = attempt.first_view
        return attempt


def current(player: Player | None, subject: Subject) -> Attempt | None:
    if player is None:
        return None
    return player.attempts.filter(subject=subject.path, current=True).first()


def begin(player: Player, subject: Subject) -> Attempt:
    """The player's current attempt, which is made if they have none."""
    if attempt := current(player, subject):
        return attempt
    attempt = subject.unbegun()
    attempt.player = player
    attempt.started_at = timezone.now() if subject.covered else None
    try:
        with transaction.atomic():
            attempt.save(force_insert=True)
    except IntegrityError:
        # Another of their requests made it first.
        return player.attempts.get(subject=subject.path, current=True)
    return attempt


@transaction.atomic
def restart(old: Attempt) -> Attempt:
    """The attempt after this one. Asking twice makes only one."""
    if not Attempt.objects.filter(pk=old.pk, current=True).update(current=False):
        return old.player.attempts.get(subject=old.subject, current=True)
    subject = Subject(old.subject, old.game, old.puzzle, old.series, old.number, old.rule_set)
    attempt = subject.unbegun()
    attempt.player_id, attempt.ordinal = old.player_id, old.ordinal + 1
    attempt.save(force_insert=True)
    return attempt


def note_hint(attempt: Attempt) -> None:
    Attempt.objects.filter(pk=attempt.pk).update(hints=F("hints") + 1)


def note_walkthrough(player: Player, subject: Subject) -> None:
    Attempt.objects.filter(pk=begin(player, subject).pk).update(walkthrough=True)


def note_spoilers(player: Player, subject: Subject) -> None:
    Attempt.objects.filter(pk=begin(player, subject).pk).update(spoiled=True)


def merge_attempts(guest: Player, player: Player, **kwargs: object) -> None:
    """Where both have tried a subject, their goes become one run, in the order of time."""
    shared = player.attempts.filter(subject__in=guest.attempts.values("subject"))
    for subject in set(shared.values_list("subject", flat=True)):
        goes = Attempt.objects.filter(player__in=[guest, player], subject=subject)
        latest = goes.filter(current=True).latest("moved_at")
        goes.exclude(pk=latest.pk).update(current=False)
        for ordinal, pk in enumerate(goes.order_by("created_at").values_list("pk", flat=True), 1):
            goes.filter(pk=pk).update(ordinal=ordinal)
    guest.attempts.update(player=player)
