"""What the crowd has done, in one series or in all. Hidden puzzles are left out."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple, Self

from django.db.models import Exists, QuerySet

from gallery.players.models import public_name
from gallery.progress.models import Ledger, Solve
from gallery.progress.standing import Standing
from puzzles.models import SAME_PUZZLE, Curation, Series, is_hidden

RECENT_SOLVES = 4


class Share(NamedTuple):
    solved: int
    total: int

    @property
    def percent(self) -> str:
        """The share as a percentage.

        Rounded down, so that 100% means finished, and never to nothing.
        """
        hundredths = 10_000 * self.solved // max(1, self.total)
        return "under 0.01%" if self.solved and not hundredths else f"{hundredths / 100:g}%"


@dataclass(frozen=True)
class Recent:
    series: Series
    number: int
    first: bool
    solved_at: datetime
    solver: str | None


@dataclass(frozen=True)
class Activity:
    shares: dict[Series, Share]
    series: Series | None = None

    @classmethod
    def of_site(cls) -> Self:
        """The activity in every series, from stored counts, so that no index need be loaded."""
        solved = Counter(dict(Ledger.objects.filter(player=None).values_list("series", "count")))
        hidden = Counter[int]()
        for pk, was_solved in _hidden():
            hidden[pk] += 1
            solved[pk] -= was_solved
        everything = Series.objects.in_order()
        return cls({one: Share(solved[one.pk], one.count - hidden[one.pk]) for one in everything})

    @classmethod
    def of(cls, standing: Standing) -> Self:
        shelf = standing.shelf
        total, left = (len(shelf.select(among=among)) for among in (None, standing.nobody))
        return cls({shelf.series: Share(total - left, total)}, shelf.series)

    @property
    def share(self) -> Share:
        shares = self.shares.values()
        return Share(sum(share.solved for share in shares), sum(share.total for share in shares))

    def recent(self) -> list[Recent]:
        solves = Solve.objects.filter(series=self.series) if self.series else Solve.objects.all()
        fields = ("series", "number", "first", "solved_at", public_name())
        rows = solves.exclude(is_hidden()).order_by("-pk").values_list(*fields)[:RECENT_SOLVES]
        known = {series.pk: series for series in self.shares}
        return [Recent(known[pk], *rest) for pk, *rest in rows if pk in known]


def _hidden() -> QuerySet[Curation, Any]:
    was_solved = Exists(Solve.objects.filter(first=True, **SAME_PUZZLE))
    return Curation.objects.filter(hidden=True).values_list("series", was_solved)
