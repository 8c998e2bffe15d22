"""A launch day: how many players a site holds, with 99% of its answers within 250 ms.

Players click every 1.5 s on the 5x5 walls, and for every five of them one more visitor watches.
A request is timed from when it was due. The site is then overloaded, and must lose no win.
"""

import asyncio
import random
import resource
import time
from collections import Counter
from datetime import timedelta
from itertools import count
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.crypto import get_random_string

from gallery.play.models import Attempt
from gallery.players.identity import RENEWED_KEY, guest_key
from gallery.players.models import Player
from gallery.progress.models import Solve
from gallery.progress.sections import BOARDS_EACH, SECTION, first_of
from tests.trials.crowds import MOST_P99, percentile
from tests.trials.players import Book, audit_totals
from tests.trials.processes import require
from tests.trials.sites import POSTGRES, conduct, parser_for
from tests.trials.visitors import MOST_LAG, Unavailable, Visitor
from tests.trials.walls import PollingWatcher, RefereedPlayer, WallPlayer, Watcher

SERIES = ("minesweeper/5x5", "nonogram/5x5")
PLAYERS_A_WATCHER = 5
PLAYERS_A_SECTION = SECTION // BOARDS_EACH
LEAD_SECONDS = 2
"""Streams open during these, before any click."""
GROWTH, OVERLOAD = 1.5, 2
LEAST_RATIO = 4


class Round:
    """Some seconds of a crowd's visit, and what it had to wait."""

    def __init__(self, seconds):
        self.seconds = seconds
        self.waits, self.lags, self.solves, self.shed = [], [], 0, 0

    async def run(self, visitors):
        self.start, cpu = time.monotonic() + LEAD_SECONDS, time.process_time()
        self.end = self.start + self.seconds
        async with asyncio.TaskGroup() as self.group:
            for visitor in visitors:
                self.group.create_task(visitor.spend(self))
        self.own_cores = (time.process_time() - cpu) / (time.monotonic() - self.start)
        for visitor in visitors:
            visitor.close()
        return self

    async def ticks(self, period):
        for due in count(self.start + random.uniform(0, period), period):
            if max(due, time.monotonic()) >= self.end:
                return
            await asyncio.sleep(due - time.monotonic())
            yield due

    async def timed(self, request, due=None):
        due = due or time.monotonic()
        try:
            answer = await request
        except Unavailable:
            self.shed += 1
            raise
        self.waits.append(time.monotonic() - due)
        return answer

    @property
    def p99(self):
        return percentile(self.waits, 99)

    @property
    def is_held(self):
        is_live = not self.lags or percentile(self.lags, 99) < MOST_LAG
        return self.p99 < MOST_P99 and is_live and not self.shed

    def __str__(self):
        lag = f"; wins on the wall in {percentile(self.lags, 99):.1f} s" if self.lags else ""
        return (
            f"{self.solves / self.seconds:5.1f} solves a second, p99 {self.p99 * 1000:,.0f} ms"
            f"{lag}; {self.shed} shed; the load took {self.own_cores:.2f} of a core"
        )


class Audience:
    """The visitors of one site. They are seated before any clock starts."""

    def __init__(self, name, site, books, options):
        self.name, self.site, self.books, self.options = name, site, books, options
        self.players, self.watchers = [], []

    async def holds(self, players):
        await self.seat(players)
        visitors = self.players[:players] + self.watchers[: players // PLAYERS_A_WATCHER]
        before = self.site.server.cpu_seconds()
        last = await Round(self.options.seconds).run(visitors)
        cost = 1000 * (self.site.server.cpu_seconds() - before) / max(1, last.solves)
        print(f"{self.name:10}{players:6,} players: {last}, and the site {cost:.0f} ms a solve")
        return last.is_held

    async def capacity(self, players):
        """The most that were held in a round, by steps of a half and then by bisection."""
        held, failed = 0, None
        for _ in range(self.options.rounds):
            if await self.holds(players):
                held = players
            else:
                failed = players
            if not failed:
                players = round(players * GROWTH)
            else:
                players = (held + failed) // 2 if held else round(players / GROWTH)
        print(f"{self.name} holds {held:,} players{'' if failed else ' or more'}.")
        return held


class OnTheWall(Audience):
    async def seat(self, players):
        """A section's worth at a time, who share one load of their wall's page."""
        while len(self.players) < players:
            section, place = divmod(len(self.players) // PLAYERS_A_SECTION, len(self.books))
            book, port, usher = self.books[place], self.site.port, Visitor(self.site.port)
            page = (await usher.get(f"/{book.slug}/?at={first_of(section + 1)}")).text
            usher.close()
            self.players += [
                WallPlayer(port, book, page, usher.cookies | {"sessionid": key}, seat)
                for seat, key in enumerate(self._guests(PLAYERS_A_SECTION))
            ]
            while len(self.watchers) < len(self.players) // PLAYERS_A_WATCHER:
                self.watchers.append(Watcher(port, book.slug, page))
        for player in self.players[:players]:
            for number in player.ahead[: 2 * PLAYERS_A_SECTION]:
                player.book.moves[number]

    def _guests(self, number):
        """The session keys of guests who have played before."""
        keys, now = [get_random_string(32) for _ in range(number)], timezone.now()
        data = SessionStore().encode({RENEWED_KEY: now.date().isoformat()})
        with self.site.reading():
            Session.objects.bulk_create(Session(key, data, now + timedelta(1)) for key in keys)
            Player.objects.bulk_create(Player(guest_key=guest_key(key)) for key in keys)
        return keys

    def audit(self):
        wins = [win for player in self.players for win in player.wins]
        with self.site.reading():
            fields = ("player", "series", "number")
            stored = {
                str(pk): rest for pk, *rest in Attempt.objects.won().values_list("pk", *fields)
            }
            solves = Counter(Solve.objects.values_list(*fields))
            audit_totals()
        lost = [win for win in wins if solves[tuple(stored.get(win, ()))] != 1]
        require(wins and not lost, f"{len(lost)} of {len(wins)} wins are not stored once")
        return f"all {len(wins):,} wins are stored, once each"


class InTheDialog(Audience):
    BOARDS = 500

    async def seat(self, players):
        while len(self.players) < players:
            book = self.books[len(self.players) % len(self.books)]
            self.players.append(player := RefereedPlayer(self.site.port, book))
            await player.open(random.randint(1, self.BOARDS))
            await player.move(random.randrange(len(player.go.moves)))
            if len(self.players) % PLAYERS_A_WATCHER == 0:
                self.watchers.append(PollingWatcher(self.site.port, book.slug))


async def serve(site, options):
    site.environment |= {
        "FOOTHOLD_KEEP_DOWNLOADS": "false",
        "FOOTHOLD_PROXIES": "1",
        "FOOTHOLD_SECRET_KEY": settings.SECRET_KEY,
    }
    await site.serve(*(["--workers", options.workers] if options.workers else []))


async def trial(bench, options):
    random.seed(1)
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))
    site, players, before = bench.stocked_site(), options.players, None
    books = [Book.of(site, slug, InTheDialog.BOARDS) for slug in SERIES]
    print(f"Rounds of {options.seconds} s, on {'PostgreSQL' if POSTGRES else 'SQLite'}")
    if options.beside:
        await serve(other := bench.site_of(options.beside, options.beside_stocked), options)
        before = await InTheDialog("The other", other, books, options).capacity(players)
        other.server.stop()
        require(before, "the other site held no round: begin with fewer --players")
    await serve(site, options)
    audience = OnTheWall("This", site, books, options)
    held = await audience.capacity(players)
    await audience.holds(OVERLOAD * held or len(audience.players))
    site.server.stop()
    print(f"After the overload, {audience.audit()}.")
    require(held, "no round was held: begin with fewer --players")
    if before:
        print(f"This holds {held / before:.1f} times as many as the other.")
        require(held >= LEAST_RATIO * before, f"that is under {LEAST_RATIO} times")


if __name__ == "__main__":
    parser = parser_for(__doc__)
    add = parser.add_argument
    add("--players", type=int, default=450, help="in the first round")
    add("--seconds", type=int, default=20, help="of a round")
    add("--rounds", type=int, default=7, help="for each site")
    add("--workers", type=int, help="default: that of `serve`")
    add("--beside", type=Path, metavar="CHECKOUT", help="release 2.0, to load first and compare")
    add("--beside-stocked", type=Path, metavar="FOLDER", help="a data folder that it has stocked")
    conduct(trial, parser)
