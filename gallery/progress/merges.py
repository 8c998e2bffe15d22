"""What becomes of solves when a guest signs in to an account that has played."""

from django.db.models import Exists, OuterRef, QuerySet

from gallery.play.help import help_had
from gallery.players.models import Player
from gallery.progress import totals
from gallery.progress.models import ADDRESS, Solve
from puzzles.models import SAME_PUZZLE


def merge_solves(guest: Player, player: Player, **kwargs: object) -> None:
    """Give an account the solves of the guest who signs in to it.

    Where both have solved a puzzle, the earlier solve is theirs and the later has no name.
    """
    guests, players = guest.solves.all(), player.solves.all()
    guests.filter(Exists(players.filter(pk__lt=OuterRef("pk"), **SAME_PUZZLE))).update(player=None)
    # An account may have very many solves, so only those of the guest's puzzles are looked at.
    tried = guest.attempts.exclude(series=None)
    rivals = players.filter(series__in=tried.values("series"), number__in=tried.values("number"))
    displaced = rivals.filter(Exists(guests.filter(**SAME_PUZZLE))).update(player=None)
    _share_help(player, guests)
    amended = guest.help.exists() and _share_help(guest, players)
    arriving = list(guests.all())
    guests.update(player=player)
    if displaced or amended:
        totals.recount_players([player.pk])
    else:
        totals.count_in(player.pk, arriving)


def _share_help(helped: Player, solves: QuerySet[Solve]) -> bool:
    """Help counts against a later solve, under whichever name it was taken."""
    earlier = helped.help.filter(puzzle=OuterRef("puzzle"), taken_at__lte=OuterRef("solved_at"))
    tainted = list(solves.annotate(puzzle=ADDRESS).filter(Exists(earlier)))
    for solve in tainted:
        solve.spoiled |= help_had(helped.pk, solve.puzzle, solve.solved_at).answer
        solve.helped, solve.pure = True, False
        solve.save()
    return bool(tainted)
