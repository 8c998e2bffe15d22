"""The stored totals, which say nothing that the solves do not: ledgers and tallies."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import product

import numpy as np
from django.db import transaction

from gallery.players.models import Player
from gallery.progress import ledgers
from gallery.progress.models import Ledger, Solve, Span, Tally
from puzzles.catalogue import Shelf
from puzzles.models import Series
from solver.core.profile import tags_in

TALLY_COUNTS = ("solves", "ranked", "firsts")


def count_in(player_id: int, solves: Sequence[Solve]) -> None:
    """Add solves to the totals of a player, whom the caller has locked."""
    by_series = defaultdict(list)
    for solve in solves:
        by_series[solve.series_id].append(solve)
    for own in by_series.values():
        _add_to_ledger(player_id, own[0].series, own)
    _add_to_tallies(player_id, solves)


@transaction.atomic
def recount_players(player_ids: list[int]) -> None:
    Player.objects.filter(pk__in=player_ids).lock()
    Ledger.objects.filter(player__in=player_ids).delete()
    Tally.objects.filter(player__in=player_ids).delete()
    for player_id in player_ids:
        count_in(player_id, list(Solve.objects.filter(player=player_id)))


@transaction.atomic
def recount_crowd(series: Series) -> None:
    ledger = ledgers.crowd_ledger(series.pk)
    firsts = Solve.objects.filter(series=series, first=True).order_by("number")
    numbers = firsts.values_list("number", flat=True).iterator(10_000)
    ledgers.rewrite(ledger, np.fromiter(numbers, np.int64))


def _add_to_ledger(player_id: int, series: Series, solves: Sequence[Solve]) -> None:
    ledger = ledgers.find(series.pk, player_id) or Ledger(series=series, player_id=player_id)
    shelf, solved, pure = Shelf(series), Counter(ledger.solved), Counter(ledger.pure)
    for solve in solves:
        profile = shelf.profile(solve.number)
        grade = profile.grade.slug
        slugs = [grade, *(tag.slug for tag in tags_in(profile.techniques, series.game.techniques))]
        solved.update(slugs)
        if solve.pure:
            pure.update(slugs)
        if solve.milliseconds and not (solve.helped or solve.retry):
            time = [solve.milliseconds, solve.number]
            ledger.best[grade] = min(time, ledger.best.get(grade, time))
    ledger.solved, ledger.pure = solved, pure
    ledgers.append(ledger, [solve.number for solve in solves])


def _add_to_tallies(player_id: int, solves: Sequence[Solve]) -> None:
    counts: dict[tuple[str, date], Counter[str]] = defaultdict(Counter)
    for solve, span in product(solves, Span):
        ranked = not (solve.hasty or solve.spoiled)
        gain = {"solves": 1, "ranked": int(ranked), "firsts": int(ranked and solve.first)}
        counts[span, span.start(solve.solved_at.date())].update(gain)
    starts = {start for _, start in counts}
    for tally in Tally.objects.filter(player=player_id, span__in=Span.values, start__in=starts):
        counts[tally.span, tally.start].update({key: getattr(tally, key) for key in TALLY_COUNTS})
    Tally.objects.bulk_create(
        [Tally(player_id=player_id, span=s, start=day, **n) for (s, day), n in counts.items()],
        update_conflicts=True,
        unique_fields=["player", "span", "start"],
        update_fields=TALLY_COUNTS,
    )
