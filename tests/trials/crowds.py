"""The load that the trials put on a site, and how long it waited."""

import asyncio
import random
import time
from collections import defaultdict
from itertools import count, cycle, islice
from typing import NamedTuple

from tests.trials.players import Book, Player
from tests.trials.processes import require
from tests.trials.visitors import Visitor

MOST_P99 = 0.25
# How many of every ten players a series has, and how many of its puzzles they play.
SERIES = {
    "minesweeper/5x5": (2, 500),
    "nonogram/5x5": (2, 500),
    "minesweeper/9x9-10": (2, 60),
    "nonogram/10x10": (2, 30),
    "minesweeper/30x16-99": (1, 10),
    "nonogram/20x20": (1, 10),
}
PAGES = (
    "/",
    "/minesweeper/5x5/",
    "/minesweeper/5x5/?grade=hard&technique=chain",
    "/minesweeper/5x5/{number}/",
    "/minesweeper/30x16-99/",
    "/nonogram/5x5/?at={number}",
    "/nonogram/5x5/?status=nobody&grade=medium",
    "/nonogram/5x5/{number}/",
    "/nonogram/10x10/",
    "/daily/",
)
PLAYERS_A_BROWSER = 5
SECONDS_A_PAGE = 5
REPEATED = 0.02
"""The share of moves that are sent twice."""


class Round:
    """A stretch of load."""

    def __init__(self, seconds):
        self.seconds = seconds
        self.waits, self.shed = defaultdict(list), 0

    async def run(self, players, browsers):
        self.start, cpu = time.monotonic(), time.process_time()
        await asyncio.gather(*map(self._play, players), *map(self._browse, browsers))
        self.took = max(self.seconds, time.monotonic() - self.start)
        self.own_cores = (time.process_time() - cpu) / self.took
        return self

    async def _ticks(self, period):
        for due in count(self.start + random.uniform(0, period), period):
            if due >= self.start + self.seconds:
                return
            await asyncio.sleep(due - time.monotonic())
            yield due

    async def _time(self, kind, request, due=None):
        due = due or time.monotonic()
        await request
        self.waits[kind].append(time.monotonic() - due)

    async def _play(self, player):
        async for due in self._ticks(1):
            await self._time("moves", player.move(), due)
            if random.random() < REPEATED:
                await self._time("repeated moves", player.repeat())
            if player.go.is_won:
                await self._time("next puzzles", player.go_on())

    async def _browse(self, visitor):
        async for due in self._ticks(SECONDS_A_PAGE):
            path = random.choice(PAGES).format(number=random.randint(1, 300_000))
            await self._time("pages", self._look(visitor, path), due)

    async def _look(self, visitor, path):
        status = (await visitor.get(path, expect=None)).status
        require(status in (200, 503), f"GET {path} answered {status}")
        self.shed += status == 503

    def p99(self, kind=None):
        return percentile(self.waits[kind] if kind else self._all(), 99)

    def _all(self):
        return [wait for waits in self.waits.values() for wait in waits]

    def report(self):
        print(f"{'':16}{'count':>8}{'a second':>10}{'p50 ms':>8}{'p99 ms':>8}{'max ms':>8}")
        for kind, waits in [*sorted(self.waits.items()), ("all", self._all())]:
            figures = "".join(f"{percentile(waits, p) * 1000:8.0f}" for p in (50, 99, 100))
            print(f"{kind:16}{len(waits):8,}{len(waits) / self.took:10.1f}{figures}")
        print(f"The load itself took {self.own_cores:.2f} of a core.")


def percentile(waits, percent):
    return sorted(waits)[min(len(waits) - 1, len(waits) * percent // 100)]


class Crowd(NamedTuple):
    players: list[Player]
    browsers: list[Visitor]

    @staticmethod
    def books_of(site):
        """One for each of ten seats."""
        books = []
        for slug, (share, length) in SERIES.items():
            books += [Book.of(site, slug, length)] * share
        return books

    @classmethod
    async def at(cls, site, books, number):
        """Each is part of the way through a game, so large boards are won from the start too."""
        players = [Player(site.port, book) for book in islice(cycle(books), number)]
        for player in players:
            await player.open(random.randint(1, len(player.book.moves)))
            await player.move(random.randrange(len(player.go.moves)))
        browsers = [Visitor(site.port) for _ in players[::PLAYERS_A_BROWSER]]
        for browser in browsers:
            await browser.get("/daily/")
        return cls(players, browsers)

    async def round(self, seconds):
        return await Round(seconds).run(*self)

    def close(self):
        for visitor in self.players + self.browsers:
            visitor.close()
