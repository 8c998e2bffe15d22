"""Accounts on a real server: forms that race each other, and mail through an SMTP server."""

import asyncio
import re
from contextlib import ExitStack, closing
from email import message_from_bytes, policy

from django.contrib.auth.models import User

from gallery.players.models import NameReport
from gallery.site.outages import BUSY
from tests.mailing import MailServer
from tests.playing import PASSWORD
from tests.trials.players import Book, Player
from tests.trials.processes import require
from tests.trials.sites import conduct, parser_for
from tests.trials.visitors import Visitor

SERIES = "nonogram/5x5"
ROUNDS = 3
CLASS = 40
NEW_PASSWORD = "another long phrase"


async def submit(visitor, path, fields, expect=None):
    if "csrftoken" not in visitor.cookies:
        await visitor.get("/accounts/login/")
    # On a slow machine, a form that waits behind the hashing of a password may be shed.
    while BUSY in (answer := await visitor.post(path, fields, expect=None, htmx=False)).text:
        pass
    require(answer.status in ([expect] if expect else [200, 302]), f"{path} gave {answer.status}")
    return answer


async def click_twice(visitor, path, fields, pause=0.0):
    """As a browser does it: both requests have the same cookies, and the first answer is lost."""
    with closing(Visitor(visitor.port)) as first:
        first.cookies = dict(visitor.cookies)
        lost = asyncio.create_task(submit(first, path, fields))
        await asyncio.sleep(pause)
        answer = await submit(visitor, path, fields)
        await lost
    return answer


async def sign_up_twice(site, book, name, pause):
    with closing(Player(site.port, book)) as player:
        await player.open(1)
        await player.win()
        fields = {"username": name, "email": f"{name}@example.com", "password1": PASSWORD}
        await click_twice(player, "/accounts/signup/", fields, pause)
        page = (await player.get("/me/")).text
    require(f"<h1>{name}</h1>" in page, f"{name} is not signed in after a double click")
    require("Nothing solved yet" not in page, f"{name} lost the guest's record")


async def race_for_a_name(site, spellings):
    with ExitStack() as stack:
        rivals = {name: stack.enter_context(closing(Visitor(site.port))) for name in spellings}
        answers = await asyncio.gather(
            *(
                submit(rival, "/accounts/signup/", {"username": name, "password1": PASSWORD + name})
                for name, rival in rivals.items()
            )
        )
    statuses = sorted(answer.status for answer in answers)
    require(statuses == [200, 302], f"{spellings} were answered with {statuses}")


async def letter_to(site, smtp, address):
    """The text of the next letter to an address."""

    def letters():
        return [letter for letter in smtp.received if letter[0] == [address]]

    await site.server.until(letters)
    smtp.received.remove(letter := letters()[0])
    return message_from_bytes(letter[1], policy=policy.default).get_content()


def link_in(text):
    return re.search(r"/accounts/\S+", text)[0]


async def signs_in(visitor, login, password):
    answer = await submit(visitor, "/accounts/login/", {"login": login, "password": password})
    return answer.status == 302


async def attend(site, name):
    """A pupil mistypes at signing up and at signing in, at the same moment as the others."""
    with closing(Visitor(site.port)) as first, closing(Visitor(site.port)) as second:
        await submit(first, "/accounts/signup/", {"username": name, "password1": "short"}, 200)
        await submit(first, "/accounts/signup/", {"username": name, "password1": PASSWORD}, 302)
        await signs_in(second, name, "mistyped")
        require(await signs_in(second, name, PASSWORD), f"{name} could not sign in")


async def reset_after_a_lockout(site, smtp, visitor, name):
    await submit(visitor, link_in(await letter_to(site, smtp, f"{name}@example.com")), {}, 302)
    for _ in range(5):
        await signs_in(visitor, name, "wrong")
    require(not await signs_in(visitor, name, PASSWORD), "five wrong passwords did not lock")
    await submit(visitor, "/accounts/password/reset/", {"email": f"{name}@example.com"}, 302)
    form, _ = await visitor.follow(link_in(await letter_to(site, smtp, f"{name}@example.com")))
    await submit(visitor, form, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}, 302)
    require(await signs_in(visitor, name, NEW_PASSWORD), "the new password is refused")


async def change_the_address(site, smtp, visitor, name):
    old, new = f"{name}@example.com", "new@example.com"
    await submit(visitor, "/accounts/email/", {"email": new, "action_add": ""}, 302)
    await submit(visitor, link_in(await letter_to(site, smtp, new)), {}, 302)
    require("has changed" in await letter_to(site, smtp, old), "the old address was not told")
    for address, words in ((old, "no account has confirmed"), (new, f"password for {name}")):
        await submit(visitor, "/accounts/password/reset/", {"email": address}, 302)
        require(words in await letter_to(site, smtp, address), f"{address} got the wrong letter")


async def trial(bench, options):
    site, smtp = bench.stocked_site(), bench.enter_context(closing(MailServer()))
    site.environment["EMAIL_URL"] = smtp.url
    await site.serve("--workers", 2)
    book = Book.of(site, SERIES, 1)
    for turn in range(ROUNDS):
        await sign_up_twice(site, book, f"ada{turn}", pause=0)
        await sign_up_twice(site, book, f"bob{turn}", pause=0.2 * (turn + 1))
        await race_for_a_name(site, (f"Émile{turn}", f"éMILE{turn}"))
    print("ok: a double click signs up once and keeps the record, and a name has one winner")
    await asyncio.gather(*(attend(site, f"pupil{number}") for number in range(CLASS)))
    print(f"ok: a class of {CLASS} behind one address signs up and in together")

    with closing(Visitor(site.port)) as visitor:
        await reset_after_a_lockout(site, smtp, visitor, "ada0")
        print("ok: a reset by mail lifts a lockout")
        await change_the_address(site, smtp, visitor, "ada0")
        print("ok: a new address replaces the old one, and both are told")
        await click_twice(visitor, "/accounts/report-name/", {"name": "bob0", "reason": "other"})
    site.server.stop()
    with site.reading():
        counts = User.objects.count(), NameReport.objects.count()
    require(counts == (3 * ROUNDS + CLASS, 1), f"there are {counts} accounts and reports")
    print("ok: nothing was stored twice")


if __name__ == "__main__":
    conduct(trial, parser_for(__doc__))
