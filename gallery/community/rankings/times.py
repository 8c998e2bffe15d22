"""Which wins count as times, and keeping each player's best."""

from collections.abc import Iterable, Iterator
from datetime import date
from operator import attrgetter

from django.db import transaction

from gallery.community.daily.models import end_of
from gallery.community.daily.streaks import GRACE, day_of
from gallery.community.rankings.leaderboards import has_table, leaderboard_of
from gallery.community.rankings.models import BestTime, Measure
from gallery.community.rankings.speed import speed_of
from gallery.play.models import Attempt
from gallery.players.models import Player
from gallery.progress.models import Span
from gallery.progress.pace import is_hasty, time_of
from solver.core.play import Outcome

KEY = ("span", "start", "leaderboard", "measure")
RESULT = ("score", "won_at", "subject", "attempt", "milliseconds", "three_bv", "clicks", "no_flag")
PARTS = 1_000_000
"""A ratio is scored in millionths."""


def why_unranked(attempt: Attempt) -> str:
    """The reason why a closed game that has ended is in no table, or nothing if it is ranked."""
    if not has_table(leaderboard_of(attempt.subject)):
        return "only no-guess games at the three classic sizes have a table"
    return _flaw_of(attempt)


def day_counted(win: Attempt) -> date:
    return day_of(win.subject) if win.is_race else win.moved_at.date()


def _flaw_of(attempt: Attempt) -> str:
    if attempt.outcome != Outcome.WON:
        return "only a win has a time"
    if attempt.helped:
        return "you had a hint"
    if attempt.clock_jumped:
        return "the clock jumped, so the game has no time"
    if not time_of(attempt):
        return "it was over too soon to be timed"
    if is_hasty(attempt):
        return "it was faster than a person can click"
    if attempt.moved_at >= end_of(day_counted(attempt)) + GRACE:
        return "it was won more than an hour after its day had ended"
    return ""


def record_time(attempt: Attempt, **kwargs: object) -> None:
    if attempt.covered:
        _keep(_times(attempt), attempt.player_id)


def merge_times(guest: Player, player: Player, **kwargs: object) -> None:
    """Give an account the best times of the guest who signs in to it, and their wish for privacy.

    A daily's old table takes no time from someone who had the same board under both names.
    """
    shared = player.attempts.filter(subject__range=("daily", "dailz")).values("subject")
    _keep(guest.best_times.exclude(subject__in=shared), player.pk)
    if guest.private_replays:
        Player.objects.filter(pk=player.pk).update(private_replays=True)


@transaction.atomic
def recount_times(player_ids: list[int]) -> None:
    Player.objects.filter(pk__in=player_ids).lock()
    stored = BestTime.objects.filter(player__in=player_ids)
    stored.exclude(leaderboard__startswith="daily/").delete()
    wins = Attempt.objects.won().filter(player__in=player_ids, covered=True)
    for player_id in wins.values_list("player", flat=True).distinct():
        own = wins.filter(player=player_id).iterator(100)
        _keep((time for win in own for time in _times(win)), player_id)


def _times(win: Attempt) -> Iterator[BestTime]:
    if _flaw_of(win):
        return
    scores, speed = {Measure.TIME: win.elapsed}, speed_of(win)
    if speed:
        scores[Measure.RATE] = -(PARTS * 1000 * speed.three_bv // win.elapsed)
        scores[Measure.EFFICIENCY] = -(PARTS * speed.three_bv // speed.clicks)
        if speed.no_flag:
            scores[Measure.NO_FLAG] = win.elapsed
    for measure, score in scores.items():
        for span in Span:
            yield BestTime(
                span=span.value,
                start=span.start(day_counted(win)),
                leaderboard=leaderboard_of(win.subject),
                measure=measure.value,
                score=score,
                subject=win.subject,
                attempt_id=win.pk,
                milliseconds=win.elapsed,
                won_at=win.moved_at,
                **(speed._asdict() if speed else {}),
            )


def _keep(times: Iterable[BestTime], player_id: int) -> None:
    """Store for a locked player those of some times that beat what they have."""
    key_of, order_of = attrgetter(*KEY), attrgetter("score", "won_at")
    best: dict[object, BestTime] = {}
    for time in times:
        best[key_of(time)] = min(best.get(key_of(time), time), time, key=order_of)
    for stored in BestTime.objects.filter(
        player=player_id,
        span__in=Span.values,
        start__in={time.start for time in best.values()},
        leaderboard__in={time.leaderboard for time in best.values()},
    ):
        if order_of(stored) <= order_of(best.get(key_of(stored), stored)):
            best.pop(key_of(stored), None)
    for time in best.values():
        time.pk, time.player_id = None, player_id
    BestTime.objects.bulk_create(
        best.values(), update_conflicts=True, unique_fields=("player", *KEY), update_fields=RESULT
    )
