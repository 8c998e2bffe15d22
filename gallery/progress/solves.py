"""Turning a win into a solve. Every stored total changes in the solve's own transaction."""

from django.db.models import Q, QuerySet

from gallery.play.help import Had
from gallery.play.models import Attempt
from gallery.progress import ledgers, pace, totals
from gallery.progress.models import Solve


def first_solve(series_id: int, number: int) -> QuerySet[Solve]:
    """The solve that came before all others, or nothing if nobody has solved the puzzle."""
    return Solve.objects.filter(series=series_id, number=number, first=True)


def record_solve(attempt: Attempt, help: Had, **kwargs: object) -> None:
    if attempt.series is None or attempt.number is None:
        return
    hasty = pace.is_hasty(attempt) or pace.is_beside_another(attempt)
    # Whoever holds the crowd's ledger decides alone who was first. The event stream relies on this
    # lock too: it makes a series's solves commit in the order of their ids.
    crowd = ledgers.crowd_ledger(attempt.series.pk)
    puzzle = Q(series=attempt.series_id, number=attempt.number)
    rivals = Solve.objects.filter(puzzle & Q(player=attempt.player_id) | puzzle & Q(first=True))
    earlier = dict(rivals.values_list("player", "first"))
    if attempt.player_id in earlier:
        return
    solve = Solve.objects.create(
        series=attempt.series,
        number=attempt.number,
        player_id=attempt.player_id,
        first=not any(earlier.values()),
        solved_at=attempt.moved_at,
        milliseconds=pace.time_of(attempt),
        pure=attempt.pure,
        hasty=hasty,
        retry=attempt.ordinal > 1,
        helped=bool(help),
        spoiled=help.answer,
    )
    totals.count_in(attempt.player_id, [solve])
    if solve.first:
        ledgers.append(crowd, [solve.number])
