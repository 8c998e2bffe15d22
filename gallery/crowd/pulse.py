"""What the crowd has done and is doing, in one series or in all. Hidden puzzles are left out."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, Exists, Q

from gallery.crowd.presence import being_played
from gallery.players.models import NAMED
from gallery.progress.models import Ledger, Solve
from puzzles.models import SAME_PUZZLE, Curation, Series

RECENT_SOLVES = 4
NAMES_SHOWN = 3


class Share(NamedTuple):
    solved: int
    total: int

    @property
    def percent(self) -> str:
        """Rounded down, so that 100% means finished, and never to nothing."""
        hundredths = 10_000 * self.solved // max(1, self.total)
        return "under 0.01%" if self.solved and not hundredths else f"{hundredths / 100:g}%"


class Playing(NamedTuple):
    names: list[str]
    others: int


@dataclass(frozen=True)
class Pulse:
    series: Series | None = None

    @property
    def share(self) -> Share:
        shares = self._shares.values()
        return Share(sum(share.solved for share in shares), sum(share.total for share in shares))

    @property
    def unfinished(self) -> Series | None:
        """The first series with a puzzle that nobody has solved."""
        left = (series for series, share in self._shares.items() if share.solved < share.total)
        return next(left, None)

    def recent(self) -> list[Solve]:
        solves = Solve.objects.filter(self._here).newest().select_related("player__user")
        return list(solves[:RECENT_SOLVES])

    def playing(self) -> Playing:
        attempts = being_played(self.series)
        count = attempts.aggregate(players=Count("player", distinct=True))["players"]
        named = attempts.filter(NAMED).values_list("player__user__username", flat=True)
        names = list(named.distinct()[:NAMES_SHOWN]) if count else []
        return Playing(sorted(names), max(0, count - len(names)))

    @property
    def _here(self) -> Q:
        return Q(series=self.series) if self.series else Q()

    @cached_property
    def _shares(self) -> dict[Series, Share]:
        ledgers = Ledger.objects.filter(self._here, player=None)
        solved = dict(ledgers.values_list("series", "count"))
        was_solved = Exists(Solve.objects.filter(first=True, **SAME_PUZZLE))
        counts = Curation.objects.filter(self._here, hidden=True).values_list("series")
        counts = counts.annotate(solved=Count("pk", filter=was_solved), total=Count("pk"))
        hidden = {row[0]: Share(*row[1:]) for row in counts}
        shares = {}
        for series in [self.series] if self.series else Series.objects.in_order():
            less = hidden.get(series.pk, Share(0, 0))
            shares[series] = Share(
                solved.get(series.pk, 0) - less.solved, series.count - less.total
            )
        return shares


def fallen_among(cards: Mapping[str, list[int]]) -> list[str]:
    """The addresses that someone has solved, of some numbers in each of some series."""
    firsts = Solve.objects.filter(first=True).visible().values_list("number", flat=True)
    return [
        f"{series.slug}/{number}"
        for series in Series.objects.all()
        if series.slug in cards
        for number in firsts.filter(series=series, number__in=cards[series.slug])
    ]
