import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpResponse

from gallery.site import solver_pool
from gallery.site.errors import Problem
from gallery.site.metering import metered
from gallery.site.models import Throttle
from gallery.site.solver_pool import MOST_CALLS_EACH, in_pool, pool
from solver.core.limits import Refusal
from solver.games import game_named


@pytest.mark.slow
def test_a_real_pool_works_elsewhere_is_charged_and_outlives_a_kill(rf, db, settings, monkeypatch):
    settings.WORK_SECONDS = {"visitor": 100, "address": 100}
    monkeypatch.setattr(solver_pool, "pool", pool)

    @metered
    def view(request):
        first = in_pool(os.getpid)
        with pytest.raises(Refusal, match="not a game"):
            in_pool(game_named, "chess")
        with pytest.raises(Problem, match="busy"):
            in_pool(os._exit, 1)
        assert len({os.getpid(), first, in_pool(os.getpid)}) == 3
        in_pool(sum, range(30_000_000))
        return HttpResponse()

    request = rf.get("/")
    request.session = SessionStore()
    try:
        view(request)
    finally:
        pool().shutdown()
        pool.cache_clear()
    assert min(Throttle.objects.values_list("count", flat=True)) > 0


def test_a_visitor_has_one_call_running_and_few_waiting_while_others_go_ahead():
    may_end, running = threading.Event(), []

    def call(caller):
        with solver_pool._turn_of(caller):
            running.append(caller)
            may_end.wait(60)

    with ThreadPoolExecutor(MOST_CALLS_EACH) as threads:
        for _ in range(MOST_CALLS_EACH):
            threads.submit(call, "hog")
        while len(solver_pool._calling) < MOST_CALLS_EACH or not running:
            time.sleep(0.001)
        with pytest.raises(Problem, match="busy"):
            call("hog")
        with solver_pool._turn_of("another") as has_waited:
            assert (running, has_waited) == (["hog"], False)
        may_end.set()
    assert (running, solver_pool._calling) == (["hog"] * MOST_CALLS_EACH, [])
