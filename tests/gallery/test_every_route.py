"""What must hold on every route. The routes come from the resolver, so none is listed here."""

import logging
import re
import sys
from collections import defaultdict
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from html import unescape
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import pytest
from allauth.account import app_settings
from django.conf import settings
from django.contrib.messages import get_messages
from django.db import transaction
from django.test import Client, override_settings

from gallery.players.models import Player
from gallery.site.models import Throttle
from gallery.site.screening import STOCK_PATHS
from gallery.site.throttling import this_minute
from tests.routes.asking import Ask, traced
from tests.routes.survey import routes, survey
from tests.routes.world import ROLES, TEXTS, World, hostile, is_markup, texts

pytestmark = [pytest.mark.django_db, pytest.mark.slow, pytest.mark.every_database]

NUL, SURROGATE, HUGE = "a\0b", "a\ud800b", "9" * 25
BAD_VALUES = (hostile("sent"), HUGE, "-1", "9" * 5000, '[["\\ud800\\u0000", 1e999, {}]]', "²")
BAD_PARTS = (NUL, SURROGATE, HUGE, "9" * 5000, "<x-sent>", "9999-99-99")
BAD_LINK_PAGES = ("This link no longer works",)
# Browsing may write these: what it counts, and the once-only choice of a day's puzzle.
BOOKKEEPING = {"gallery_throttle", "gallery_cache", "daily_daily"}


@contextmanager
def living(kind_of_world, django_db_blocker):
    # Each of the thousands of refusals would be logged.
    logging.disable(logging.WARNING)
    # The counts of patterns are files, which tests in other processes would overwrite.
    with (
        TemporaryDirectory() as folder,
        override_settings(DATA_DIR=Path(folder)),
        django_db_blocker.unblock(),
        transaction.atomic(),
    ):
        yield kind_of_world()
        transaction.set_rollback(True)
    logging.disable(logging.NOTSET)


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    with living(World, django_db_blocker) as made:
        yield made


@pytest.fixture(scope="module")
def visits(world):
    return survey(world)


@pytest.fixture(scope="module")
def admitted(visits):
    return [visit for visit in visits if visit.is_admitted]


def once_each(visits, key=lambda visit: (visit.route.template, visit.ask.method)):
    """The first visit with each key: that of the least role."""
    found = {}
    for visit in visits:
        found.setdefault(key(visit), visit)
    return list(found.values())


def paired(some, others):
    """Pairs in which each of both lists comes at least once."""
    return islice(zip(cycle(some), cycle(others)), max(len(some), len(others)))


def fault_in(trace):
    """What is wrong with an answer, whatever was asked."""
    if trace.status >= 500 and "Retry-After" not in trace.response:
        _, error, _ = trace.response.exc_info or (None, None, None)
        return f"{trace.status}: {error!r:.200}"
    if is_markup(trace.page):
        return "text became markup"
    if trace.complaints and not (is_refused(trace) or is_told(trace)):
        return f"{trace.status}, and not a word of {trace.complaints[0]!r}"
    return None


def is_refused(trace):
    return 400 <= trace.status < 500


def is_told(trace):
    """A form may come back with its errors, or a redirect carry a message."""
    page = unescape(trace.page)
    shown = any(words in page for words in [*trace.complaints, *BAD_LINK_PAGES])
    return shown or len(get_messages(trace.response.wsgi_request))


def check(world, asks, rule=None):
    """Make each (role, ask), and fail with all the faults at once."""
    faults = []
    for role, ask in asks:
        trace = traced(world.clients[role], ask)
        if fault := fault_in(trace) or (rule and not rule(trace) and f"answered {trace.status}"):
            faults.append(f"{role}: {ask}: {fault}")
    assert asks
    assert not faults, "\n".join(faults)


def with_fields(visit, place, names, value):
    fields = getattr(visit.ask, place) | dict.fromkeys(names, value)
    return visit.role, replace(visit.ask, **{place: fields})


def test_good_requests_reach_every_view_and_break_none(visits, admitted):
    faults = [f"{v.role}: {v.ask}: {fault}" for v in visits if (fault := fault_in(v.trace))]
    assert not faults, "\n".join(faults)
    # The admin has routes for what nobody may do, such as adding a series.
    reached = {v.route.template for v in visits if v.is_admitted or v.trace.status == 403}
    missed = {route.template for route in routes()} - reached
    assert missed == {"/admin/%(url)s"}, "give World.samples, or World, what these paths need"
    fields = {name for visit in admitted for names in visit.fields.values() for name in names}
    assert fields >= {"grade", "moves", "position", "password1", "_selected_action", "note"}


def test_a_bad_value_in_any_one_field_breaks_nothing(world, admitted):
    """Each name gets every value, and each view that takes it gets one: all pairs take minutes."""
    takers = defaultdict(dict)
    for visit in once_each(admitted):
        for place, names in visit.fields.items():
            for name in sorted(names):
                takers[place, name].setdefault(visit.route.view_name, visit)
    asks = [
        with_fields(visit, place, [name], value)
        for (place, name), visits in takers.items()
        for visit, value in paired(list(visits.values()), BAD_VALUES)
    ]
    check(world, asks)


def test_bad_values_in_all_fields_break_nothing_for_any_role(world, admitted):
    each = once_each(admitted, lambda visit: (visit.role, visit.route.template, visit.ask.method))
    asks = [
        with_fields(visit, place, names, value)
        for visit, value in paired(each, (hostile("sent"), HUGE, SURROGATE))
        for place, names in visit.fields.items()
        if names
    ]
    check(world, asks)


def test_a_nul_byte_in_any_field_is_refused(world, admitted):
    asks = [
        with_fields(visit, place, names or ["other"], NUL)
        for visit in once_each(admitted)
        for place, names in visit.fields.items()
    ]
    check(world, asks, is_refused)


def test_a_nul_byte_in_a_cookie_is_refused(client):
    assert client.get("/", headers={"Cookie": 'sessionid="abcdefgh\\000"'}).status_code == 400


def test_a_bad_part_of_a_path_is_refused(world, admitted):
    asks = [
        (visit.role, replace(visit.ask, path=visit.route.path(visit.values | {part: quoted})))
        for visit in once_each(admitted, lambda visit: visit.route.template)
        for part in visit.route.parts
        for quoted in (quote(bad, errors="surrogatepass") for bad in BAD_PARTS)
    ]
    check(world, asks, lambda trace: is_refused(trace) or is_told(trace) or is_sent_on(trace))


def is_sent_on(trace):
    """The admin sends any unknown path to a row's page, which then says that there is none."""
    return trace.response.get("Location", "").endswith("/change/")


@pytest.mark.parametrize("method", ["PUT", "DELETE"])
def test_a_wrong_method_is_refused(world, admitted, method):
    each = once_each(admitted, lambda visit: visit.route.template)
    asks = [(visit.role, replace(visit.ask, method=method)) for visit in each]
    check(world, asks, lambda trace: trace.status == 405)


def test_someone_elses_game_is_not_found(world, admitted):
    asks = [
        (role, visit.ask)
        for visit in admitted
        if "pk" in visit.values
        for role in ROLES
        if role != visit.role
    ]
    check(world, asks, lambda trace: trace.status == 404)


def test_the_admin_admits_only_staff(admitted):
    roles = {v.role for v in admitted if v.route.is_admin and v.trace.status == 200}
    assert roles == {"curator", "superuser"}


def test_every_hostile_text_is_shown_somewhere_as_text(visits):
    shown = "".join(unescape(visit.trace.page) for visit in visits if "x-" in visit.trace.page)
    assert [text for model in TEXTS for text in texts(model).values() if text not in shown] == []
    assert [str(visit.ask) for visit in visits if is_markup(visit.trace.page)] == []


@contextmanager
def solver_calls():
    """Collects the solver's functions that are run. Those that search all take a budget."""
    calls = set()

    def note(frame, event, argument):
        code = frame.f_code
        is_search = "budget" in code.co_varnames[: code.co_argcount]
        if is_search and frame.f_globals["__name__"].startswith("solver."):
            calls.add(code.co_name)

    usual = sys.gettrace()
    sys.settrace(note)
    try:
        yield calls
    finally:
        sys.settrace(usual)


def test_at_the_limit_no_route_runs_the_solver_or_makes_a_row(world, admitted, stopped_clock):
    """The pages for signing in have limits of their own, below, and staff are trusted."""
    askers = ["127.0.0.1", *(f"player {player.pk}" for player in Player.objects.all())]
    Throttle.objects.all().delete()
    Throttle.objects.bulk_create(
        Throttle(key=f"{kind} {asker}", minute=this_minute(), count=limit)
        for kind, limit in settings.THROTTLES.items()
        for asker in askers
    )
    faults, slowed = [], set()
    for visit in admitted:
        if visit.role not in ("stranger", "guest") or visit.ask.path.startswith(STOCK_PATHS):
            continue
        with solver_calls() as calls:
            trace = traced(world.clients[visit.role], visit.ask)
        if work := calls | trace.inserts - BOOKKEEPING:
            faults.append(f"{visit.role}: {visit.ask}: {sorted(work)}")
        if trace.status == 429:
            assert re.search(r"limit of \d+ a minute. Try again in 45 s", trace.response.text)
            assert trace.response["Retry-After"] == "45"
            slowed.add(visit.ask.path.split("/")[-2])
    assert not faults, "\n".join(faults)
    assert slowed >= {"moves", "hint", "restart", "like", "report", "analyse", "walkthrough"}


def test_the_watch_for_work_sees_it(world):
    with solver_calls() as calls:
        trace = traced(world.clients["stranger"], Ask("GET", "/analyse/"))
    assert (trace.status, bool(calls)) == (200, True)
    like = Ask("POST", f"/{world.series.slug}/3/like/", body={"liked": "yes"})
    assert "curation_like" in traced(world.clients["stranger"], like).inserts


def test_every_account_page_that_makes_rows_has_a_limit_and_explains_it(world, admitted, settings):
    settings.ACCOUNT_RATE_LIMITS = {
        action: rate and re.sub(r"\d+/", "3/", rate)
        for action, rate in app_settings.RATE_LIMITS.items()
    }
    harmless = BOOKKEEPING | {"django_session"}
    making = [v for v in admitted if v.trace.inserts - harmless and "/accounts/" in v.ask.path]
    assert "/accounts/signup/" in {visit.ask.path for visit in making}
    for visit in once_each(making):
        with transaction.atomic():
            for _ in range(5):
                client = Client()
                client.cookies = deepcopy(world.clients[visit.role].cookies)
                response = client.post(visit.ask.path, visit.ask.body)
                if response.status_code == 429:
                    break
            transaction.set_rollback(True)
        assert (response.status_code, "Slow down" in response.text) == (429, True), visit.ask
