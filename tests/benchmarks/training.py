"""How quickly drills are served, and how simulated players of known skill fare.

python -m tests.benchmarks.training

It copies the catalogue of the usual data folder, which must be stocked. The players are simulated:
each wins by the very curve that ratings assume, so this shows the machinery and nothing of people.
"""

import sqlite3
from contextlib import closing
from random import Random
from statistics import mean

from tests.benchmarks import scratch  # isort: skip

from django.conf import settings

from gallery.learn.ratings.models import Rating
from gallery.learn.ratings.topics import topics_of
from solver.games import GAMES
from tests.drilling import reply, right_move, wrong_move
from tests.playing import HTMX
from tests.simulated import wins

SKILLS = range(1400, 2201, 200)
PLAYERS_A_SKILL = 3
SETTLING, SETTLED = 30, 30


def train(client, watch, kind, is_right, query=""):
    label = f"{kind} drill{' on a topic' * bool(query)}"
    response = watch.time(label, client.get, f"/train/{kind}/{query}", headers=HTMX)
    if not (drill := response.context.get("drill")):
        return None
    right = is_right(drill.round.difficulty)
    move = (right_move if right else wrong_move)(drill)
    watch.time(f"{kind} answer", reply, client, response.context, move)
    return right


def simulate(watch, kind, dice):
    errors, covered, later = [], [], []
    for skill in [*SKILLS] * PLAYERS_A_SKILL:
        client = scratch.browser()

        def is_right(difficulty, skill=skill):
            return wins(dice, skill, difficulty)

        for _ in range(SETTLING):
            train(client, watch, kind, is_right)
        rating = Rating.objects.latest("pk")
        errors.append(abs(rating.value - skill))
        covered.append(errors[-1] <= rating.margin and not rating.is_provisional)
        later += [train(client, watch, kind, is_right) for _ in range(SETTLED)]
    print(f"{kind}, {len(errors)} simulated players, after {SETTLING} drills:")
    print(f"  off by {mean(errors):.0f} on average, and {max(errors):.0f} at most")
    print(f"  {sum(covered)} no longer provisional, and within their margin")
    print(f"  they won {mean(later):.0%} of the next {SETTLED}")


def main():
    from django.test.utils import setup_test_environment

    setup_test_environment()
    settings.ALLOWED_HOSTS = ["localhost"]
    settings.WORK_SECONDS = dict.fromkeys(settings.WORK_SECONDS, 10**9)
    with closing(sqlite3.connect(settings.DATA_DIR / "foothold.sqlite3")) as stocked:
        scratch.new_database("training", like=stocked)
    watch, dice = scratch.Stopwatch(), Random(0)
    for kind, game in GAMES.items():
        simulate(watch, kind, dice)
        client = scratch.browser()
        for topic in [*topics_of(game).values()] * 5:
            train(client, watch, kind, lambda difficulty: dice.random() < 0.75, topic.query)
        for name in ("drill", "drill on a topic", "answer"):
            cpu, wall = watch.p95(f"{kind} {name}")
            print(f"  {name}: p95 {wall:.1f} ms ({cpu:.1f} of CPU)")


if __name__ == "__main__":
    main()
