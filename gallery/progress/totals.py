"""The stored totals, which say nothing that the solves do not: ledgers and tallies."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from itertools import chain
from typing import Any

import numpy as np
from django.db import transaction
from django.db.models import BigIntegerField, Case, Count, DateField, Q, QuerySet, When
from django.db.models.functions import Cast

from gallery.play.models import UNAIDED
from gallery.players.models import Player
from gallery.progress import ledgers
from gallery.progress.models import Ledger, Solve, Span, Tally
from puzzles.catalogue import Shelf
from puzzles.index.kernels import Numbers
from puzzles.index.tables import field_of
from puzzles.models import Series
from solver.core.profile import GRADES

TALLY_KEY = ("player", "span", "start")
TALLY_COUNTS = ("solves", "ranked", "firsts")


def count_in(solves: QuerySet[Solve]) -> None:
    """Add solves to the totals of their players, whom the caller has locked."""
    table = np.fromiter(chain.from_iterable(_results(solves)), np.int64).reshape(-1, 5)
    for series in Series.objects.filter(pk__in=np.unique(table[:, 0]).tolist()):
        _add_to_ledgers(series, table[table[:, 0] == series.pk, 1:])
    _add_to_tallies(_days(solves))


def count_one_in(solve: Solve) -> None:
    """Do the same for a solve that was just made, without reading it back."""
    time = 0 if solve.hints or solve.walkthrough or solve.spoiled else solve.milliseconds
    _add_to_ledgers(solve.series, np.array([[solve.player_id, solve.number, solve.pure, time]]))
    ranked = not solve.hasty
    _add_to_tallies([(solve.player_id, solve.solved_at.date(), 1, ranked, ranked and solve.first)])


@transaction.atomic
def recount_players(player_ids: list[int]) -> None:
    Player.objects.filter(pk__in=player_ids).lock()
    Ledger.objects.filter(player__in=player_ids).delete()
    Tally.objects.filter(player__in=player_ids).delete()
    count_in(Solve.objects.filter(player__in=player_ids))


@transaction.atomic
def recount_crowd(series: Series) -> None:
    ledger = ledgers.crowd_ledger(series.pk)
    firsts = Solve.objects.filter(series=series, first=True).order_by("number")
    numbers = firsts.values_list("number", flat=True).iterator(10_000)
    ledgers.rewrite(ledger, np.fromiter(numbers, np.int64))


def _results(solves: QuerySet[Solve]) -> QuerySet[Solve, Any]:
    # A time of 0 is no time: the solve had help, or its clock measured nothing.
    unaided_time = Case(
        When(UNAIDED, then="milliseconds"), default=0, output_field=BigIntegerField()
    )
    return solves.values_list("series", "player", "number", "pure", unaided_time)


def _days(solves: QuerySet[Solve]) -> QuerySet[Solve, Any]:
    # Connections keep UTC, and on SQLite a cast is far quicker than TruncDate.
    return solves.values_list("player", Cast("solved_at", DateField())).annotate(
        solves=Count("*"),
        ranked=Count("pk", filter=Q(hasty=False)),
        firsts=Count("pk", filter=Q(hasty=False, first=True)),
    )


def _add_to_ledgers(series: Series, results: Numbers) -> None:
    """Each row of the results holds a player, a number, whether it was pure, and a time."""
    shelf, results = Shelf(series), results[np.argsort(results[:, 0])]
    players, starts = np.unique(results[:, 0], return_index=True)
    stored = Ledger.objects.filter(series=series, player__in=players.tolist())
    known = {ledger.player_id: ledger for ledger in stored}
    for player, own in zip(players.tolist(), np.split(results, starts[1:]), strict=True):
        ledger = known.get(player) or Ledger(series=series, player_id=player)
        _, numbers, pure, times = own.T
        _summarise(ledger, shelf, numbers, pure, times)
        ledgers.append(ledger, numbers)


def _summarise(
    ledger: Ledger, shelf: Shelf, numbers: Numbers, pure: Numbers, times: Numbers
) -> None:
    techniques = [tag.slug for tag in shelf.series.game.techniques]
    codes = shelf.index.codes[shelf.index.group_of[numbers - 1]]
    grades = field_of(codes, "grade")
    # Each solve's grade and techniques as bits, in the order of their slugs.
    slugs, masks = (
        [*GRADES, *techniques],
        1 << grades | field_of(codes, "techniques") << len(GRADES),
    )
    has = masks >> np.arange(len(slugs))[:, None] & 1
    for counts, more in ((ledger.solved, has.sum(axis=1)), (ledger.pure, has @ pure)):
        for slug, count in zip(slugs, more.tolist(), strict=True):
            if count:
                counts[slug] = counts.get(slug, 0) + count
    timed = np.lexsort((numbers, times))[np.count_nonzero(times == 0) :]
    for place in timed[np.unique(grades[timed], return_index=True)[1]]:
        slug, time = slugs[grades[place]], [int(times[place]), int(numbers[place])]
        ledger.best[slug] = min(time, ledger.best.get(slug, time))


def _add_to_tallies(days: Iterable[Any]) -> None:
    gains: dict[tuple[int, str, date], list[list[int]]] = defaultdict(list)
    for player, day, *counts in days:
        for span in Span:
            gains[player, span.value, span.start(day)].append(counts)
    players, starts = {player for player, _, _ in gains}, {start for _, _, start in gains}
    stored = Tally.objects.filter(player__in=players, span__in=Span.values, start__in=starts)
    for player, length, start, *counts in stored.values_list(*TALLY_KEY, *TALLY_COUNTS):
        if (player, length, start) in gains:
            gains[player, length, start].append(counts)
    tallies = []
    for (player, length, start), parts in gains.items():
        sums = dict(zip(TALLY_COUNTS, map(sum, zip(*parts, strict=True)), strict=True))
        tallies.append(Tally(player_id=player, span=length, start=start, **sums))
    Tally.objects.bulk_create(
        tallies, update_conflicts=True, unique_fields=TALLY_KEY, update_fields=TALLY_COUNTS
    )
