import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpResponse

from gallery.site import metering, throttling
from gallery.site.errors import Problem
from gallery.site.metering import budget_of, metered, metered_move
from gallery.site.models import Throttle
from solver.core.limits import WEB_BUDGET
from tests.playing import HTMX


class Clock:
    now, worked = 6048, 0

    def time(self):
        return self.now

    def thread_time(self):
        return self.worked


@pytest.fixture(autouse=True)
def clock(monkeypatch, settings, db):
    settings.WORK_SECONDS = {"visitor": 10, "address": 30}
    monkeypatch.setattr(metering, "time", clock := Clock())
    monkeypatch.setattr(throttling, "time", clock)
    return clock


@pytest.fixture
def ask(rf, clock):
    def work(request, seconds):
        budget = budget_of(request)
        clock.worked += seconds + metering.FREE_SECONDS
        return HttpResponse(budget)

    def ask(seconds=0, address="192.0.2.1", session=None, guard=metered):
        request = rf.get("/", REMOTE_ADDR=address, headers=HTMX)
        request.session = SessionStore(session)
        return guard(work)(request, seconds)

    return ask


def new_session():
    session = SessionStore()
    session["guest"] = 1
    session.save()
    return session.session_key


def test_a_visitor_is_refused_by_work_and_told_how_long_to_wait(ask, clock):
    assert [ask(4).status_code for _ in range(3)] == [200, 200, 200]
    refused = ask()
    assert (refused.status_code, refused["Retry-After"]) == (429, "12")
    assert "10 seconds of solving a minute for each visitor" in refused.text
    assert ask(address="192.0.2.2").status_code == 200
    clock.now += 12
    assert ask().status_code == 200


def test_the_time_is_counted_where_every_worker_and_server_sees_it(ask):
    ask(4)
    assert list(Throttle.objects.values_list("count", flat=True)) == [4000, 4000]
    Throttle.objects.update(count=10_001)
    assert ask().status_code == 429


def test_quick_requests_cost_nothing(ask):
    assert (ask(-0.001).status_code, Throttle.objects.count()) == (200, 0)


def test_one_visitor_does_not_hold_up_others_at_the_same_address(ask):
    ask(12, session=new_session())
    assert ask(session=new_session()).status_code == 200


def test_a_made_up_session_is_no_new_visitor(ask):
    ask(12, session="a" * 32)
    assert ask(session="b" * 32).status_code == 429


def test_new_sessions_do_not_escape_the_limit_of_their_network(ask):
    answers = [ask(11, f"2001:db8::{number}", new_session()) for number in range(4)]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 429]
    assert "30 seconds of solving a minute for each address" in answers[-1].text


def test_a_move_gets_its_whole_budget_or_is_sent_back(ask):
    assert [int(ask(6, guard=metered_move).text) for _ in range(2)] == [WEB_BUDGET] * 2
    with pytest.raises(Problem, match="10 seconds of solving"):
        ask(guard=metered_move)


def test_a_move_that_needs_no_solver_is_never_sent_back(ask):
    ask(100)
    assert ask(guard=lambda work: metered_move(lambda *given: HttpResponse())).status_code == 200


def test_a_class_of_thirty_may_deal_at_once(ask):
    answers = [ask(0.4, session=new_session(), guard=metered_move) for _ in range(30)]
    assert {answer.status_code for answer in answers} == {200}
