"""A player's own record at each kind of closed game: how often they win, and their bests."""

from dataclasses import dataclass, field

from django.db.models import Case, Count, Q, Value, When
from django.db.models.functions import Concat

from gallery.community.rankings.leaderboards import has_table, title_of
from gallery.community.rankings.models import BestTime, Measure
from gallery.players.models import Player
from gallery.progress.models import Span
from solver.core.play import Outcome

MOST_KINDS = 40
CLOSED = Q(subject__range=("play", "plaz")) | Q(subject__range=("race", "racf"))
"""Free play and the race. Unlike a prefix, a range can use the index on either database."""


@dataclass
class Record:
    leaderboard: str
    games: int
    """A game that was given up counts, and one that is still open does not."""
    wins: int
    bests: list[BestTime] = field(default_factory=list)

    @property
    def title(self) -> str:
        return title_of(self.leaderboard)

    @property
    def win_rate(self) -> str:
        return f"{self.wins / self.games:.0%}"


def records_of(player: Player | None) -> list[Record]:
    """The kinds that have a table come first, and then the most played."""
    if player is None:
        return []
    begun = player.attempts.filter(CLOSED).exclude(started_at=None)
    past = begun.exclude(current=True, outcome=Outcome.PLAYING)
    leaderboard = Case(When(rule_set="", then=Concat(Value("race/"), "kind")), default="subject")
    counts = past.values_list(leaderboard).annotate(
        games=Count("pk"), wins=Count("pk", filter=Q(outcome=Outcome.WON))
    )
    ordered = sorted(counts, key=lambda row: (not has_table(row[0]), -row[1], row[0]))
    records = {row[0]: Record(*row) for row in ordered[:MOST_KINDS]}
    bests = player.best_times.filter(span=Span.EVER, leaderboard__in=records)
    for best in sorted(bests, key=lambda best: Measure.values.index(best.measure)):
        records[best.leaderboard].bests.append(best)
    return list(records.values())
