"""Which wins count as times, and keeping each player's best."""

from collections.abc import Iterable
from operator import attrgetter

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from gallery.community.rankings.models import BestTime
from gallery.play.models import MILLISECOND, Attempt
from gallery.players.models import Player
from gallery.progress.models import Span
from gallery.progress.pace import TIMED, is_hasty

KEY = ("player", "span", "start", "leaderboard")
RESULT = ("milliseconds", "won_at", "subject")


def record_time(attempt: Attempt, **kwargs: object) -> None:
    if attempt.covered:
        own = Attempt.objects.filter(player=attempt.player_id)
        _keep(_times(_unaided_firsts(own, own.filter(pk=attempt.pk))), attempt.player_id)


def merge_times(guest: Player, player: Player, **kwargs: object) -> None:
    """Give an account the best times of the guest who signs in to it.

    Times in free play stand. Others are judged again, now that both were one person.
    """
    both = Attempt.objects.filter(player__in=[guest, player])
    BestTime.objects.filter(player=player, leaderboard__startswith="daily/").delete()
    free = BestTime.objects.filter(player=guest).exclude(leaderboard__startswith="daily/")
    dailies = both.filter(series=None, rule_set="")
    _keep([*free, *_times(_unaided_firsts(both, dailies))], player.pk)


@transaction.atomic
def recount_times(player_ids: list[int]) -> None:
    Player.objects.filter(pk__in=player_ids).lock()
    BestTime.objects.filter(player__in=player_ids).delete()
    racers = Attempt.objects.won().filter(player__in=player_ids, covered=True)
    for player_id in racers.values_list("player", flat=True).distinct():
        own = Attempt.objects.filter(player=player_id)
        _keep(_times(_unaided_firsts(own, own)), player_id)


def _unaided_firsts(own: QuerySet[Attempt], among: QuerySet[Attempt]) -> QuerySet[Attempt]:
    """Wins of one person on a covered board, of which they had no other sight and no help.

    That asks more than being their first go: a second, begun as a guest before the first was
    won, could have shown them the answer.
    """
    other_sight = own.filter(subject=OuterRef("subject"), created_at__lte=OuterRef("moved_at"))
    only_sight = ~Q(rule_set="") | ~Exists(other_sight.exclude(pk=OuterRef("pk")))
    return among.filter(only_sight, TIMED, outcome="won", covered=True, helped=False)


def _times(wins: QuerySet[Attempt]) -> Iterable[BestTime]:
    for win in wins.iterator(100):
        # A page may date its win back, but the server's clock stopped when the win arrived.
        stopped_at = (win.started_at or win.created_at) + win.elapsed * MILLISECOND
        day = (stopped_at if win.ranked and not win.rule_set else win.moved_at).date()
        # Once its day is over, a daily's answer is there for anyone to see.
        on_time = win.rule_set or win.subject.endswith(f"/{day}")
        if on_time and not is_hasty(win):
            for span in Span:
                yield BestTime(
                    span=span.value,
                    start=span.start(day),
                    leaderboard=win.subject.removesuffix(f"/{day}"),
                    subject=win.subject,
                    milliseconds=win.elapsed,
                    won_at=win.moved_at,
                )


def _keep(times: Iterable[BestTime], player_id: int) -> None:
    """Store for a locked player those of some times that beat what they have."""
    times = list(times)
    stored = BestTime.objects.filter(
        player=player_id,
        span__in=Span.values,
        start__in={time.start for time in times},
        leaderboard__in={time.leaderboard for time in times},
    )
    slowest_first = sorted([*stored, *times], key=attrgetter(*RESULT), reverse=True)
    best = {(time.span, time.start, time.leaderboard): time for time in slowest_first}
    for time in best.values():
        time.pk, time.player_id = None, player_id
    BestTime.objects.bulk_create(
        best.values(), update_conflicts=True, unique_fields=KEY, update_fields=RESULT
    )
