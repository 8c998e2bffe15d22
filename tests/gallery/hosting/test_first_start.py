import gc
import os

import pytest

from gallery.catalogue.walls import views
from gallery.hosting import first_start
from gallery.hosting.first_start import UNDER_WAY, Stage
from gallery.hosting.jobs import Priority
from gallery.hosting.supervisor import Child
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
    # So that it is removed again after a test has begun a first start.
    monkeypatch.setenv(UNDER_WAY, "true")
    monkeypatch.setattr(stocking, "CENSUS_SIZE", Size(4, 4))
    monkeypatch.setattr(stocking, "PLANS", (BEGINNER,))


@pytest.fixture
def stages(transactional_db, monkeypatch):
    """The stage and the series at each plan of a small `stock`, which loads no kernels."""
    seen = []

    def stock_series(default, runner):
        if not default.is_pictures:
            seen.append((first_start.stage(), {series.slug for series in Series.objects.all()}))
            Series.objects.create(kind=default.kind, shape=default.shape, stocked=True)

    monkeypatch.setattr(stocking, "stock_series", stock_series)
    monkeypatch.setattr(warmup, "warm_up_game", lambda slug, shape: None)
    monkeypatch.setattr(Priority, "adopt", lambda self: None)
    monkeypatch.setattr(gc, "freeze", lambda: None)
    monkeypatch.setattr(stocked, "receivers", [])
    monkeypatch.setattr(warmup.game_loaded, "receivers", [])
    return seen


def test_the_site_opens_before_the_full_size_series_and_a_later_start_is_no_first(stages):
    announced = []
    is_open = first_start.opener(lambda: announced.append(True))
    assert first_start.begin()
    assert not is_open()
    first_start.run_stock()
    assert stages == [(Stage.OPEN, {"minesweeper/4x4", "nonogram/4x4"})]
    assert (first_start.is_done(), is_open(), is_open(), announced) == (True, True, True, [True])
    assert not first_start.begin()


def test_a_failure_is_told_in_a_line_and_the_next_start_goes_on(stages, monkeypatch, caplog):
    def fail(plan, runner):
        raise Refusal("the disk is full")

    first_start.begin()
    with monkeypatch.context() as patch:
        patch.setattr(stocking, "stock_series", fail)
        with pytest.raises(SystemExit):
            first_start.run_stock()
    assert (caplog.messages, first_start.stage()) == (["the disk is full"], Stage.OPEN)
    assert (first_start.begin(), first_start.stage()) == (True, Stage.CLOSED)
    first_start.run_stock()
    assert (len(stages), first_start.is_done()) == (1, True)


def test_the_file_of_a_killed_server_misleads_no_other(client):
    first_start.begin()
    del os.environ[UNDER_WAY]
    assert client.get("/healthz").status_code == 200
    assert "site is new" not in client.get("/").text


def test_pages_show_the_progress_until_all_has_arrived(client, mines, tmp_path):
    first_start.begin()
    progress = "1 of its 4 series can be played so far. Next: 4×4 Nonogram."
    assert progress in client.get(f"/{mines.slug}/1/").text
    assert progress in client.get("/arrivals/", headers=HTMX).text
    health = client.get("/healthz")
    assert (health.status_code, health.json()["catalogue"]) == (503, "arriving")

    (tmp_path / "first-start").unlink()
    last = client.get("/arrivals/", headers=HTMX)
    assert (last.status_code, "Every puzzle has arrived" in last.text) == (286, True)
    assert "site is new" not in client.get("/").text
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
    monkeypatch.setattr("solver.runtime.kernels.digest_of", lambda module: b"of this test")

    @kernel
    def never_compiled():
        return 1

    monkeypatch.setattr(views, "play_context", lambda *arguments: never_compiled())
    first_start.begin()
    response = client.get(f"/{mines.slug}/1/")
    assert (response.status_code, "is not here yet" in response.text) == (503, True)
    assert never_compiled.signatures == []


def test_a_child_starts_only_while_it_is_due(caplog):
    is_due = False
    child = Child("Stocking", os.getpid, is_due=lambda: is_due)
    child.revive()
    assert child.process is None
    is_due = True
    child.revive()
    child.process.join()
    is_due = False
    child.revive()
    assert (child.process, caplog.messages) == (None, [])
