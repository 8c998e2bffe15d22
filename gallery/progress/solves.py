"""Turning a win into a solve. Every stored total changes in the solve's own transaction."""

from django.db.models import QuerySet

from gallery.play.models import Attempt
from gallery.play.referee import Help
from gallery.progress import ledgers, pace, totals
from gallery.progress.models import Solve


def first_solve(series_id: int, number: int) -> QuerySet[Solve]:
    """The solve that came before all others, or nothing if nobody has solved the puzzle."""
    return Solve.objects.filter(series=series_id, number=number, first=True)


def record_solve(attempt: Attempt, help: Help, **kwargs: object) -> None:
    if attempt.series_id is None or attempt.number is None:
        return
    own = Solve.objects.filter(player=attempt.player_id)
    if own.filter(series=attempt.series_id, number=attempt.number).exists():
        return
    # Whoever holds the crowd's ledger decides alone who was first.
    crowd = ledgers.crowd_ledger(attempt.series_id)
    solve = Solve.objects.create(
        series=crowd.series,
        number=attempt.number,
        player_id=attempt.player_id,
        first=not first_solve(attempt.series_id, attempt.number).exists(),
        solved_at=attempt.moved_at,
        milliseconds=pace.time_of(attempt),
        pure=attempt.pure,
        hasty=pace.is_hasty(attempt) or pace.is_beside_another(attempt),
        **help._asdict(),
    )
    totals.count_in(attempt.player_id, [solve])
    if solve.first:
        ledgers.append(crowd, [solve.number])
