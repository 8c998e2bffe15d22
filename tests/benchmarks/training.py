"""How simulated players fare at their level, and how quickly it is served.

python -m tests.benchmarks.training

It copies the catalogue of the usual data folder, which must be stocked. Each player knows only some
techniques, and takes hints, skips and gives up. This shows the machinery and nothing of people.
"""

import random
import sqlite3
from contextlib import closing
from datetime import timedelta
from itertools import cycle
from statistics import mean

from tests.benchmarks import scratch  # isort: skip

from django.conf import settings
from django.test import Client

from gallery.learn.training import answering, first_tries
from puzzles.catalogue import Shelf, find_series
from puzzles.index.filters import Filters
from solver.core.profile import mask_of
from solver.games import GAMES
from tests.playing import HTMX
from tests.simulated import Learner

SERIES = ("minesweeper/5x5", "minesweeper/9x9-10", "nonogram/5x5", "nonogram/10x10")
DRILLED = ("minesweeper", "nonogram")
SETTLING, SETTLED = 15, 40
PATIENCES = (60, 400)


def learners(game, series):
    """Those who know the first few techniques, one with a gap, and one who knows them all.

    Anyone is left out for whom the series has too few puzzles that they could ever win.
    """
    slugs = [tag.slug for tag in game.techniques]
    knowing = [slugs[:count] for count in (1, 2, 3, 5, len(slugs) - 2)]
    knowing += [slugs[:2] + slugs[3:6], slugs]
    for seed, (knows, patience) in enumerate(zip(knowing, cycle(PATIENCES), strict=False)):
        unknown = mask_of(set(slugs) - set(knows), game.techniques)
        if series and len(Shelf(series).select(Filters(without_techniques=unknown))) < 100:
            continue
        client = Client(headers={"Host": "localhost"})
        yield Learner(client, random.Random(seed), set(knows), patience)


def row(name, game, turn, series=None):
    """`turn` gives the techniques that a player was offered, and whether they won."""
    early, later, beyond = [], [], []
    for learner in learners(game, series):
        offered, won = zip(*(turn(learner) for _ in range(SETTLING + SETTLED)), strict=True)
        early.append(mean(won[:SETTLING]))
        later.append(mean(won[SETTLING:]))
        beyond += [len(techniques - learner.knows) > 1 for techniques in offered]
    shares = f"{mean(later):.0%} | {min(later):.0%} to {max(later):.0%}"
    print(
        f"| {name} | {len(early)} | {mean(early):.0%} | {shares} | {mean(beyond):.1%} |", flush=True
    )


def main():
    from django.test.utils import setup_test_environment

    setup_test_environment()
    settings.ALLOWED_HOSTS = ["localhost"]
    settings.WORK_SECONDS = dict.fromkeys(settings.WORK_SECONDS, 10**9)
    with closing(sqlite3.connect(settings.DATA_DIR / "foothold.sqlite3")) as stocked:
        scratch.new_database("training", like=stocked)
    random.seed(0)
    # These players are quicker than people, but their results must teach the pools too.
    first_tries.is_hasty, answering.QUICKEST = lambda attempt: False, timedelta()
    print(
        f"| At their level | Players | Won of the first {SETTLING} | Won of the next {SETTLED} "
        "| By player | Needed two unknown techniques |\n|---|--:|--:|--:|--:|--:|"
    )
    for series in map(find_series, SERIES):

        def play(learner, series=series):
            entry, won = learner.play(series)
            return {tag.slug for tag in entry.techniques}, won

        row(f"`{series.slug}`", series.game, play, series)
    for kind in DRILLED:

        def drill(learner, kind=kind):
            offered, right = learner.drill(kind)
            return {step["technique"] for step in offered.round.steps}, right

        row(f"{GAMES[kind]} drills", GAMES[kind], drill)
    watch, client = scratch.Stopwatch(), scratch.browser()
    for kind in DRILLED:
        for _ in range(40):
            watch.time(kind, client.get, f"/train/{kind}/", headers=HTMX)
        print(f"A {kind} drill takes {watch.p95(kind).cpu:.0f} ms of CPU at the 95th percentile.")


if __name__ == "__main__":
    main()
