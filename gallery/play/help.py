"""The one record of the help that a player has had with a puzzle.

The badge, lessons, ratings and a result's words all follow from it. A puzzle is named by its
subject's path, which for the catalogue is its address, or by `Attempt.puzzle_key`.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from hashlib import blake2b

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.dispatch import Signal
from django.utils import timezone
from django.utils.text import get_text_list

from gallery.play.models import Attempt, Help, HelpKind
from gallery.players.identity import hold
from gallery.players.models import Player
from solver.core.play import Hint, Move

COUNTED = {
    HelpKind.HINT: "{:,} hints",
    HelpKind.REVIEW: "{:,} steps from a review",
    HelpKind.DRILL: "{:,} steps from drills",
}
"""The kinds that come a step at a time, and the words for several."""

helping = Signal()
"""Sent with `player_id`, `kind`, `puzzles` and `hint` just before help is recorded.
The player is locked."""

naming = Signal()
"""Sent with `puzzle`. A receiver answers with its address, if the catalogue has it too."""


@dataclass(frozen=True)
class Had:
    """The help that one player has had with one puzzle. It is false if there was none."""

    kinds: Counter[str]
    marks: frozenset[str]

    def __bool__(self) -> bool:
        return bool(self.marks)

    def __str__(self) -> str:
        """Such as "3 hints and a walkthrough"."""
        counts = ((kind, self.kinds[kind]) for kind in HelpKind if kind in self.kinds)
        names = [COUNTED[kind].format(n) if n > 1 else kind.label for kind, n in counts]
        return str(get_text_list(list(names), "and"))

    @property
    def answer(self) -> bool:
        """Whether they were given the solution itself, with no reasoning to follow."""
        return HelpKind.ANSWER in self.kinds or HelpKind.PICTURE in self.kinds

    @property
    def coach(self) -> bool:
        return HelpKind.COACH in self.kinds

    @property
    def every_step(self) -> bool:
        """Whether one more step could tell them nothing new."""
        return self.answer or self.coach or HelpKind.WALKTHROUGH in self.kinds


def mark_of(step: Iterable[Move] | str) -> str:
    """A digest of a step's moves, or of other text that was told. It gives neither away."""
    told = step if isinstance(step, str) else tuple(Move(*move) for move in step)
    return blake2b(repr(told).encode(), digest_size=4).hexdigest()


def mark_of_step(step: Hint) -> str:
    """One that leads to no move, such as the layouts behind a guess, goes by its words."""
    return mark_of(step.moves or " ".join(step.reason))


@transaction.atomic
def note_help(
    player_id: int,
    kind: HelpKind,
    *puzzles: str,
    mark: str = "",
    at: datetime | None = None,
    hint: Hint | None = None,
) -> None:
    """Record help with some puzzles, taken now or at an earlier time.

    Give a step's `mark`. The same step counts once, wherever it is shown, and so does each kind
    of help that has no mark.
    """
    hold(player_id)
    helping.send(Help, player_id=player_id, kind=kind, puzzles=puzzles, hint=hint)
    same = {"player_id": player_id, "mark": mark or kind}
    names = [name for puzzle in puzzles for name in _names_of(puzzle)]
    rows = [Help(puzzle=one, kind=kind, taken_at=at or timezone.now(), **same) for one in names]
    Help.objects.bulk_create(rows, ignore_conflicts=True)
    if at:
        Help.objects.filter(puzzle__in=names, taken_at__gt=at, **same).update(taken_at=at)


def help_had(player_id: int, puzzle: str, until: datetime | None = None) -> Had:
    _, *copies = names = _names_of(puzzle)
    rows = Help.objects.filter(player=player_id, puzzle__in=names)
    kinds = dict((rows.filter(taken_at__lte=until) if until else rows).values_list("mark", "kind"))
    if copies:
        # Whoever has won it under another name has seen its finished picture.
        wins = Attempt.objects.won().filter(player=player_id, subject__in=copies)
        if (wins.filter(moved_at__lte=until) if until else wins).exists():
            kinds[HelpKind.PICTURE] = HelpKind.PICTURE
    return Had(Counter(kinds.values()), frozenset(kinds))


def _names_of(puzzle: str) -> list[str]:
    return [puzzle, *(name for _, name in naming.send(Help, puzzle=puzzle) if name)]


def help_in(attempt: Attempt) -> Had:
    """What counts against an ended game: all help up to its last move, in any try."""
    return help_had(attempt.player_id, attempt.puzzle_key, attempt.moved_at)


def merge_help(guest: Player, player: Player, **kwargs: object) -> None:
    """Help counts against a later win, under whichever name it was taken."""
    for helped, winner in ((guest, player), (player, guest)):
        earlier = helped.help.filter(puzzle=OuterRef("subject"), taken_at__lte=OuterRef("moved_at"))
        wins = winner.attempts.won().filter(subject__in=helped.help.values("puzzle"))
        wins.filter(Exists(earlier)).update(helped=True, pure=False)
        # A daily may be in the catalogue too. An account has many, but few since the guest came.
        unlisted = winner.attempts.won().filter(series=None, covered=False, helped=False)
        recent = unlisted.filter(Q(player=guest) | Q(moved_at__gte=guest.created_at))
        for pk, subject, won_at in recent.values_list("pk", "subject", "moved_at"):
            if help_had(helped.pk, subject, won_at):
                unlisted.filter(pk=pk).update(helped=True, pure=False)
    same = {"puzzle": OuterRef("puzzle"), "mark": OuterRef("mark")}
    sooner = guest.help.filter(taken_at__lt=OuterRef("taken_at"), **same)
    player.help.filter(Exists(sooner)).delete()
    guest.help.exclude(Exists(player.help.filter(**same))).update(player=player)
