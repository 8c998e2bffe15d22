"""A first start, from an empty data folder and no compiled kernel, to the whole catalogue.

The first puzzle must be won as soon as the site opens. While the rest arrives, pages must work or
say that they are too early, and the server must print only its address and one line of progress.
"""

import asyncio
import re
import time
from contextlib import closing

from puzzles.stocking import CENSUS_SIZE, awaited
from tests.games import WITH_CENSUS
from tests.trials.players import Book, Player
from tests.trials.processes import require
from tests.trials.sites import conduct, parser_for
from tests.trials.visitors import Visitor

PAGES = ["/", "/learn/", "/play/", "/patterns/", "/daily/", "/dataset/", "/me/"]
LATE_PAGES = ["/nonogram/20x20/1/", "/api/minesweeper/30x16-99/", "/collections/first-steps/"]
LONGEST_WAIT = 10
"""Seconds. A request that compiled would take longer."""


async def first_win(site, books):
    """Start a site, and give the seconds until a puzzle's page has loaded and until it is won."""
    start = time.monotonic()
    site.start()
    await site.health()
    with closing(Visitor(site.port)) as visitor:
        home = (await visitor.get("/")).text
    book = next(book for book in books if re.search(rf'href="/{book.slug}/\d+/', home))
    with closing(Player(site.port, book)) as player:
        await player.open(1)
        page = time.monotonic() - start
        await player.win()
    return book.slug, page, time.monotonic() - start


async def watch_arrivals(site):
    """Visit pages until everything is there. Gives how many visits were too early."""
    early = 0
    with closing(Visitor(site.port)) as visitor:
        while (await visitor.get("/healthz", expect=None)).status != 200:
            for path in PAGES + LATE_PAGES:
                start = time.monotonic()
                answer = await visitor.get(path, expect=None)
                require(time.monotonic() - start < LONGEST_WAIT, f"{path} kept a visitor waiting")
                is_early = answer.status == 503 and "not here yet" in answer.text and path != "/"
                require(answer.status == 200 or is_early, f"{path} answered {answer.status}")
                early += is_early
            await site.server.until(site.is_listening)
            await asyncio.sleep(5)
        for path in PAGES + LATE_PAGES:
            require("being stocked" not in (await visitor.get(path)).text, f"{path} is out of date")
    return early


def books_of(bench):
    """A census is the same everywhere, and so how to win it is known before any clock starts."""
    return [Book.of(bench.source, f"{slug}/{CENSUS_SIZE}", 1) for slug in WITH_CENSUS]


async def trial(bench, options):
    books = books_of(bench)
    site, start = bench.empty_site(), time.monotonic()
    if not options.warm:
        site.environment["NUMBA_CACHE_DIR"] = str(bench.folder())
    slug, page, win = await first_win(site, books)
    print(f"ok: the first page, of {slug}, came after {page:.1f} s, and its win at {win:.1f} s")
    early = await watch_arrivals(site)
    print(f"ok: all had arrived after {time.monotonic() - start:.0f} s; {early} visits were early")
    await site.server.says("series are ready")
    site.server.stop()
    with site.reading():
        require(not awaited(), "a default series is missing")
    said = {each.strip()[:11] for each in site.server.output.splitlines()}
    is_calm = said <= {"", "First start", "Foothold is"} and site.server.output.count("\n") == 2
    site.server.require(is_calm, "printed more than its address and one line of progress")


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--warm", action="store_true", help="keep the compiled kernels")
    conduct(trial, parser)
