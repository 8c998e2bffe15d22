"""Turning a win into a solve. Every stored total changes in the solve's own transaction."""

from gallery.play.models import Attempt
from gallery.play.referee import Help
from gallery.progress import ledgers, pace, totals
from gallery.progress.models import Solve


def record_solve(attempt: Attempt, help: Help, **kwargs: object) -> None:
    if attempt.series_id is None or attempt.number is None:
        return
    solves = Solve.objects.filter(series=attempt.series_id, number=attempt.number)
    if solves.filter(player=attempt.player_id).exists():
        return
    # Whoever holds the crowd's ledger decides alone who was first.
    crowd = ledgers.crowd_ledger(attempt.series_id)
    solve = Solve.objects.create(
        series_id=attempt.series_id,
        number=attempt.number,
        player_id=attempt.player_id,
        first=not solves.filter(first=True).exists(),
        solved_at=attempt.moved_at,
        milliseconds=attempt.elapsed,
        pure=attempt.pure,
        hasty=pace.is_hasty(attempt) or _follows_too_soon(attempt),
        **help._asdict(),
    )
    totals.count_in(Solve.objects.filter(pk=solve.pk))
    if solve.first:
        ledgers.append(crowd, [solve.number])


def _follows_too_soon(attempt: Attempt) -> bool:
    previous = Solve.objects.filter(player=attempt.player_id).last()
    return previous is not None and attempt.moved_at - previous.solved_at < pace.LEAST_GAP
