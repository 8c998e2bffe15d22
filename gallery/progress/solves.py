"""Turning a win into a solve. Every stored total changes in the solve's own transaction."""

from django.db.models import Exists, OuterRef

from gallery.play.models import Attempt
from gallery.play.referee import Help
from gallery.players.models import Player
from gallery.progress import ledgers
from gallery.progress.models import Solve


def record_solve(attempt: Attempt, help: Help, **kwargs: object) -> None:
    if attempt.series_id is None or attempt.number is None:
        return
    # Whoever holds the crowd's ledger decides alone who was first.
    crowd = ledgers.locked_ledger(attempt.series_id, None)
    solves = Solve.objects.filter(series=attempt.series_id, number=attempt.number)
    if solves.filter(player=attempt.player_id).exists():
        return
    solve = Solve.objects.create(
        series_id=attempt.series_id,
        number=attempt.number,
        player_id=attempt.player_id,
        first=not solves.exists(),
        solved_at=attempt.moved_at,
        milliseconds=attempt.elapsed,
        pure=attempt.pure,
        **help._asdict(),
    )
    ledgers.append(ledgers.locked_ledger(solve.series_id, attempt.player_id), [solve.number])
    if solve.first:
        ledgers.append(crowd, [solve.number])


def merge_solves(guest: Player, player: Player, **kwargs: object) -> None:
    """Where both have solved a puzzle, the earlier solve is theirs and the later has no name."""
    for series_id in guest.ledgers.order_by("series").values_list("series", flat=True):
        ledger = ledgers.locked_ledger(series_id, player.pk)
        guests, players = (one.solves.filter(series=series_id) for one in (guest, player))
        also_players = players.filter(number=OuterRef("number"))
        new = guests.exclude(Exists(also_players)).order_by("pk")
        ledgers.append(ledger, list(new.values_list("number", flat=True)))
        guests.filter(Exists(also_players.filter(pk__lt=OuterRef("pk")))).update(player=None)
        players.filter(number__in=guests.values("number")).update(player=None)
        guests.update(player=player)
