"""What docs/host/ says of `serve`, tried on one real server. Nothing here is timed."""

import asyncio
import gzip
import os
import resource
import shutil
import signal
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from urllib.parse import urlencode

from django.contrib.auth.models import User
from django.db import connection

from gallery.settings import HUEY
from gallery.site.models import Letter
from puzzles.models import Series
from tests.mailing import MailServer
from tests.playing import PASSWORD
from tests.trials.players import Book, Player, audit, winners
from tests.trials.processes import require
from tests.trials.sites import POSTGRES, Site, conduct, parser_for
from tests.trials.visitors import FORM, GONE, Visitor

MOST_CONNECTIONS = 10 + HUEY["consumer"]["workers"] + 1
"""To PostgreSQL: a worker's pool, the tasks', and that of `serve` itself."""
CONNECTIONS = 1500
USUAL_FILE_LIMIT = 1024
PATIENCE = 600
SERVERS_OWN = """
FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'foothold serve'
"""
PUBLISHING = """
import time
from django.db.models.signals import pre_save
from puzzles.publishing import publish
from solver.games import GAMES
from solver.generation.streams import generated
from solver.generation.recipe import Recipe, Shape
def hold(**_):
    print("holding", flush=True)
    time.sleep(3600)
pre_save.connect(hold)
publish(generated(GAMES["minesweeper"], Recipe(Shape.parse("9x9-10")), 987654321, 1))
"""


async def bodies(site, smtp):
    """A body that is cut short, or too large, reaches no view."""
    with closing(Visitor(site.port)) as visitor:
        await visitor.get("/accounts/signup/")
        token = visitor.cookies["csrftoken"]
        body = urlencode({"csrfmiddlewaretoken": token, "username": "cut", "password1": PASSWORD})
        head = (
            f"POST /accounts/signup/ HTTP/1.1\r\nHost: localhost\r\nCookie: csrftoken={token}\r\n"
            f"Content-Type: {FORM}\r\n"
        )
        chunked = f"{head}Transfer-Encoding: chunked\r\n\r\n{len(body):x}\r\n{body}\r\n"
        for request in (f"{head}Content-Length: {len(body) + 3}\r\n\r\n{body}", chunked):
            await visitor.send(request.encode())
            await visitor.answer(hang_up=True)
        await visitor.send(f"{head}Content-Length: 12000000\r\n\r\n".encode())
        require((await visitor.answer()).status == 413, "a large body was not refused")
        await visitor.send(f"{chunked}0\r\n\r\n".replace("=cut&", "=ada&").encode())
        require((await visitor.answer()).status == 302, "a whole sign-up in chunks was refused")
    with site.reading():
        require(not User.objects.filter(username="cut").exists(), "a cut sign-up was taken")


async def cookies(site, smtp):
    """A cookie that is not ASCII costs nobody their game."""
    with closing(Player(site.port, Book.of(site, "nonogram/5x5", 1))) as player:
        await player.open(1)
        await player.move()
        player.cookies["city"] = "Zürich"
        await player.reload()
        await player.win()


async def connections(site, smtp):
    """Idle, slow and stalled connections keep nobody out, and are closed in the end."""
    # Once beforehand, so that loading kernels takes none of the time that an upload is given.
    await winners(site)
    with ExitStack() as held:
        visitors = [held.enter_context(closing(Visitor(site.port))) for _ in range(CONNECTIONS)]
        mute, slow, idle, *stalled = visitors
        await mute.send(b"")
        await slow.send(b"GET / HTTP/1.1\r\n")
        await idle.get("/arrivals/", expect=302)
        for visitor in stalled:
            await visitor.stall()
        await winners(site)
        given_up = asyncio.gather(*(visitor.answer() for visitor in stalled))
        await asyncio.wait([given_up], timeout=0.1)
        require(not given_up.done(), "the players had to wait for the uploads to be given up")
        require({answer.status for answer in await given_up} == {408}, "an upload got no 408")
        for visitor in (mute, slow, idle):
            await visitor.answer()


async def mail(site, smtp):
    """A silent or refusing mail server fails no request, and its letters go once it works."""
    with closing(Visitor(site.port)) as visitor:
        await visitor.get("/accounts/password/reset/")
        for tried, smtp.manner in enumerate(("refusing", "silent"), 1):
            fields = {"email": f"{smtp.manner}@example.com"}
            await visitor.post("/accounts/password/reset/", fields, expect=302, htmx=False)
            await site.server.until(lambda n=tried: smtp.connections >= n, patience=PATIENCE)
    smtp.manner = "willing"
    with site.reading():
        await site.server.until(lambda: not Letter.objects.exists(), 0.5, PATIENCE)
    require(len(smtp.received) == 2, f"{len(smtp.received)} of 2 letters came")


async def index(site, smtp):
    """A deleted index fails no page, and comes back."""
    folder = site.folder / "index" / "minesweeper-5x5"
    # Moved first, or its rebuilding could begin in the middle of the deleting.
    shutil.rmtree(folder.rename(site.folder / "deleted"))
    with closing(Visitor(site.port)) as visitor:
        async with asyncio.timeout(PATIENCE):
            while (await visitor.get("/healthz", expect=None)).status == 503:
                for path in ("/", "/minesweeper/5x5/", "/nonogram/5x5/"):
                    await visitor.get(path)
                await asyncio.sleep(0.5)
    require((folder / "order.npy").exists(), "it was not rebuilt")


async def downloads(site, smtp):
    """The dataset's files are made unasked, and a download can be resumed."""
    with closing(Visitor(site.port)) as visitor:
        async with asyncio.timeout(PATIENCE):
            path = "/dataset/nonogram/pictures.jsonl.gz"
            while (lasting := await visitor.get(path, expect=None)).status == 503:
                await asyncio.sleep(0.5)
        whole = await visitor.get(lasting.headers["location"])
        visitor.headers = {"Range": "bytes=1000-", "If-Range": whole.headers["etag"]}
        rest = await visitor.get(lasting.headers["location"], expect=206)
    require(len(gzip.decompress(whole.body[:1000] + rest.body)) > 10_000, "the file is short")


async def children(site, smtp):
    """The solver pool, the web worker and the consumer of tasks each come back after kill -9."""
    server = site.server

    def spawned():
        family = server.family().items()
        return {pid: parent for pid, parent in family if _is_spawned(pid)}

    async def analyses():
        async with asyncio.timeout(PATIENCE):
            while True:
                with suppress(*GONE), closing(Visitor(site.port)) as visitor:
                    return await visitor.get("/analyse/")
                await asyncio.sleep(0.2)

    def own():
        return [pid for pid, parent in spawned().items() if parent == server.pid]

    await analyses()
    require(len(own()) == 2, f"there are {len(own())} children")
    for victims in (spawned().keys() - own(), own()):
        for pid in victims:
            # A task's own helper may have ended meanwhile.
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        await server.until(lambda dead=victims: server.family().keys().isdisjoint(dead))
        await analyses()
    await server.until(lambda: len(own()) == 2, patience=PATIENCE)


def _is_spawned(pid):
    """Python's multiprocessing has a helper of its own besides."""
    with suppress(OSError):
        return b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()
    return False


async def restoring(site, smtp):
    """A backup is taken while it runs, and a restore is refused."""
    backup = site.bench.folder() / "backup.sqlite3"
    site.run("backup", backup).finish()
    elsewhere = [Site(site.bench, site.bench.folder(), site.database)] if POSTGRES else []
    for one in (site, *elsewhere):
        refusal = one.run("restore", "--replace", backup).refusal()
        require("site is running" in refusal, refusal)


async def database(site, smtp):
    """On PostgreSQL, connections are bounded, and publishing holds up no win."""
    if not POSTGRES:
        return
    visitors = [Visitor(site.port) for _ in range(4 * MOST_CONNECTIONS)]

    async def connected():
        pages = (visitor.get("/nonogram/5x5/", expect=None) for visitor in visitors)
        statuses = {page.status for page in await asyncio.gather(*pages)}
        # A slow machine may shed the last of them.
        require(statuses - {503} == {200}, f"the walls answered {statuses}")
        with site.reading(), connection.cursor() as cursor:
            cursor.execute(f"SELECT pid {SERVERS_OWN}")
            return {pid for (pid,) in cursor.fetchall()}

    seen = await connected()
    require(len(seen) <= MOST_CONNECTIONS, f"the server holds {len(seen)} connections")
    publishing = site.run("shell", "-c", PUBLISHING)
    await publishing.says("holding")
    with closing(Player(site.port, Book.of(site, "minesweeper/9x9-10", 1))) as player:
        async with asyncio.timeout(PATIENCE / 10):
            await player.open(1)
            await player.win()
    publishing.kill()
    for visitor in visitors:
        visitor.close()


async def reconnecting(site, smtp):
    """No page fails after PostgreSQL has dropped every connection, as it does on a restart."""
    if not POSTGRES:
        return
    with closing(Visitor(site.port)) as visitor:
        await visitor.get("/nonogram/5x5/")
        with site.reading(), connection.cursor() as cursor:
            cursor.execute(f"SELECT pg_terminate_backend(pid, {PATIENCE * 1000}) {SERVERS_OWN}")
            require(cursor.fetchall(), "there was no connection to drop")
        for _ in range(MOST_CONNECTIONS):
            await visitor.get("/nonogram/5x5/")
    # A task that was cut off at work has rightly logged it, and later checks want a clean log.
    site.server.kill()
    await site.serve("--workers", 1)


async def stopping(site, smtp):
    """It stops at SIGTERM, whichever of its threads is given the signal."""
    site.server.signal_a_thread(signal.SIGTERM)
    site.server.has_stopped()
    await site.serve("--workers", 1)


async def terminal(site, smtp):
    """It ends with its terminal, unless it is under `nohup`; and then can be restored."""
    site.server.hang_up()
    site.server.finish()
    require("Traceback" not in site.server.output, site.server.output)
    site.run("backup", backup := site.bench.folder() / "backup.sqlite3").finish()
    with site.reading(), connection.cursor() as cursor:
        cursor.execute(f"ALTER TABLE {Series._meta.db_table} DROP COLUMN name")
    site.run("restore", "--replace", backup).finish()
    site.program = "nohup", *site.program
    await site.serve("--workers", 1)
    site.server.hang_up()
    await asyncio.sleep(1)
    players = await winners(site)
    site.server.stop(signal.SIGINT)
    audit(site, players)


CHECKS = {
    check.__name__: check
    for check in (
        bodies,
        cookies,
        connections,
        reconnecting,
        mail,
        index,
        downloads,
        database,
        children,
        restoring,
        stopping,
        terminal,
    )
}


async def trial(bench, options):
    site, smtp = bench.stocked_site(), bench.enter_context(closing(MailServer()))
    site.environment["EMAIL_URL"] = smtp.url
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (USUAL_FILE_LIMIT, most))
    await site.serve("--workers", 1)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4 * CONNECTIONS), most))
    for name in options.only:
        print(CHECKS[name].__doc__)
        await CHECKS[name](site, smtp)
        print("  ok")


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--only", nargs="+", choices=CHECKS, default=CHECKS)
    conduct(trial, parser)
