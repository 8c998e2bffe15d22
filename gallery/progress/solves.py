"""Turning a win into a solve. Every stored total changes in the solve's own transaction."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from gallery.play.models import Attempt
from gallery.play.referee import Help
from gallery.players.models import public_name
from gallery.progress import ledgers, pace, totals
from gallery.progress.models import Solve
from gallery.progress.standing import numbers_solved
from puzzles.prepared import prepared
from puzzles.statements import upsert


@prepared
def first_solve(series_id: int, number: int) -> QuerySet[Solve, tuple[int | None, datetime, Any]]:
    """Its player, its moment and their public name, if the puzzle has been solved."""
    firsts = Solve.objects.filter(series=series_id, number=number, first=True)
    return firsts.values_list("player", "solved_at", public_name())


def record_solve(attempt: Attempt, help: Help, **kwargs: object) -> None:
    if attempt.series_id is None or attempt.number is None:
        return
    if numbers_solved(attempt.player_id, attempt.series_id, [attempt.number]):
        return
    # Whoever holds the crowd's ledger decides alone who was first.
    crowd = ledgers.crowd_ledger(attempt.series_id)
    solve = Solve(
        series_id=attempt.series_id,
        number=attempt.number,
        player_id=attempt.player_id,
        first=not first_solve(attempt.series_id, attempt.number),
        solved_at=attempt.moved_at,
        milliseconds=attempt.elapsed,
        pure=attempt.pure,
        hasty=pace.is_hasty(attempt) or _follows_too_soon(attempt),
        **help._asdict(),
    )
    upsert(solve)
    totals.count_one_in(solve.pk)
    if solve.first:
        ledgers.append(crowd, [solve.number])


def _follows_too_soon(attempt: Attempt) -> bool:
    return any(attempt.moved_at - at < pace.LEAST_GAP for (at,) in _latest(attempt.player_id))


@prepared
def _latest(player_id: int) -> QuerySet[Solve, tuple[datetime]]:
    return Solve.objects.filter(player=player_id).order_by("-pk").values_list("solved_at")[:1]
