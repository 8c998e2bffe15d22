"""Kill a site, damage its index and start it twice at once. It must need no repair by hand."""

import asyncio
import os
import sqlite3
from contextlib import closing, suppress

from django.db import connection
from django.db.models import Count

from gallery.editing.curation.models import Collection
from puzzles.catalogue import find_series
from puzzles.index.files import CensusFiles
from puzzles.models import Puzzle, Series
from puzzles.stocking import PLANS, PUZZLES_A_SERIES
from tests.games import WITH_CENSUS
from tests.trials.players import Book, Player, audit, winners
from tests.trials.processes import require
from tests.trials.sites import POSTGRES, Site, conduct, parser_for
from tests.trials.visitors import GONE, Visitor

PLAYERS = 12
WINS_BEFORE_A_KILL = 25
IMPORTED = 6000
CENSUS = "minesweeper/5x5"


async def play(bench):
    """kill -9 while players move as fast as they can."""
    site = bench.stocked_site()
    books = [Book.of(site, f"{game}/5x5", 200) for game in WITH_CENSUS]
    players = [Player(site.port, books[seat % len(books)]) for seat in range(PLAYERS)]
    await site.serve()
    for player in players:
        await player.open(1)
        await player.move()
    for _ in range(2):
        await _kill_amid(site, players)
        await site.serve()
        audit(site, players)
        for player in players:
            await player.reload()
    for player in players:
        await player.win()
        player.close()
    site.server.stop()
    require(not [*site.folder.glob("foothold.sqlite3-*")], "a clean stop left SQLite's log behind")
    return audit(site, players)


async def _kill_amid(site, players):
    goal = _wins(players) + WINS_BEFORE_A_KILL

    async def race(player):
        with suppress(*GONE):
            while True:
                await (player.go_on() if player.go.is_won else player.move())

    races = [asyncio.create_task(race(player)) for player in players]

    def is_cut_off():
        return any(each.done() for each in races)

    await site.server.until(lambda: is_cut_off() or _wins(players) >= goal, pause=0.001)
    too_soon = is_cut_off()
    site.server.kill()
    await asyncio.gather(*races)
    require(not too_soon, "a player was cut off before the kill")
    require(not site.is_listening(), "something still holds the port")


def _wins(players):
    return sum(go.is_won for player in players for go in player.goes)


async def build(bench):
    """kill -9 during a first start: in a census, and then in the storing of a series."""
    site = bench.empty_site()
    await site.start().until(lambda: any(site.folder.glob("index/*/lock")))
    site.server.kill()
    await site.start().says(PLANS[1].name)
    await _until_writing(site, site.server)
    site.server.kill()
    with site.reading():
        require(Series.objects.count() < len(WITH_CENSUS) + len(PLANS), "the kill came too late")
    await site.serve()
    players = await winners(site)
    site.server.stop()
    return f"{_whole_catalogue(site)}; {audit(site, players)}"


async def importing(bench):
    """kill -9 of an import in the middle of a transaction, and of the server beside it."""
    site, file = bench.stocked_site(), bench.folder() / "puzzles.jsonl"
    recipe = ("minesweeper", "6x6", "--mines", 5, "--count", IMPORTED, "--seed", 1)
    site.run("generate", *recipe, "--output", file).finish()
    await site.serve()
    players = await winners(site)
    first = site.run("import_puzzles", file)
    await first.says("added as")
    await _until_writing(site, first)
    first.kill()
    site.server.kill()
    rows = Puzzle.objects.filter(series__shape="6x6-5").order_by("number")
    with site.reading():
        kept = list(rows.values_list("number", "record"))
    told = first.output.count("added as")
    require(told <= len(kept) < IMPORTED, f"{told} puzzles were reported, and {len(kept)} kept")
    await site.serve()
    site.run("import_puzzles", file).finish()
    with site.reading():
        every = list(rows.values_list("number", "record"))
    require(len(every) == IMPORTED, f"a second import left {len(every)} puzzles of {IMPORTED}")
    require(every[: len(kept)] == kept, "an address changed its puzzle")
    with closing(Visitor(site.port)) as visitor:
        await visitor.get(f"/minesweeper/6x6-5/{every[-1][0]}/")
    site.server.stop()
    _check_rows(site)
    return f"{len(kept):,} puzzles were kept, and a rerun added the rest; {audit(site, players)}"


async def _until_writing(site, process):
    """Return while a transaction that has begun to write is open."""
    with site.reading():
        is_writing = _postgres_is_writing if POSTGRES else lambda: _sqlite_is_writing(site)
        await process.until(is_writing, pause=0.005)


def _postgres_is_writing():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity"
            " WHERE datname = current_database() AND backend_xid IS NOT NULL"
            " AND backend_type = 'client backend'"
        )
        return bool(cursor.fetchone())


def _sqlite_is_writing(site):
    with closing(sqlite3.connect(site.sqlite, timeout=0)) as database:
        try:
            database.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
    return False


async def index(bench):
    """Truncate an index under a running site, and a stopped one; kill -9 during its rebuilding."""
    site = bench.stocked_site()
    # An export that is reading the files just as they are cut would rightly log an error.
    site.environment["FOOTHOLD_KEEP_DOWNLOADS"] = "false"
    folder = site.folder / "index" / CENSUS.replace("/", "-")
    whole = {path: path.read_bytes() for path in folder.glob("*.npy")}

    wall = f"/{CENSUS}/?at=386000&grade=hard"

    def require_whole():
        require(all(path.read_bytes() == data for path, data in whole.items()), "it is not whole")

    await site.serve()
    players = await winners(site)
    with closing(Visitor(site.port)) as visitor:
        for path in (folder / "order.npy", folder / "codes.npy"):
            os.truncate(path, 100)
            while (await visitor.get(wall, expect=None)).status == 503:
                await visitor.get("/nonogram/5x5/")
                await visitor.get("/healthz", expect=None)
                await asyncio.sleep(0.2)
            await visitor.get(wall)
            require_whole()
    # Nobody asks for a page, as when a failing health check has turned the visitors away.
    os.truncate(folder / "order.npy", 0)
    await site.server.until(lambda: _is_sound(site), pause=0.5)
    require_whole()
    site.server.stop()

    os.truncate(folder / "profile_of.npy", 1000)
    await site.start().says("Every 5x5")
    site.server.kill()
    await site.serve()
    require_whole()
    players += await winners(site)
    site.server.stop()
    return f"it was rebuilt byte for byte each time; {audit(site, players)}"


def _is_sound(site):
    with site.reading():
        series = find_series(CENSUS)
        return CensusFiles(series.game, series.form.size).is_sound()


async def brief(bench):
    """SIGTERM just after a start, while the solver's pool is still starting."""
    site = bench.stocked_site()
    for _ in range(3):
        await site.serve()
        site.server.stop()
    return "no error was logged"


async def twins(bench):
    """Two first starts at once: in one folder on SQLite, or in two folders on one PostgreSQL."""
    one = bench.empty_site()
    sites = [one, Site(bench, bench.folder() if POSTGRES else one.folder, one.database)]
    await asyncio.gather(*(site.serve("--workers", 1) for site in sites))
    players = [player for site in sites for player in await winners(site)]
    for site in sites:
        site.server.stop()
    return f"{_whole_catalogue(one)}; {audit(one, players)}"


def _whole_catalogue(site):
    _check_rows(site)
    with site.reading():
        counts = {series.slug: series.count for series in Series.objects.all()}
        require(Collection.objects.exists(), "there are no collections")
    for slug in [f"{game}/5x5" for game in WITH_CENSUS] + [f"{p.kind}/{p.shape}" for p in PLANS]:
        require(counts.get(slug, 0) >= PUZZLES_A_SERIES, f"{slug} is short: {counts}")
    site.run("verify", "--sample", 10).finish()
    return f"all {len(counts)} series are whole"


def _check_rows(site):
    with site.reading():
        rows = Puzzle.objects.values_list("series").annotate(Count("pk"))
        found = dict(rows)
        for series in Series.objects.all():
            agree = series.is_census or found.get(series.pk) == series.count
            require(agree, f"{series} counts {series.count}, and has {found.get(series.pk)}")


FAULTS = {fault.__name__: fault for fault in (play, importing, index, brief, build, twins)}


async def trial(bench, options):
    for name in options.only:
        print(FAULTS[name].__doc__)
        print(f"  ok: {await FAULTS[name](bench)}")


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--only", nargs="+", choices=FAULTS, default=FAULTS)
    conduct(trial, parser)
