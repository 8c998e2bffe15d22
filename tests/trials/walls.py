"""Visitors who ask of a site what its wall asks: this commit's wall, or that of release 2.0."""

import asyncio
import json
import random
import re
import time
from contextlib import closing, suppress
from uuid import uuid4

from gallery.progress.sections import section_of
from tests.trials.players import Player
from tests.trials.processes import Broken, require
from tests.trials.visitors import Unavailable, Visitor

CLICK_SECONDS, POLL_SECONDS = 1.5, 4
RETRY_SECONDS = (0.5, 1, 2, 4, 8)
STRETCH = 30
CARD = re.compile(r'data-shown="([^"]+)" class="card( fallen)?"[^>]*? data-number="(\d+)"')
NUMBER = re.compile(r'data-number="(\d+)"')
AFTER = re.compile(r'"after": (\d+)')
SOLVED = re.compile(rb'"number":(\d+)')
IN_PLAY = re.compile(rb'"numbers":(\[.*?\])')
CROWDED = re.compile(rb'"section":(\d+),[^}]*"crowded":(\w+)')
HEARD = re.compile(rb"id: (\d+)")


def behind_a_proxy(visitor):
    """Each comes from an address of its own, as limits count by address."""
    address = "10." + ".".join(map(str, random.randbytes(3)))
    visitor.headers |= {"X-Forwarded-For": address, "HX-Request": "true"}


class Watcher:
    """An open wall. Like live.js, it keeps a stream and opens it anew whenever it moves."""

    def __init__(self, port, slug, page):
        self.port, self.slug = port, slug
        self.after = int(AFTER.search(page)[1])
        self.number, self.playing = int(NUMBER.search(page)[1]), ""
        self._listening = None

    async def spend(self, round_):
        await asyncio.sleep(random.uniform(0, round_.start - time.monotonic()))
        self.listen(round_)
        try:
            await self.act(round_)
        finally:
            self._listening.cancel()

    async def act(self, round_):
        await asyncio.sleep(round_.end - time.monotonic())

    def listen(self, round_):
        if self._listening:
            self._listening.cancel()
        self._listening = round_.group.create_task(self._hear(round_))

    async def _hear(self, round_):
        place = f"section={section_of(self.number)}&playing={self.playing}&after={self.after}"
        with closing(Visitor(self.port)) as ear:
            async for events in ear.events(f"/crowd/{self.slug}/live/?{place}"):
                self.after = int((HEARD.findall(events) or [self.after])[-1])
                self.hear(round_, events)

    def hear(self, round_, events):
        pass

    def close(self):
        pass


class WallPlayer(Watcher):
    """Plays one card after another in the page, and delivers each win as it comes."""

    def __init__(self, port, book, page, cookies, seat):
        super().__init__(port, book.slug, page)
        self.book, self.visitor = book, Visitor(port)
        self.visitor.cookies = cookies
        behind_a_proxy(self.visitor)
        # `cards` has the stamp of each card that is not known to be solved.
        self.cards, self.in_play, self.crowded, self.last = {}, [], {}, 0
        self._add_cards(page)
        # Walls stand at every distance from their last card.
        self.spare = random.randrange(STRETCH)
        self.wins, self.unheard = [], {}
        self._begin(list(self.cards)[seat % len(self.cards)])
        self.clicks = random.randrange(len(book.moves[self.number]))
        self._turn = asyncio.Lock()

    def _add_cards(self, page):
        cards = CARD.findall(page)
        self.cards |= {int(number): shown for shown, fallen, number in cards if not fallen}
        self.last = int(NUMBER.findall(page)[-1])

    def _begin(self, number):
        self.number, self.playing, self.clicks = number, number, 0
        self.shown = self.cards.pop(number)

    @property
    def ahead(self):
        return [one for one in self.cards if one > self.number and one not in self.in_play]

    def hear(self, round_, events):
        for number in map(int, SOLVED.findall(events)):
            self.cards.pop(number, None)
            if won := self.unheard.pop(number, None):
                round_.lags.append(time.monotonic() - won)
        if in_play := IN_PLAY.findall(events):
            self.in_play = json.loads(in_play[-1])
        self.crowded |= {int(one): word == b"true" for one, word in CROWDED.findall(events)}

    async def act(self, round_):
        self.unheard.clear()
        async for due in round_.ticks(CLICK_SECONDS):
            self.clicks += 1
            if self.clicks == len(self.book.moves[self.number]):
                self._win(round_, due)
                await self._go_on(round_)
        await super().act(round_)

    async def _go_on(self, round_):
        """Like game.js, go on to the next free board, unless that is in a crowd."""
        if len(self.ahead) <= self.spare // 2:
            await self._fetch(round_, f"after={self.last}")
        [ahead] = self.ahead[:1] or [None]
        is_leaving = ahead and section_of(ahead) != section_of(self.number)
        if not ahead or (is_leaving and self.crowded.get(section_of(ahead))):
            self.cards, self.number = {}, 0
            await self._fetch(round_, f"pick=nobody&after={ahead - 1 if ahead else self.last}")
        self._begin((self.ahead or list(self.cards))[0])
        self.listen(round_)

    async def _fetch(self, round_, place):
        self._add_cards(await self._insist(round_, self.visitor.get, f"/{self.slug}/?{place}"))

    def _win(self, round_, due):
        clicks = enumerate(self.book.moves[self.number])
        moves = [{"moves": [move], "at": round(1000 * CLICK_SECONDS * n)} for n, move in clicks]
        game = {"id": str(uuid4()), "subject": f"{self.slug}/{self.number}", "shown": self.shown}
        self.wins.append(game["id"])
        self.unheard[self.number] = due
        round_.group.create_task(
            self._deliver(round_, game | {"first": 0, "moves": moves, "goes_on": True}, due)
        )

    async def _deliver(self, round_, game, won):
        def post():
            games = [game | {"ago": max(0, round(1000 * (time.monotonic() - won)))}]
            return self.visitor.post("/attempts/", {"games": json.dumps(games)})

        answer = await self._insist(round_, post, due=won)
        require('data-outcome="won"' in answer, f"a win was answered {answer}")
        round_.solves += 1

    async def _insist(self, round_, ask, *arguments, due=None):
        """Like the outbox, try again until a busy site answers."""
        due = due or time.monotonic()
        async with self._turn:
            for rest in (*RETRY_SECONDS, *RETRY_SECONDS[-1:] * 10):
                try:
                    return (await round_.timed(ask(*arguments), due)).text
                except Unavailable:
                    self.visitor.close()
                    await asyncio.sleep(rest * random.uniform(0.5, 1))
        raise Broken("the site never stopped shedding")

    def close(self):
        self.visitor.close()


class PollingWatcher(Visitor):
    """An open wall of release 2.0."""

    def __init__(self, port, slug):
        super().__init__(port)
        behind_a_proxy(self)
        cards = ",".join(map(str, range(1, STRETCH + 1)))
        self.path = f"/crowd/{slug}/?cards={slug}:{cards}"

    async def spend(self, round_):
        async for due in round_.ticks(POLL_SECONDS):
            with suppress(Unavailable):
                await round_.timed(self.get(self.path), due)


class RefereedPlayer(Player):
    """Plays in the dialog over a wall of release 2.0, which does not poll meanwhile."""

    def __init__(self, port, book):
        super().__init__(port, book)
        behind_a_proxy(self)

    async def spend(self, round_):
        async for due in round_.ticks(CLICK_SECONDS):
            with suppress(Unavailable):
                if not self.go.is_won:
                    await round_.timed(self.move(), due)
                    round_.solves += self.go.is_won
                if self.go.is_won:
                    await round_.timed(self.get(f"/{self.book.slug}/{self.go.number}/card/"))
                    await round_.timed(self.get(f"/{self.book.slug}/"))
                    await round_.timed(self.go_on())
