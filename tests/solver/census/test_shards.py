"""Small grids, taken in shards as the 6x6 is."""

from itertools import islice

import pytest

from solver.census import shards
from solver.census.taking import take_census
from solver.core.grid import Size
from solver.games import GAMES
from solver.runtime.runners import here, on_cores

SIZE = Size(5, 4)
SHARDS = {"minesweeper": 4, "nonogram": 8}


@pytest.fixture(params=SHARDS)
def game(request):
    return GAMES[request.param]


def shards_run(game, folder):
    """Those that a whole census had to run. It is checked against its pinned digests."""
    ran = []

    def noting(function, tasks):
        ran.extend(tasks)
        return here(function, ran)

    told = []
    take_census(game, SIZE, progress=told.append, runner=noting, folder=folder)
    assert (told, told[-1]) == (sorted(told), 1)
    return ran


def test_a_stopped_census_runs_only_the_shards_that_it_lacks(game, tmp_path):
    def stopping(function, tasks):
        yield from islice(here(function, tasks), 3)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        take_census(game, SIZE, runner=stopping, folder=tmp_path)
    assert shards_run(game, tmp_path) == list(range(3, SHARDS[game.slug]))
    assert shards_run(game, tmp_path) == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-30],
        lambda data: data[:300] + bytes([data[300] ^ 1]) + data[301:],
    ],
    ids=["empty", "short", "changed"],
)
def test_a_damaged_shard_is_run_again(tmp_path, damage):
    game = GAMES["minesweeper"]
    shards_run(game, tmp_path)
    (path,) = tmp_path.glob("*/1.npz")
    path.write_bytes(damage(path.read_bytes()))
    assert shards_run(game, tmp_path) == [1]


def test_shards_of_other_code_are_thrown_away(tmp_path, monkeypatch, caplog):
    game = GAMES["minesweeper"]
    everything = shards_run(game, tmp_path)
    monkeypatch.setattr(shards, "digest_of", lambda module: b"another")
    assert shards_run(game, tmp_path) == everything
    assert len(list(tmp_path.iterdir())) == 1
    assert "made by other code" in caplog.text


@pytest.mark.slow
def test_shards_run_in_other_processes():
    with on_cores(2) as runner:
        assert len(take_census(GAMES["minesweeper"], SIZE, runner=runner).order) == 26_540
