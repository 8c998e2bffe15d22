"""Pages at 5 million solves, beside a tenth of that: python -m tests.benchmarks.scale

It needs 2 GB of scratch disk, and exits with 1 if a target is missed by CPU time.
"""

import sys
from random import Random
from unittest.mock import patch

from tests.benchmarks import scratch  # isort: skip

import numpy as np
from django.contrib.auth.models import User
from django.core.management import call_command

from gallery.hosting.management import batches
from gallery.hosting.starting import warm_up
from gallery.play.models import Attempt
from gallery.progress.models import Ledger, Solve, Span
from gallery.progress.standing import STATUSES
from puzzles.catalogue import find_series
from puzzles.publishing import census_series
from puzzles.stocking import stocked
from solver.core.grid import Size
from solver.core.play import Move
from solver.games import GAMES
from tests.benchmarks import crowds, visits
from tests.playing import HTMX, entry_of, send

SOLVES, PLAYERS = 5_000_000, 50_000
SIZES = {"tenth": 10, "full": 1}
REQUESTS = 60
TARGET_MS, TARGET_RATIO = 50, 2
ROWS = [
    *(
        f"minesweeper/{shape}"
        for shape in ("9x9-10", "16x16-40", "30x16-99", "30x20-130", "9x9-33")
    ),
    *(f"nonogram/{side}x{side}" for side in (10, 15, 20)),
]


def catalogue():
    database = scratch.new_database("catalogue")
    visits.censuses()
    census_series(GAMES["minesweeper"], Size(4, 4))
    for slug in ROWS:
        visits.rows(slug, 2000, distinct=8)
    stocked.send(None)
    return database


def fill(name, like):
    database = scratch.new_database(name, like)
    solves, players, rng = SOLVES // SIZES[name], PLAYERS // SIZES[name], np.random.default_rng(1)
    with scratch.stage(f"Filling {name}"):
        crowds.add_players(players)
        crowds.add_solves(solves, players, rng)
        crowds.add_attempts(solves)
        crowds.add_curation(rng)
        crowds.add_ratings(rng)
    with scratch.stage(f"Recounting {name}"), patch.object(batches, "PAUSE_SECONDS", 0):
        call_command("recount")
    crowds.add_times(players, rng)
    mines = Ledger.objects.get(player=None, series__kind="minesweeper", series__shape="5x5")
    print(
        f"{name}: {Solve.objects.count():,} solves by {players:,} players, "
        f"{Solve.objects.filter(player=crowds.KEENEST).count():,} by one; "
        f"{mines.series} is {mines.count / mines.series.count:.2%} solved"
    )
    return database


def keenest():
    """Every request is theirs, as the worst case. They have some games open."""
    client = scratch.browser(User.objects.get(pk=crowds.KEENEST))
    expert = find_series("minesweeper/30x16-99")
    tried = Attempt.objects.filter(player=crowds.KEENEST, series=expert)
    for number in sorted(set(range(1, 100)) - set(tried.values_list("number", flat=True)))[:12]:
        send(client, entry_of(expert, number), [Move("flag", 0, 0)])
    return client


def cases():
    """By name: how to draw a URL, and whether htmx asks for it."""
    slugs = ("nonogram/5x5", "minesweeper/5x5", "minesweeper/4x4")
    grams, mines, small = (find_series(slug) for slug in slugs)

    def wall(series):
        return lambda rng: visits.wall_url(series, rng, status=rng.choice(list(STATUSES))), {}

    def onward(series, status):
        return lambda rng: visits.next_url(series, rng, status=status), HTMX

    def poll(rng):
        first = rng.randint(1, grams.count - 60)
        numbers = ",".join(map(str, range(first, first + 60)))
        return f"/crowd/{grams.slug}/?cards={grams.slug}:{numbers}"

    return {
        "Home": (lambda rng: "/", {}),
        "Filtered wall, 5x5 nonograms": wall(grams),
        "Filtered wall, 99.9% solved by anyone": wall(mines),
        "Next unsolved by me": onward(grams, ""),
        "Next unsolved by me, 99.9% solved": onward(small, ""),
        "Next unsolved by anyone": onward(grams, "nobody"),
        "Next unsolved by anyone, 99.9% solved": onward(mines, "nobody"),
        "/me/": (lambda rng: "/me/", {}),
        "/rankings/": (lambda rng: f"/rankings/?span={rng.choice(Span.values)}", {}),
        "Poll of the home page": (lambda rng: "/crowd/", HTMX),
        "Poll of a wall": (poll, HTMX),
    }


def measure(sites):
    """The sizes take turns at each URL, so that a busy machine slows both alike."""
    for database, _ in sites.values():
        scratch.use(database)
        warm_up()
    watch, rng, missed = scratch.Stopwatch(), Random(1), False
    print(f"{'p95 in ms: CPU (wall)':40}{'full':>14}{'tenth':>15}{'ratio':>7}{'first':>7}")
    for case, (draw, headers) in cases().items():
        for size, (database, _) in sites.items():
            scratch.use(database)
            crowds.keep_playing(PLAYERS // SIZES[size])
        for _ in range(scratch.WARM_UP + REQUESTS):
            url = draw(rng)
            for size, (database, client) in sites.items():
                scratch.use(database)
                watch.time((case, size), client.get, url, headers=headers, follow=True)
        full, tenth = watch.p95((case, "full")), watch.p95((case, "tenth"))
        misses = full.cpu > TARGET_MS or full.cpu > TARGET_RATIO * tenth.cpu
        missed |= misses
        print(
            f"{case:40}{full.cpu:6.1f} ({full.wall:5.1f}){tenth.cpu:7.1f} ({tenth.wall:5.1f})"
            f"{full.cpu / tenth.cpu:7.2f}{watch.first((case, 'full')):7.0f}{'  MISSED' * misses}",
            flush=True,
        )
    return missed


def main():
    with scratch.stage("Stocking"):
        empty = catalogue()
    return measure({size: (fill(size, empty), keenest()) for size in SIZES})


if __name__ == "__main__":
    sys.exit(main())
