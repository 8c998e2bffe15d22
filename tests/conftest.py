import gc
import pickle
import socket
import threading
from concurrent.futures import Future
from random import Random
from types import SimpleNamespace

import pytest
import uvicorn
from django.core.cache import cache
from hypothesis import settings

from gallery.hosting.admission import Admission
from gallery.site.metering import Meter
from puzzles.publishing import census_series
from solver.core.grid import Size
from solver.games import GAMES
from tests.playing import PASSWORD

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# With so many modules loaded, collecting garbage as often as usual is a large part of a run.
gc.set_threshold(50_000)


def is_committing(test):
    marker = test.get_closest_marker("django_db")
    uses_fixture = {"transactional_db", "live_server"} & set(test.fixturenames)
    return bool(uses_fixture or (marker and marker.kwargs.get("transaction")))


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    for test in filter(is_committing, items):
        test.add_marker("every_database")
    # A browser on a busy machine now and then misses a moment. The summary names each second try.
    for test in items:
        if test.path.parent.name == "browser":
            test.add_marker(pytest.mark.flaky(reruns=1))
    yield
    if hasattr(config, "workerinput"):
        # Files with slow tests go first, so that no worker is left alone with one at the end.
        slow = {test.path for test in items if test.get_closest_marker("slow")}
        items.sort(key=lambda test: test.path not in slow)


@pytest.fixture(autouse=True)
def empty_cache_afterwards(request):
    """Django's flush leaves the cache's table, and the rate limits in it, to the next test."""
    if commits := is_committing(request.node):
        request.getfixturevalue("transactional_db")
    yield
    if commits:
        cache.clear()


@pytest.fixture
def mines(db):
    """The census of 3,324 4x4 Minesweepers."""
    return census_series(GAMES["minesweeper"], Size(4, 4))


@pytest.fixture
def nonograms(db):
    """The census of 52,362 4x4 nonograms."""
    return census_series(GAMES["nonogram"], Size(4, 4))


@pytest.fixture(params=["mines", "nonograms"])
def series(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def every_minesweeper(db):
    return census_series(GAMES["minesweeper"], Size(5, 5))


@pytest.fixture
def every_nonogram(db):
    return census_series(GAMES["nonogram"], Size(5, 5))


@pytest.fixture
def streaming_server(transactional_db, monkeypatch):
    """The address of gallery.asgi over the test database. Unlike `live_server`, it streams."""
    # Importing the application sets this, which must not reach later tests' processes.
    monkeypatch.setenv("FOOTHOLD_WEB_WORKER", "true")
    from gallery.asgi import application, threads
    from gallery.community.crowd.streaming import followers

    # Its queues belong to one event loop, and each server has its own.
    monkeypatch.setattr(application, "default", Admission(threads))
    options = {"lifespan": "off", "log_config": None, "timeout_graceful_shutdown": 1}
    server = uvicorn.Server(uvicorn.Config(application, ws="none", **options))
    with socket.create_server(("127.0.0.1", 0)) as listening:
        thread = threading.Thread(target=server.run, args=[[listening]])
        thread.start()
        yield f"http://localhost:{listening.getsockname()[1]}"
        server.should_exit = True
        thread.join()
    assert not followers


@pytest.fixture
def ada(django_user_model):
    ada = django_user_model.objects.create_user("ada", "ada@example.com", PASSWORD)
    ada.emailaddress_set.create(email=ada.email, verified=True, primary=True)
    return ada


@pytest.fixture
def seeded_deals(monkeypatch):
    """Free play deals the same boards in every run."""
    rng = Random(0)
    monkeypatch.setattr("gallery.play.referee.SystemRandom", lambda: rng)


@pytest.fixture(autouse=True)
def pool_in_this_process(settings, monkeypatch):
    """What goes to the solver pool, and comes back, is pickled as it would be in a server."""

    def submit(function, *arguments):
        future = Future()
        outcome = function(*pickle.loads(pickle.dumps(arguments)))
        future.set_result(pickle.loads(pickle.dumps(outcome)))
        return future

    settings.SOLVER_PROCESSES = 1
    monkeypatch.setattr("gallery.site.solver_pool.pool", lambda: SimpleNamespace(submit=submit))


@pytest.fixture(autouse=True)
def uncharged(settings, monkeypatch):
    """Unless a test sets a limit, a slow moment must not add the meter's rows and queries to it."""
    unlimited, charge = dict(settings.WORK_SECONDS), Meter.charge
    monkeypatch.setattr(
        Meter, "charge", lambda meter: unlimited == settings.WORK_SECONDS or charge(meter)
    )
