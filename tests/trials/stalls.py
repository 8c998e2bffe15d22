"""Players go on as usual beside stalled uploads, a silent mail server and one costly visitor.

All of them come from one address, so nothing is owed to telling addresses apart. The costly
visitor has many connections, and asks again the moment that an answer comes, whatever it is.
Only outcomes are required. The times are printed, for docs/measurements.md.
"""

import asyncio
import random
import time
from collections import Counter
from contextlib import closing
from itertools import count
from statistics import median

from tests.mailing import MailServer
from tests.playing import PASSWORD
from tests.trials.crowds import Crowd
from tests.trials.players import audit
from tests.trials.processes import require
from tests.trials.sites import conduct, parser_for
from tests.trials.visitors import Visitor

UPLOADS = 40
CONNECTIONS = 16
SECONDS_A_LETTER = 4


def position(width, height, density, shown):
    """Numbers strewn over a board, which leaves a great deal to count and to explain."""
    rng = random.Random(2)
    cells = [(row, column) for row in range(height) for column in range(width)]
    mines = set(rng.sample(cells, int(len(cells) * density)))

    def sign(row, column):
        if (row, column) in mines or rng.random() > shown:
            return "H"
        return str(sum((row + a, column + b) in mines for a in (-1, 0, 1) for b in (-1, 0, 1)))

    rows = ("".join(sign(row, column) for column in range(width)) for row in range(height))
    return "\n".join([f"{width}x{height}x{len(mines)}", *rows])


def _analysis(*shape):
    fields = {"position": position(*shape)}
    return lambda visitor: visitor.post("/analyse/", fields, expect=None)


def _page(path):
    return lambda visitor: visitor.get(path, expect=None)


def _sign_in(visitor):
    fields = {"login": f"nobody{random.getrandbits(32)}", "password": PASSWORD}
    return visitor.post("/accounts/login/", fields, expect=None, htmx=False)


COSTLY = {
    "a 30x16 analysis": _analysis(30, 16, 0.21, 0.35),
    "a 100x100 analysis": _analysis(100, 100, 0.15, 0.6),
    "a 100x100 analysis past its budget": _analysis(100, 100, 0.21, 0.15),
    "100 answers from the API": _page("/api/nonogram/20x20/?spoilers=1&page_size=100&grade=evil"),
    "a lesson": _page("/learn/nonogram/contradiction/"),
    "a sign-in": _sign_in,
}


async def costliest(visitor):
    seconds = {}
    for name, ask in COSTLY.items():
        start = time.monotonic()
        status = (await ask(visitor)).status
        seconds[name] = time.monotonic() - start
        require(status == 200, f"{name} answered {status}")
        print(f"{seconds[name]:6.2f} s  {name}")
    return max(seconds, key=seconds.get)


async def repeat(ask, cookies, port, statuses):
    with closing(Visitor(port)) as visitor:
        visitor.cookies = cookies
        while True:
            statuses[(await ask(visitor)).status] += 1


async def stall(port):
    with closing(Visitor(port)) as visitor:
        while True:
            await visitor.stall()
            await visitor.answer()


async def ask_for_mail(visitor, statuses):
    with closing(visitor):
        for number in count():
            fields = {"email": f"ada{number}@example.com"}
            sent = await visitor.post("/accounts/password/reset/", fields, expect=None, htmx=False)
            statuses[sent.status] += 1
            await asyncio.sleep(SECONDS_A_LETTER)


async def analyse_a_little(visitor, waits):
    """Someone else who needs the solver pool, and must get it every time."""
    with closing(visitor):
        while True:
            start = time.monotonic()
            await visitor.post("/analyse/", {"position": position(8, 8, 0.15, 0.6)})
            waits.append(time.monotonic() - start)
            await asyncio.sleep(1)


async def trial(bench, options):
    random.seed(1)
    site, smtp = bench.stocked_site(), bench.enter_context(closing(MailServer("silent")))
    site.environment["EMAIL_URL"] = smtp.url
    await site.serve()
    crowd = await Crowd.at(site, Crowd.books_of(site), options.players)
    with closing(Visitor(site.port)) as hog:
        await hog.get("/accounts/login/")
        name, statuses = options.request or await costliest(hog), Counter()
    bystander = Visitor(site.port)
    await bystander.get("/analyse/")
    forgetful, resets = Visitor(site.port), Counter()
    await forgetful.get("/accounts/password/reset/")
    hints = []
    nuisances = asyncio.gather(
        analyse_a_little(bystander, hints),
        ask_for_mail(forgetful, resets),
        *(stall(site.port) for _ in range(UPLOADS)),
        *(repeat(COSTLY[name], hog.cookies, site.port, statuses) for _ in range(CONNECTIONS)),
    )
    print(f"{options.players} players, {UPLOADS} stalled uploads, and {CONNECTIONS} times {name}")
    outcome = await crowd.round(options.seconds)
    await site.server.until(lambda: statuses[200] or nuisances.done())
    if nuisances.done():
        nuisances.result()
    nuisances.cancel()
    await asyncio.wait([nuisances])
    nuisances.exception()
    crowd.close()
    site.server.stop()
    outcome.report()
    print(f"The costly visitor's answers: {dict(statuses)}. Pages shed: {outcome.shed}.")
    print(f"Another visitor's analyses took {median(hints) * 1000:,.0f} ms at the median.")
    print(f"Answers to requests for a password reset: {dict(resets)}.")
    print(f"No move failed, and {audit(site, crowd.players)}.")
    require(smtp.connections, "no mail was tried")
    require(statuses[200], "the costly request never ran")
    require(statuses.keys() <= {200, 429, 503}, "the costly request failed")
    require(resets.keys() <= {302, 429, 503}, "a password reset failed")
    require(not outcome.shed, "a page was shed")


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--players", type=int, default=30)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--request", choices=COSTLY, help="default: whichever takes longest")
    conduct(trial, parser)
