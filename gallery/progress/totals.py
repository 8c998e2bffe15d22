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
from puzzles.index.populations import Numbers, field_of
from puzzles.models import Series
from puzzles.prepared import prepared
from puzzles.statements import upsert
from solver.core.profile import GRADES

TALLY_KEY = ("player", "span", "start")
TALLY_COUNTS = ("solves", "ranked", "firsts")


def count_in(solves: QuerySet[Solve]) -> None:
    """Add solves to the totals of their players, whom the caller has locked."""
    _add_to_ledgers(_results(solves))
    _add_to_tallies(_days(solves))


def count_one_in(solve_id: int) -> None:
    """The same for a win, which keeps other writers waiting, and so has its queries prepared."""
    _add_to_ledgers(_results_of_one(solve_id))
    _add_to_tallies(_days_of_one(solve_id))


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
    # A time of 0 is no time: the solve had help, or its one stroke started the clock.
    unaided_time = Case(
        When(UNAIDED, then="milliseconds"), default=0, output_field=BigIntegerField()
    )
    return solves.values_list("player", "series", "number", "pure", unaided_time)


def _days(solves: QuerySet[Solve]) -> QuerySet[Solve, Any]:
    # Connections keep UTC, and on SQLite a cast is far quicker than TruncDate.
    return solves.values_list("player", Cast("solved_at", DateField())).annotate(
        solves=Count("*"),
        ranked=Count("pk", filter=Q(hasty=False)),
        firsts=Count("pk", filter=Q(hasty=False, first=True)),
    )


@prepared
def _results_of_one(pk: int) -> QuerySet[Solve, Any]:
    return _results(Solve.objects.filter(pk=pk))


@prepared
def _days_of_one(pk: int) -> QuerySet[Solve, Any]:
    return _days(Solve.objects.filter(pk=pk))


@prepared
def _series(pks: list[int]) -> QuerySet[Series]:
    return Series.objects.filter(pk__in=pks)


@prepared
def _ledgers(series_id: int, player_ids: list[int]) -> QuerySet[Ledger]:
    return Ledger.objects.filter(series=series_id, player__in=player_ids)


@prepared
def _tallies(player_ids: list[int], starts: list[date]) -> QuerySet[Tally, Any]:
    stored = Tally.objects.filter(player__in=player_ids, span__in=Span.values, start__in=starts)
    return stored.values_list(*TALLY_KEY, *TALLY_COUNTS)


def _add_to_ledgers(results: Iterable[Any]) -> None:
    table = np.fromiter(chain.from_iterable(results), np.int64).reshape(-1, 5)
    for series in _series(np.unique(table[:, 1]).tolist()):
        shelf, part = Shelf(series), table[table[:, 1] == series.pk]
        part = part[np.argsort(part[:, 0])]
        players, starts = np.unique(part[:, 0], return_index=True)
        known = {ledger.player_id: ledger for ledger in _ledgers(series.pk, players.tolist())}
        for player, own in zip(players.tolist(), np.split(part, starts[1:]), strict=True):
            ledger = known.get(player) or Ledger(series=series, player_id=player)
            _, _, numbers, pure, times = own.T
            _summarise(ledger, shelf, numbers, pure, times)
            ledgers.append(ledger, numbers)


def _summarise(
    ledger: Ledger, shelf: Shelf, numbers: Numbers, pure: Numbers, times: Numbers
) -> None:
    techniques = [tag.slug for tag in shelf.series.game.techniques]
    codes = shelf.index.codes[shelf.index.profile_of[numbers - 1]]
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
    for player, length, start, *counts in _tallies(list(players), list(starts)):
        if (player, length, start) in gains:
            gains[player, length, start].append(counts)
    for (player, length, start), parts in gains.items():
        sums = dict(zip(TALLY_COUNTS, map(sum, zip(*parts, strict=True)), strict=True))
        upsert(Tally(player_id=player, span=length, start=start, **sums), TALLY_KEY, TALLY_COUNTS)
