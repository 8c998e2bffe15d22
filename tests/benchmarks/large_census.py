"""The pages of a large census: python -m tests.benchmarks.large_census [6x5 | 6x6]

It reads the census from the usual data folder, where it builds one that is missing. The 5x5 takes
turns with it, for comparison. In each the visitor has solved a few puzzles, and one is hidden.
It exits with 1 if a target is missed by CPU time.
"""

import sys
from pathlib import Path
from random import Random

from tests.benchmarks import scratch  # isort: skip

from gallery.progress.models import Solve
from puzzles.catalogue import Shelf
from puzzles.index.files import CensusFiles
from puzzles.models import Curation
from puzzles.publishing import census_series
from solver.core.grid import Size
from solver.games import GAMES
from tests.benchmarks import pages, visits
from tests.playing import send, winning_moves

REQUESTS = 40
SOLVED = 3

VISITS = pages.VISITS | {
    "unsolved, any filters": (lambda *given: visits.wall_url(*given, status="unsolved"), {}),
    "a puzzle": (lambda series, rng: f"/{series.slug}/{rng.randint(2, series.count)}/", {}),
    "a puzzle at random": (lambda series, rng: f"/{series.slug}/random/", {}),
    "the API's list": (
        lambda series, rng: f"/api/{series.slug}/?page={rng.randint(1, series.count // 100)}",
        {},
    ),
}
SHARED_VISITS = {
    "A drill": (lambda series, rng: f"/train/{series.kind}/", {}),
    "The home page": (lambda series, rng: "/", {}),
}


def own_megabytes():
    """The memory that this process does not share through a mapped file."""
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    return int(status["RssAnon"].split()[0]) >> 10


def main(size="6x6"):
    scratch.new_database("large")
    client, rng, misses = scratch.browser(), Random(1), []
    both = [census_series(GAMES["minesweeper"], Size.parse(each)) for each in ("5x5", size)]
    for series in both:
        # As a server does when it starts, which leaves the files in the system's cache.
        CensusFiles(series.game, series.form.size).ensure(thorough=True)
        Curation.objects.create(series=series, number=1, hidden=True)
        for entry in Shelf(series).entries(rng.sample(range(2, series.count), SOLVED)):
            send(client, entry, winning_moves(entry.game, entry.puzzle))
    assert Solve.objects.count() == len(both) * SOLVED
    watch, before = scratch.Stopwatch(), own_megabytes()
    print(f"{'p95 in ms':50}{'CPU':>6}{'wall':>7}{'target':>7}{'first':>7}")
    for visit, (draw, headers) in (VISITS | SHARED_VISITS).items():
        named = (
            {f"{one.shape}, {visit}": one for one in both} if visit in VISITS else {visit: both[1]}
        )
        for _ in range(scratch.WARM_UP + REQUESTS):
            for name, series in named.items():
                watch.time(name, client.get, draw(series, rng), headers=headers, follow=True)
        misses.append([pages.report(watch, name, pages.PAGE_MS) for name in named][-1])
    print(f"The process's own memory went from {before} to {own_megabytes()} MB.")
    return any(misses)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
