import os
import signal
import subprocess
import sys
from itertools import count, islice
from operator import call, neg

import pytest

from solver.core.limits import Refusal
from solver.runtime.runners import TASKS_A_CORE, on_cores
from tests.commands import ROOT

PARENT = """
import os, signal
from solver.runtime.runners import processes
with processes(1) as pool:
    pool.submit(os.getpid).result()
    os.kill(os.getpid(), signal.SIGKILL)
"""


def test_results_come_in_order_and_tasks_are_taken_only_a_little_ahead():
    tasks = count()
    with on_cores(2) as runner:
        assert list(islice(runner(neg, tasks), 50)) == list(range(0, -50, -1))
    assert next(tasks) <= 50 + 2 * TASKS_A_CORE


def test_only_the_first_task_is_done_in_this_process():
    with on_cores(2) as runner:
        first, *others = runner(call, [os.getpid] * 4)
    assert first == os.getpid()
    assert first not in others


def test_a_killed_worker_is_a_refusal():
    def kill_a_worker():
        with on_cores(2) as runner:
            for worker in runner(call, [os.getpid] * 999):
                if worker != os.getpid():
                    yield os.kill(worker, signal.SIGKILL)
                    break
            yield from runner(neg, count())

    with pytest.raises(Refusal, match="a worker process was killed"):
        list(kill_a_worker())


def test_workers_end_when_their_parent_is_killed():
    # The pipe closes only when every process that inherited it has gone.
    done = subprocess.run(
        [sys.executable, "-c", PARENT], cwd=ROOT, capture_output=True, timeout=60, check=False
    )
    assert done.returncode == -signal.SIGKILL
