from contextlib import ExitStack

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpResponse, StreamingHttpResponse

from gallery.site import metering
from gallery.site.errors import Problem
from gallery.site.metering import budget_of, metered, metered_move
from solver.core.limits import WEB_BUDGET
from tests.playing import HTMX


class Clock:
    """Time passes only while a view works or waits."""

    now = worked = 1000.0

    def monotonic(self):
        return self.now

    def thread_time(self):
        return self.worked

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture(autouse=True)
def clock(monkeypatch, settings, tmp_path, db):
    settings.DATA_DIR = tmp_path
    settings.WORK_SECONDS = {"visitor": 10, "address": 30, "all": 600}
    monkeypatch.setattr(metering, "_empty_at", [0] * (1 << 22))
    monkeypatch.setattr(metering, "cores", lambda: 2)
    monkeypatch.setattr(metering, "time", clock := Clock())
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


@pytest.fixture
def no_turn_free():
    with ExitStack() as held:
        yield lambda: metering._take_turn(held)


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
    clock.sleep(12.01)
    assert ask().status_code == 200


def test_a_streamed_answer_is_charged_as_it_is_made(ask):
    def streaming(work):
        return metered(lambda *given: StreamingHttpResponse(work(*given).text for _ in "ab"))

    assert ask(6, guard=streaming).getvalue() == b"%d" % WEB_BUDGET * 2
    assert ask().status_code == 429


def test_quick_requests_cost_nothing(ask):
    assert {ask().status_code for _ in range(1000)} == {200}


def test_one_visitor_does_not_hold_up_others_at_the_same_address(ask, no_turn_free):
    ask(12, session=new_session())
    no_turn_free()
    assert ask(session=new_session()).status_code == 200


def test_a_made_up_session_is_no_new_visitor(ask):
    ask(12, session="a" * 32)
    assert ask(session="b" * 32).status_code == 429


def test_new_sessions_do_not_escape_the_limit_of_their_network(ask):
    answers = [ask(11, f"2001:db8::{number}", new_session()) for number in range(4)]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 429]
    assert "30 seconds of solving a minute for each address" in answers[-1].text


def test_only_those_who_have_used_much_wait_for_a_turn(ask, no_turn_free):
    ask(2)
    assert no_turn_free()
    assert ask(address="192.0.2.2").status_code == 200
    assert ask().status_code == 503


def test_everyone_takes_turns_once_many_have_each_used_a_little(ask, settings, no_turn_free):
    settings.WORK_SECONDS["all"] = 60
    for number in range(40):
        assert ask(0.9, f"198.51.100.{number}").status_code == 200
    no_turn_free()
    assert ask().status_code == 503


def test_a_move_gets_its_whole_budget_or_is_sent_back(ask):
    assert [int(ask(6, guard=metered_move).text) for _ in range(2)] == [WEB_BUDGET] * 2
    with pytest.raises(Problem, match="10 seconds of solving"):
        ask(guard=metered_move)


def test_a_move_that_needs_no_solver_is_never_sent_back(ask):
    ask(100)
    assert ask(guard=lambda work: metered_move(lambda *given: HttpResponse())).status_code == 200


def test_a_move_does_not_wait_for_a_turn(ask, clock, no_turn_free):
    ask(2)
    no_turn_free()
    before = clock.now
    with pytest.raises(Problem, match="busy"):
        ask(guard=metered_move)
    assert clock.now == before


def test_the_work_of_strangers_holds_up_no_move(ask, settings, no_turn_free):
    settings.WORK_SECONDS["all"] = 6
    ask(9, "198.51.100.1")
    no_turn_free()
    assert ask(guard=metered_move).status_code == 200


def test_a_class_of_thirty_may_deal_at_once(ask, no_turn_free):
    no_turn_free()
    answers = [ask(0.4, session=new_session(), guard=metered_move) for _ in range(30)]
    assert {answer.status_code for answer in answers} == {200}
