"""Players who speak the page's move protocol, and the audit of what a site kept of their games."""

import json
import re
from collections import Counter
from contextlib import closing
from dataclasses import dataclass

from django.db.models import Sum

from gallery.play.forms import MAX_BATCH
from gallery.play.models import Attempt
from gallery.progress.models import Ledger, Solve, Span, Tally
from puzzles.catalogue import Shelf, series_at
from solver.core.play import Move
from tests.games import WITH_CENSUS
from tests.playing import winning_moves
from tests.trials.processes import require
from tests.trials.visitors import Visitor

STATE = re.compile(r"<div data-view=[^>]*>")
DATUM = re.compile(r'data-([a-z-]+)="([^"]*)"')


class Solutions(dict):
    """The winning moves by number. Those of a census are worked out when they are first wanted."""

    def __init__(self, shelf, entries):
        super().__init__({each.number: _clicks(each.game, each.puzzle) for each in entries})
        self.shelf = shelf

    def __missing__(self, number):
        [(puzzle, _)] = self.shelf.store.puzzles([number])
        return self.setdefault(number, _clicks(self.shelf.series.game, puzzle))


@dataclass(frozen=True)
class Book:
    """How to win the first few puzzles of a series, worked out before any clock starts."""

    slug: str
    moves: Solutions

    @classmethod
    def of(cls, site, slug, length):
        with site.reading():
            shelf = Shelf(series_at(slug))
            return cls(slug, Solutions(shelf, shelf.entries(range(1, length + 1))))


def _clicks(game, puzzle):
    """The winning moves, up to the one that wins."""
    view, moves = game.rules.start(puzzle), winning_moves(game, puzzle)
    for count, move in enumerate(moves, 1):
        view = game.rules.apply(puzzle, view, move)
        if game.rules.outcome(puzzle, view) == "won":
            return moves[:count]
    return moves


@dataclass
class Go:
    """One game, as its player knows it."""

    number: int
    moves: list[Move]
    state: dict[str, str]
    """The data attributes of the server's last answer."""
    sent: int = 0

    @property
    def acknowledged(self):
        return int(self.state["count"])

    @property
    def is_won(self):
        return self.state["outcome"] == "won"

    @property
    def attempt(self):
        return self.state["hint-url"].split("/")[-3]


class Player(Visitor):
    def __init__(self, port, book, **options):
        super().__init__(port, **options)
        self.book = book
        self.goes = []

    @property
    def go(self):
        return self.goes[-1]

    async def open(self, number):
        self._begin(number, await self.get(f"/{self.book.slug}/{number}/"))

    async def go_on(self):
        """Follow "Next unsolved", from the book's last puzzle to its first."""
        after = f"?after={self.go.number}" if self.go.number < len(self.book.moves) else ""
        path, page = await self.follow(f"/{self.book.slug}/next/{after}")
        self._begin(int(path.split("/")[3]), page)

    def _begin(self, number, page):
        self.goes.append(Go(number, self.book.moves[number], _state_in(page)))

    async def reload(self):
        """The page must hold every move that was answered, and none that was never sent."""
        self.close()
        known = self.go.acknowledged
        self.go.state = _state_in(await self.get(f"/{self.book.slug}/{self.go.number}/"))
        require(known <= self.go.acknowledged <= self.go.sent, f"a reload changed {self.go}")

    async def move(self, count=1):
        first = self.go.acknowledged
        await self._send(first, min(first + min(count, MAX_BATCH), len(self.go.moves)))

    async def repeat(self):
        """Send the last move again, as a page does when an answer is lost."""
        await self._send(self.go.acknowledged - 1, self.go.acknowledged)

    async def win(self):
        while not self.go.is_won:
            await self.move(MAX_BATCH)

    async def _send(self, first, end):
        go = self.go
        go.sent = max(go.sent, end)
        batch = {"first": first, "moves": json.dumps(go.moves[first:end])}
        go.state = _state_in(await self.post(go.state["moves-url"], batch))
        as_sent = go.acknowledged == end and go.is_won == (end == len(go.moves))
        require(as_sent, f"after {end} of {len(go.moves)} moves the server says {go.state}")


def _state_in(answer):
    return dict(DATUM.findall(STATE.search(answer.text)[0]))


async def winners(site):
    """A new guest for each game, who has won a puzzle of its census."""
    players = [Player(site.port, Book.of(site, f"{game}/5x5", 1)) for game in WITH_CENSUS]
    for player in players:
        with closing(player):
            await player.open(1)
            await player.win()
    return players


def audit(site, players):
    """Hold the database to all that the players were told. Gives a line of totals."""
    goes = [go for player in players for go in player.goes if go.acknowledged]
    with site.reading():
        attempts = {str(attempt.pk): attempt for attempt in Attempt.objects.iterator()}
        logs = {pk: attempt.moves for pk, attempt in attempts.items()}
        solves = Counter(Solve.objects.values_list("player", "series", "number"))
        audit_totals()
    for go in goes:
        attempt = attempts.get(go.attempt)
        require(attempt, f"the attempt {go.attempt} is lost")
        count, moves = attempt.move_count, logs[go.attempt]
        whole = go.acknowledged <= count <= go.sent and moves == go.moves[:count]
        require(whole, f"{attempt} holds {moves}, and its player knows {go}")
        stored = solves[attempt.player_id, attempt.series_id, attempt.number]
        require(stored == (count == len(go.moves)), f"{attempt} has {stored} solves: {go}")
    moves, wins = sum(go.acknowledged for go in goes), sum(go.is_won for go in goes)
    require(wins, "nobody won, so there is nothing to audit")
    return f"all {moves:,} acknowledged moves and {wins:,} solves are stored, once each"


def audit_totals():
    def total(rows, field):
        return rows.aggregate(total=Sum(field, default=0))["total"]

    owned = Solve.objects.exclude(player=None).count()
    solved = Solve.objects.values("series", "number").distinct().count()
    for name, stored, true in [
        ("players' ledgers", total(Ledger.objects.exclude(player=None), "count"), owned),
        ("tallies", total(Tally.objects.filter(span=Span.EVER), "solves"), owned),
        ("crowd's ledgers", total(Ledger.objects.filter(player=None), "count"), solved),
        ("first solves", Solve.objects.filter(first=True).count(), solved),
    ]:
        require(stored == true, f"the {name} come to {stored}, and the solves to {true}")
