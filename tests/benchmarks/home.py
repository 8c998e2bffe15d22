"""The home page and the coach, for a newcomer and a veteran: python -m tests.benchmarks.home

It exits with 1 if a target is missed by CPU time.
"""

import sys

from tests.benchmarks import scratch  # isort: skip

from gallery.editing.curation.starters import make_starters
from gallery.hosting.starting import warm_up
from gallery.play.attempts import Subject
from gallery.play.models import Attempt
from gallery.players.models import Player
from puzzles.catalogue import find_series
from puzzles.models import Curation
from puzzles.stocking import PLANS
from tests.benchmarks import visits
from tests.benchmarks.pages import PAGE_MS, REQUESTS, report
from tests.playing import HTMX, entry_of, send, winning_moves

WINS = 10_000
COACH = "/start/minesweeper/coach/?view=0000000111111F" + "H" * 11


def veteran():
    """Has won only nonograms, so finding that they are new to Minesweeper reads every attempt."""
    client, series = scratch.browser(), find_series("nonogram/5x5")
    for number in range(1, 7):
        entry = entry_of(series, number)
        send(client, entry, winning_moves(entry.game, entry.puzzle))
    send(client, entry_of(find_series("nonogram/20x20")), [("cross", 0, 0)])
    player, subject = Player.objects.get(), Subject.of(entry_of(series))
    attempts = [subject.unbegun() for _ in range(WINS)]
    for number, attempt in enumerate(attempts, 100):
        attempt.player, attempt.outcome = player, "won"
        attempt.subject, attempt.number = f"{series.slug}/{number}", number
    Attempt.objects.bulk_create(attempts)
    return client


def main():
    with scratch.stage("Stocking"):
        scratch.new_database("home")
        visits.censuses()
        for plan in PLANS:
            visits.rows(f"{plan.kind}/{plan.shape}", 2000, distinct=4)
        make_starters()
    warm_up()
    newcomer, watch = scratch.browser(), scratch.Stopwatch()
    newcomer.get("/daily/")
    for number in range(1, 14):
        Curation.objects.create(series=find_series("minesweeper/5x5"), number=number, featured=True)
    pages = {
        "Home, a newcomer": (newcomer, "/", {}),
        f"Home, an open game and {WINS:,} wins": (veteran(), "/", {}),
        "A first puzzle": (newcomer, "/start/minesweeper/", {}),
        "A word from the coach": (newcomer, COACH, HTMX),
    }
    for _ in range(scratch.WARM_UP + REQUESTS):
        for name, (client, url, headers) in pages.items():
            watch.time(name, client.get, url, headers=headers)
    print(f"{'p95 in ms':50}{'CPU':>6}{'wall':>7}{'target':>7}{'first':>7}")
    misses = [report(watch, name, PAGE_MS) for name in pages]
    return any(misses)


if __name__ == "__main__":
    sys.exit(main())
