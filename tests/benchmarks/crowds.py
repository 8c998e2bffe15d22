"""Filling a scratch site with players and all that they have done."""

import time
from datetime import timedelta
from itertools import chain

import numpy as np
from django.contrib.auth.models import User
from django.utils import timezone

from gallery.community.daily.choosing import choose_ahead
from gallery.community.rankings.leaderboards import FREE_PLAY
from gallery.community.rankings.models import BestTime
from gallery.editing.curation.models import Like
from gallery.learn.ratings.models import MOST_POINTS, Rating
from gallery.learn.ratings.topics import topics_of
from gallery.play.models import Attempt
from gallery.play.packing import PackedJSONField
from gallery.players.models import Player
from gallery.progress.models import Solve, Span
from puzzles.catalogue import find_series
from puzzles.models import Curation, Series
from solver.games import GAMES
from tests.benchmarks.scratch import insert

DAYS = 150
SOLVES_A_SITTING = 40
KEENEST = 1
"""The player with a twenty-fifth of all solves."""
NEARLY = 0.999
CHUNK = 100_000


def add_players(count):
    """One in five is a guest."""
    members = [(pk,) for pk in range(1, count + 1) if pk % 5]
    insert(User, members, id="?1", username="'player' || ?1")
    insert(
        Player, ((pk, pk if pk % 5 else None) for pk in range(1, count + 1)), id="?", user_id="?"
    )


def add_solves(count, players, rng, keenest_only=False):
    """The crowd has nearly finished the 5x5 Minesweepers, and the keenest the 4x4s."""
    plan = np.concatenate(list(_plans(count, players, rng)), axis=1)
    assert plan.shape[1] == count
    if keenest_only:
        plan = plan[:, plan[0] == KEENEST]
        count = plan.shape[1]
    moments = _moments(plan[0], rng)
    order = np.argsort(moments)
    player, series, number = plan[:, order]
    first = np.zeros(count, np.int64)
    first[np.unique(series << 32 | number, return_index=True)[1]] = 1
    times, pure = rng.integers(2_000, 200_000, count), rng.random(count) < 0.7
    table = np.stack([player, series, number, first, times, pure, moments[order]])
    chunks = (
        zip(*table[:, at : at + CHUNK].tolist(), strict=True) for at in range(0, count, CHUNK)
    )
    columns = ("player_id", "series_id", "number", "first", "milliseconds", "pure")
    given = dict.fromkeys(columns, "?") | {"solved_at": "datetime(?, 'unixepoch')"}
    insert(Solve, chain.from_iterable(chunks), **given)


def _plans(count, players, rng):
    """For each series, rows of who solved, the series and the number."""
    everything = {series.slug: series for series in Series.objects.all()}
    largest = everything.pop("nonogram/5x5")
    left, keenest_left = count - count // 25, count // 25
    for slug, series in [*everything.items(), (largest.slug, largest)]:
        reach = int(np.ceil(NEARLY * series.count))
        keenest = {largest.slug: keenest_left, "minesweeper/4x4": reach}.get(slug, count // 25_000)
        crowd = {largest.slug: left, "minesweeper/5x5": max(reach, count // 5)}.get(
            slug, count // 500
        )
        left, keenest_left = left - crowd, keenest_left - keenest
        pool = rng.choice(series.count, min(reach, count * 9 // 10), replace=False) + 1
        # Each player takes a run of the pool, and so no number twice.
        others = np.sort((players - 1) * rng.random(crowd) ** 1.5).astype(np.int64) + 2
        who = np.concatenate([np.full(keenest, KEENEST), others])
        yield np.stack([who, np.full(len(who), series.pk), np.resize(pool, len(who))])


def _moments(player, rng):
    """Each player solves in sittings, on days of their own, up to ten minutes ago."""
    sittings = np.bincount(player) // SOLVES_A_SITTING + 1
    day = (player * 31 + 7 * rng.integers(sittings[player])) % DAYS
    return int(time.time()) - 600 - day * 86_400 - rng.integers(7_200, size=len(player))


def add_attempts(count):
    """One for each of the keenest's solves, and for the newest fiftieth of everyone's."""
    source = (
        "FROM progress_solve solve JOIN puzzles_series series ON series.id = series_id "
        f"WHERE player_id = {KEENEST} OR solve.id > {count - count // 50}"
    )
    same = {name: name for name in ("player_id", "series_id", "number", "milliseconds", "kind")}
    insert(
        Attempt,
        source,
        id="printf('%032x', solve.id)",
        subject="kind || '/' || shape || '/' || number",
        record=f"x'{PackedJSONField().get_prep_value({}).hex()}'",
        outcome="'won'",
        created_at="solved_at",
        moved_at="solved_at",
        **same,
    )


def add_curation(rng):
    series = find_series("nonogram/5x5")
    numbers = (rng.choice(series.count, 150, replace=False) + 1).tolist()
    Like.objects.bulk_create(
        Like(player_id=KEENEST, series=series, number=n) for n in numbers[:100]
    )
    Curation.objects.bulk_create(
        Curation(series=series, number=n, hidden=True) for n in numbers[100:]
    )


def add_ratings(rng):
    """The keenest has the longest history that is kept, and has met every topic."""
    now = int(time.time())
    for kind, game in GAMES.items():
        values = 1500 + rng.integers(-20, 25, MOST_POINTS).cumsum()
        history = [[now - 3600 * hour, int(value)] for hour, value in enumerate(values[::-1])][::-1]
        skills = {topic: [900, int(rng.integers(300))] for topic in topics_of(game)}
        Rating.objects.create(player_id=KEENEST, kind=kind, history=history, skills=skills)


def add_times(players, rng):
    """One player in five has raced on every leaderboard today."""
    choose_ahead()
    today, racers = timezone.now().date(), range(1, players + 1, 5)
    insert(
        BestTime,
        (
            (player, leaderboard, span.value, str(span.start(today)), milliseconds)
            for leaderboard in [*(f"daily/{slug}" for slug in GAMES), *FREE_PLAY]
            for player, milliseconds in zip(
                racers, rng.integers(5_000, 900_000, len(racers)).tolist(), strict=True
            )
            for span in Span
        ),
        **dict.fromkeys(("player_id", "leaderboard", "span", "start", "milliseconds"), "?"),
        won_at="datetime()",
    )


def keep_playing(players):
    """Let one player in two hundred have moved just now."""
    latest = Attempt.objects.won().order_by("-moved_at").values("pk")[: players // 200]
    Attempt.objects.filter(pk__in=latest).update(moved_at=timezone.now() - timedelta(seconds=1))
