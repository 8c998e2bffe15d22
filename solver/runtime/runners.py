"""Where work is done: in this process, or on this machine's cores."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from typing import Protocol, TypeVar

from solver.core.limits import Refusal

Item = TypeVar("Item")
Task = TypeVar("Task")
Result = TypeVar("Result")

TASKS_A_CORE = 3
"""Enough to keep a core busy behind a slow task, and few enough to keep memory flat."""


class Runner(Protocol):
    """Like `map`: lazy and in order. The function must be pure, and all must pickle."""

    def __call__(
        self, function: Callable[[Task], Result], tasks: Iterable[Task], /
    ) -> Iterator[Result]: ...


def here(function: Callable[[Task], Result], tasks: Iterable[Task], /) -> Iterator[Result]:
    return map(function, tasks)


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def read_ahead(items: Iterator[Item], ahead: Callable[[], int]) -> Iterator[Item]:
    """The items in order, each given once so many have been taken: taking one starts a task."""
    taken = deque[Item]()
    while True:
        taken.extend(islice(items, max(0, ahead() - len(taken))))
        if not taken:
            return
        yield taken.popleft()


@contextmanager
def on_cores(jobs: int) -> Iterator[Runner]:
    """A runner on so many of this machine's cores.

    Processes rather than threads, since the checker is plain Python.
    """
    if jobs == 1:
        yield here
        return
    with processes(jobs) as pool:
        yield _in_pool(pool, jobs)


@contextmanager
def on_threads(jobs: int) -> Iterator[Runner]:
    """A runner that starts at once, for short jobs that spend their time in kernels."""
    pool = ThreadPoolExecutor(jobs)
    try:
        yield here if jobs == 1 else _in_pool(pool, jobs)
    finally:
        pool.shutdown(cancel_futures=True)


def _in_pool(pool: Executor, jobs: int) -> Runner:
    def run(function: Callable[[Task], Result], tasks: Iterable[Task], /) -> Iterator[Result]:
        # With the first task done here, kernels compile once and a small job starts no worker.
        rest = iter(tasks)
        yield from map(function, islice(rest, 1))
        futures = (pool.submit(function, task) for task in rest)
        for future in read_ahead(futures, lambda: TASKS_A_CORE * jobs):
            yield future.result()

    return run


@contextmanager
def processes(most: int) -> Iterator[Executor]:
    """A pool whose workers start on demand, and never outlive this process."""
    # A forked worker would share its parent's database connections.
    pool = ProcessPoolExecutor(most, multiprocessing.get_context("spawn"), _set_up_worker)
    try:
        yield pool
    except BrokenExecutor as error:
        raise Refusal("a worker process was killed, perhaps for lack of memory") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _set_up_worker() -> None:
    # At Ctrl-C a worker stops at once, even inside a kernel, and prints no traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    end_with_parent()
    collect_less_often()


def collect_less_often() -> None:
    """Importing and compiling make many objects, which the collector would walk again and again."""
    gc.set_threshold(20_000)


def end_with_parent() -> None:
    """Have this worker process end when its parent does, however that happens."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
