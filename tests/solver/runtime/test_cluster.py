"""A real scheduler and real worker processes, on loopback."""

import os
import signal
import socket
import sys
import time
from itertools import islice
from operator import neg

import pytest

from solver.core.limits import Refusal
from solver.core.profile import Grade
from solver.games import GAMES
from solver.generation.recipe import Recipe, Shape
from solver.generation.streams import drawn
from solver.runtime import cluster
from solver.runtime.cluster import on_cluster
from tests.commands import run
from tests.games import WITH_CENSUS

distributed = pytest.importorskip("distributed")

ORDER = "generate minesweeper 16x16 --mines 40 --grade evil --count 150 --seed 3 --output -"


def local_cluster(workers):
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        silence_logs=50,
    )


@pytest.fixture(scope="module")
def workers():
    with local_cluster(2) as started:
        yield started


def test_a_cluster_writes_what_one_core_writes(workers):
    alone = run(ORDER, "--jobs=1")
    assert len(alone.records) == 150
    assert run(ORDER, "--check", "--scheduler", workers.scheduler_address).out == alone.out


@pytest.mark.parametrize("game", WITH_CENSUS)
def test_a_cluster_counts_what_one_core_counts(workers, game):
    alone = run(f"census {game} 5x4 --json --jobs 1")
    assert alone.records[0]["puzzles"] > 26_000
    assert run(f"census {game} 5x4 --json --scheduler", workers.scheduler_address).out == alone.out


class SlowToSend:
    """It arrives as "sent", and notes in a file each time that it sets out."""

    def __init__(self, log):
        self.log = log

    def __reduce__(self):
        with self.log.open("a") as file:
            file.write("x")
        assert self.log.stat().st_size < 5, "it is being fetched for ever"
        time.sleep(0.5)
        return str, ("sent",)


def test_a_result_that_is_slow_to_arrive_is_fetched_once(workers, monkeypatch, tmp_path):
    monkeypatch.setattr(cluster, "SECONDS_BETWEEN_COUNTS", 0.05)
    with on_cluster(workers.scheduler_address) as runner:
        assert list(runner(SlowToSend, [tmp_path / "log"])) == ["sent"]
    assert (tmp_path / "log").read_text() == "x"


def test_a_worker_with_other_code_is_refused(workers, monkeypatch):
    monkeypatch.setattr(cluster, "_solver_digest", lambda: "another")
    result = run(ORDER, "--scheduler", workers.scheduler_address)
    assert (result.status, result.out) == (1, "")
    assert "another version of Foothold" in result.last_message


def test_a_killed_worker_changes_nothing(workers):
    order = GAMES["minesweeper"], Recipe(Shape.parse("16x16-40"), Grade.EVIL), 3
    expected = list(islice(drawn(*order), 600))
    with on_cluster(workers.scheduler_address) as runner:
        stream = drawn(*order, runner=runner)
        found = list(islice(stream, 100))
        os.kill(workers.workers[0].pid, signal.SIGKILL)
        found += islice(stream, 500)
    assert found == expected


def test_a_scheduler_without_workers_is_not_waited_for_forever(monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_WITHOUT_WORKERS", 1)
    with local_cluster(0) as empty:
        assert "has had no worker" in run(ORDER, "--scheduler", empty.scheduler_address).err


def test_a_scheduler_that_goes_away_is_a_refusal(monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_TO_CONNECT", 2)
    with local_cluster(0) as empty, on_cluster(empty.scheduler_address) as runner:
        empty.close()
        with pytest.raises(Refusal, match="was lost"):
            next(runner(neg, [1]))


def test_a_scheduler_that_cannot_be_reached_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = "tcp://{}:{}".format(*deaf.getsockname())
        result = run(ORDER, "--scheduler", address)
    assert (result.status, result.err.count("\n")) == (1, 1)
    assert f"no Dask scheduler can be reached at '{address}'" in result.err


def test_without_dask_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "needs Dask: pip install" in run(ORDER, "--scheduler", "unused").err
