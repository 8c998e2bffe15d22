"""Two servers, with one PostgreSQL and one secret key but a data folder each, act as one site."""

import asyncio
import json
import secrets
import time
from contextlib import closing, suppress

from django.conf import settings

from gallery.hosting.processes import SECONDS_TO_STOP
from tests.playing import PASSWORD
from tests.trials.players import Book, Player, audit
from tests.trials.processes import Broken, require
from tests.trials.sites import Site, conduct, parser_for, require_postgres
from tests.trials.visitors import GONE, MOST_SILENCE, Visitor, hears

SERIES = "nonogram/5x5"
STREAM = f"/crowd/{SERIES}/live/?section=1"
WRONG_PASSWORDS = 5


async def share_a_game(player, ports):
    """Each move goes to the other server, and is then sent again to the first."""
    await player.open(1)
    while not player.go.is_won:
        await player.move()
        player.port, _ = ports = ports[::-1]
        await player.repeat()
        await player.reload()


async def listed_as_solved(player, ports):
    """Each server's answers to: is puzzle 1 solved by me, and is it solved by nobody?"""
    answers = []
    for player.port in ports:
        for status in ("solved", "nobody"):
            listed = json.loads((await player.get(f"/api/{SERIES}/?status={status}")).text)
            answers.append(1 in [puzzle["number"] for puzzle in listed["results"]])
    return answers


async def share_the_solver_throttle(player, ports):
    """Hints are asked of each server in turn, and the limit is on their sum."""
    limit = settings.THROTTLES["solver"]
    await player.go_on()
    await player.move()
    # The count starts again each minute, so the rule is checked minute by minute.
    minute, granted = None, 0
    for turn in range(10 * limit):
        player.port, asked = ports[turn % 2], time.time() // 60
        answer = await player.post(player.go.state["hint-url"], expect=None)
        if answer.status == 429:
            # Each server has listed the solved puzzle with its solution, which counts too.
            spent = turn + len(ports)
            require(spent >= limit, f"call {spent + 1} was refused, under the limit of {limit}")
            return
        require(answer.status == 200, f"a hint answered {answer.status}")
        if asked == time.time() // 60:
            minute, granted = asked, granted + 1 if asked == minute else 1
        require(granted <= limit, f"{granted} hints were granted in a minute")
    require(False, "no hint was ever refused")


async def hear_across_servers(player, ports):
    """A win on one server, and who is there, reach a stream on the other."""
    await player.open(3)
    ears = [Visitor(port) for port in ports]
    here, there = (ear.events(STREAM) for ear in ears)
    await anext(here)
    await hears(there, b'"present":2')
    player.port = ports[0]
    await player.win()
    await hears(there, b'"number":3,"first":true,"by":"ada"')
    for ear in ears:
        ear.close()


async def stop_under_a_stream(site):
    """Otherwise its workers would wait, and be killed after SECONDS_TO_STOP."""
    with closing(Visitor(site.port)) as ear:
        try:
            await anext(stream := ear.events(STREAM))
            site.server.ask_to_stop()
            began = time.monotonic()
            with suppress(*GONE):
                async for _ in stream:
                    require(time.monotonic() - began < MOST_SILENCE, "a server did not stop")
        except Broken as broken:
            raise Broken(f"{site.server.abort()}\n{broken}") from None
    require(time.monotonic() - began < SECONDS_TO_STOP, "a server waited for its stream")
    site.server.has_stopped()


async def signs_in(port, password):
    with closing(Visitor(port)) as visitor:
        await visitor.get("/accounts/login/")
        fields = {"login": "ada", "password": password}
        answer = await visitor.post("/accounts/login/", fields, expect=None, htmx=False)
    require(answer.status < 500, f"signing in answered {answer.status}")
    return answer.status == 302


async def share_the_sign_in_throttle(ports):
    require(await signs_in(ports[1], PASSWORD), "an account is unknown to the other server")
    for _ in range(WRONG_PASSWORDS):
        require(not await signs_in(ports[0], "wrong"), "a wrong password was taken")
    require(not await signs_in(ports[1], PASSWORD), "failed sign-ins count on one server only")


async def trial(bench, options):
    require_postgres()
    one = bench.stocked_site()
    other = Site(bench, bench.folder(), one.database)
    bench.copy_censuses(other)
    sites, ports, key = (one, other), (one.port, other.port), secrets.token_urlsafe(50)
    for site in sites:
        site.environment["FOOTHOLD_SECRET_KEY"] = key
    await asyncio.gather(*(site.serve("--workers", 1) for site in sites))

    with closing(Player(one.port, Book.of(one, SERIES, 3))) as player:
        before = await listed_as_solved(player, ports)
        require(before == [False, True] * 2, f"{SERIES}/1 must begin unsolved: {before}")
        player.port = one.port
        await share_a_game(player, ports)
        print("ok: a game goes back and forth between the servers")
        fields = {"username": "ada", "password1": PASSWORD}
        await player.post("/accounts/signup/", fields, expect=302, htmx=False)
        after = await listed_as_solved(player, ports)
        require(after == [True, False] * 2, f"the servers' lists disagree: {after}")
        print("ok: both show the solve, in the account that the guest then made")
        await share_the_solver_throttle(player, ports)
        await hear_across_servers(player, ports)
        print("ok: a win on one server reaches a stream on the other")
    await share_the_sign_in_throttle(ports)
    print("ok: the solver's throttle and the sign-in throttle are shared")

    for site in sites:
        await stop_under_a_stream(site)
    print("ok: a server that stops ends its streams at once")
    print(f"ok: {audit(one, [player])}")


if __name__ == "__main__":
    conduct(trial, parser_for(__doc__))
