"""Players who each move once a second, win and go on to the next puzzle, while others browse.

A request is timed from when it was due, so a slow answer also counts against those that it delays.
"""

import asyncio
import random
import time
from collections import defaultdict
from itertools import count, cycle, islice

from tests.trials.players import Book, Player, audit
from tests.trials.processes import require
from tests.trials.sites import POSTGRES, conduct, parser_for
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
PACE_STEP = 0.25


class Round:
    """A stretch of load, at `pace` times the usual rate."""

    def __init__(self, seconds, pace):
        self.seconds, self.pace = seconds, pace
        self.waits = defaultdict(list)

    async def run(self, players, browsers):
        self.start, cpu = time.monotonic(), time.process_time()
        await asyncio.gather(*map(self._play, players), *map(self._browse, browsers))
        self.took = max(self.seconds, time.monotonic() - self.start)
        self.own_cores = (time.process_time() - cpu) / self.took
        return self

    async def _ticks(self, period):
        period /= self.pace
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
            await self._time("pages", visitor.get(path), due)

    @property
    def rate(self):
        return len(self.waits["moves"]) / self.took

    @property
    def worst_p99(self):
        return max(_percentile(self.waits["moves"], 99), _percentile(self._all(), 99))

    def _all(self):
        return [wait for waits in self.waits.values() for wait in waits]

    def report(self):
        print(f"{'':16}{'count':>8}{'a second':>10}{'p50 ms':>8}{'p99 ms':>8}{'max ms':>8}")
        for kind, waits in [*sorted(self.waits.items()), ("all", self._all())]:
            figures = "".join(f"{_percentile(waits, p) * 1000:8.0f}" for p in (50, 99, 100))
            print(f"{kind:16}{len(waits):8,}{len(waits) / self.took:10.1f}{figures}")
        print(f"The load itself took {self.own_cores:.2f} of a core.")


def _percentile(waits, percent):
    return sorted(waits)[min(len(waits) - 1, len(waits) * percent // 100)]


async def _gather_players(site, number):
    """Each is part of the way through a game, so that large boards are won from the start too."""
    seats = []
    for slug, (share, length) in SERIES.items():
        seats += [Book.of(site, slug, length)] * share
    players = [Player(site.port, book) for book in islice(cycle(seats), number)]
    for player in players:
        await player.open(random.randint(1, len(player.book.moves)))
        await player.move(random.randrange(len(player.go.moves)))
    return players


async def _saturate(players, browsers, seconds):
    """Raise everyone's pace until the promise breaks. Gives the round at the usual pace."""
    rounds = []
    for pace in count(1, PACE_STEP):
        rounds.append(last := await Round(seconds, pace).run(players, browsers))
        offered, p99 = len(players) * pace, last.worst_p99 * 1000
        print(f"{offered:5.0f} moves a second offered, {last.rate:5.0f} served, p99 {p99:,.0f} ms")
        if last.rate < 0.9 * offered:
            break
    held = max((each.rate for each in rounds if each.worst_p99 < MOST_P99), default=0)
    most = max(each.rate for each in rounds)
    print(f"p99 holds up to {held:.0f} moves a second, and the site saturates at {most:.0f}.")
    return rounds[0]


async def trial(bench, options):
    random.seed(1)
    site = bench.stocked_site()
    await site.serve(*(["--workers", options.workers] if options.workers else []))
    players = await _gather_players(site, options.players)
    browsers = [Visitor(site.port) for _ in players[::PLAYERS_A_BROWSER]]
    database = "PostgreSQL" if POSTGRES else "SQLite"
    print(f"{len(players)} players and {len(browsers)} browsing, on {database}")
    if options.saturate:
        usual = await _saturate(players, browsers, options.seconds or 15)
    else:
        usual = await Round(options.seconds or 60, 1).run(players, browsers)
        usual.report()
    for visitor in players + browsers:
        visitor.close()
    site.server.stop()
    print(f"No request failed, and {audit(site, players)}.")
    require(usual.worst_p99 < MOST_P99, f"p99 is {usual.worst_p99 * 1000:,.0f} ms")


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--seconds", type=int, help="default: 60, or 15 a step with --saturate")
    parser.add_argument("--workers", type=int, help="default: that of `serve`")
    parser.add_argument("--saturate", action="store_true", help="find the highest rate")
    conduct(trial, parser)
