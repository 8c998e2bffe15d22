import logging
from concurrent.futures import Future

import pytest
from django.core.management import CommandError

from gallery.catalogue.walls import views
from gallery.hosting import first_start, tasks
from puzzles import stocking, warmup
from puzzles.models import Series
from puzzles.stocking import Plan, stocked
from solver.core.grid import Size
from solver.core.limits import Refusal
from solver.generation.recipe import Shape
from solver.runtime.kernels import kernel
from tests.playing import HTMX

BEGINNER = Plan("minesweeper", Shape(Size(9, 9), 10), "Beginner")


@pytest.fixture(autouse=True)
def small_catalogue(db, settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(stocking, "CENSUS_SIZE", Size(4, 4))
    monkeypatch.setattr(stocking, "PLANS", (BEGINNER,))


@pytest.fixture
def stages(transactional_db, monkeypatch):
    """The series that are there at each plan of a small `stock`."""
    seen = []

    def stock_series(default, runner):
        if not default.is_pictures:
            seen.append({series.slug for series in Series.objects.all()})
        Series.objects.create(kind=default.kind, shape=default.shape, stocked=True)

    monkeypatch.setattr(stocking, "stock_series", stock_series)
    monkeypatch.setattr(warmup, "warm_up_game", lambda slug, shape: None)
    monkeypatch.setattr(stocked, "receivers", [])
    return seen


def compiled():
    future = Future()
    future.set_result(None)
    return future


def test_the_site_opens_with_one_census_and_the_rest_follows(stages):
    assert first_start.begin()
    first_start.open_site(compiled())
    assert [series.slug for series in Series.objects.all()] == ["minesweeper/4x4"]
    tasks.finish_first_start.call_local()
    assert stages == [{"minesweeper/4x4", "nonogram/4x4"}]
    assert first_start.is_done()
    assert not first_start.begin()


def test_a_first_start_prints_one_line(stages, settings, tmp_path, capsys):
    settings.INDEX_DIR = tmp_path
    first_start.begin()
    with first_start.showing_progress() as follower:
        first_start.open_site(compiled())
        tasks.finish_first_start.call_local()
        follower.join()
    line, rest = capsys.readouterr().err.split("\n")
    states = [state.partition(" (")[0] for state in line.split("\r") if state]
    assert (states[0], states[-1], rest) == (
        "First start: 0 of 5 series ready, making 4×4 Minesweeper",
        "First start: all 5 series are ready",
        "",
    )
    assert all(state.startswith("First start: ") for state in states)


def test_a_probe_during_a_first_start_is_not_logged(client, mines, monkeypatch):
    [handler] = [each for each in logging.getLogger().handlers if each.name == "stderr"]
    monkeypatch.setattr(handler, "emit", (logged := []).append)
    first_start.begin()
    assert client.get("/healthz").status_code == 503
    assert logged == []


def test_after_a_failure_the_next_round_goes_on(stages, monkeypatch):
    def fail(plan, runner):
        raise Refusal("the disk is full")

    first_start.begin()
    with monkeypatch.context() as patch:
        patch.setattr(stocking, "stock_series", fail)
        with pytest.raises(CommandError, match="the disk is full"):
            tasks.finish_first_start.call_local()
    assert not first_start.is_done()
    tasks.finish_first_start.call_local()
    assert (len(stages), first_start.is_done()) == (1, True)


def test_pages_show_the_progress_until_all_has_arrived(client, mines, tmp_path):
    first_start.begin()
    progress = "1 of its 5 series can be played so far. Next: 4×4 Nonogram."
    assert progress in client.get(f"/{mines.slug}/1/").text
    assert progress in client.get("/arrivals/", headers=HTMX).text
    health = client.get("/healthz")
    assert (health.status_code, health.json()["catalogue"]) == (503, "arriving")

    (tmp_path / "first-start").unlink()
    last = client.get("/arrivals/", headers=HTMX)
    assert (last.status_code, "Every puzzle has arrived" in last.text) == (286, True)
    assert "being stocked" not in client.get("/").text
    assert client.get("/healthz").status_code == 200
    assert client.get("/minesweeper/9x9-10/").status_code == 404


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("/minesweeper/9x9-10/3/", "Beginner Minesweeper is not here yet"),
        ("/api/nonogram/pictures/", "Nonogram pictures is not here yet"),
        ("/dataset/nonogram/4x4.jsonl.gz", "Nonogram is not here yet"),
        ("/collections/first-steps/", "is not here yet"),
        ("/draw/", "is not here yet"),
    ],
)
def test_a_page_that_is_too_early_says_so(client, mines, path, words):
    first_start.begin()
    response = client.get(path)
    assert (response.status_code, response["Retry-After"]) == (503, "10")
    assert words in response.text


@pytest.mark.parametrize("path", ["/minesweeper/8x8-10/", "/minesweeper/4x4/9999/", "/nowhere/"])
def test_what_will_never_arrive_is_not_found(client, mines, path):
    first_start.begin()
    assert client.get(path).status_code == 404


def test_a_request_compiles_nothing(client, mines, monkeypatch, tmp_path):
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))
    monkeypatch.setattr("solver.runtime.dispatchers.digest_of", lambda module: b"of this test")

    @kernel()
    def never_compiled():
        return 1

    monkeypatch.setattr(views, "play_context", lambda *arguments: never_compiled())
    first_start.begin()
    response = client.get(f"/{mines.slug}/1/")
    assert (response.status_code, "is not here yet" in response.text) == (503, True)
    assert never_compiled.dispatcher.signatures == []
