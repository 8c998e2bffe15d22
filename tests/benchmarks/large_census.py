"""The pages of a large census: python -m tests.benchmarks.large_census [6x5 | 6x6]

It reads the census from the usual data folder, where it builds one that is missing. The visitor
has solved a few puzzles, and one is hidden. It exits with 1 if a target is missed by CPU time.
"""

import sys
from pathlib import Path
from random import Random

from tests.benchmarks import scratch  # isort: skip

from gallery.progress.models import Solve
from puzzles.models import Curation
from puzzles.publishing import census_series
from solver.games import GAMES
from solver.grid import Size
from tests.benchmarks import pages, visits
from tests.playing import entry_of, send, winning_moves

REQUESTS = 40
SOLVED = 3

VISITS = pages.VISITS | {
    "unsolved, any filters": (lambda *given: visits.wall_url(*given, status="unsolved"), {}),
    "a puzzle": (lambda series, rng: f"/{series.slug}/{rng.randint(2, series.count)}/", {}),
    "a puzzle at random": (lambda series, rng: f"/{series.slug}/random/", {}),
    "the API's list": (lambda *given: f"/api{pages.any_page_url(*given)}", {}),
    "a drill": (lambda series, rng: f"/train/{series.kind}/", {}),
    "the home page": (lambda series, rng: "/", {}),
}


def own_megabytes():
    """The memory that this process does not share through a mapped file."""
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    return int(status["RssAnon"].split()[0]) >> 10


def main(size="6x6"):
    scratch.new_database("large")
    series = census_series(GAMES["minesweeper"], Size.parse(size))
    watch, client, rng = scratch.Stopwatch(), scratch.browser(), Random(1)
    Curation.objects.create(series=series, number=1, hidden=True)
    for number in rng.sample(range(2, series.count), SOLVED):
        entry = entry_of(series, number)
        send(client, entry, winning_moves(entry.game, entry.puzzle))
    assert Solve.objects.count() == SOLVED
    before, misses = own_megabytes(), []
    print(f"{'p95 in ms':50}{'CPU':>6}{'wall':>7}{'target':>7}{'first':>7}")
    for name, (draw, headers) in VISITS.items():
        for _ in range(scratch.WARM_UP + REQUESTS):
            watch.time(name, client.get, draw(series, rng), headers=headers, follow=True)
        misses.append(pages.report(watch, name, pages.PAGE_MS))
    print(f"The process's own memory went from {before} to {own_megabytes()} MB.")
    return any(misses)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
