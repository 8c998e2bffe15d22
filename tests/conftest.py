from random import Random

import pytest
from hypothesis import settings

from puzzles.publishing import census_series
from solver.games import GAMES
from solver.grid import Size
from tests.playing import PASSWORD

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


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
def ada(django_user_model):
    return django_user_model.objects.create_user("ada", "ada@example.com", PASSWORD)


@pytest.fixture
def seeded_deals(monkeypatch):
    """Free play deals the same boards in every run."""
    rng = Random(0)
    monkeypatch.setattr("gallery.play.referee.SystemRandom", lambda: rng)
