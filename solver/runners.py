"""Where work is done: here, on this machine's cores, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import islice
from typing import Protocol, TypeVar

from solver.limits import Refusal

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


def in_order(futures: Iterator[Future[Result]], ahead: Callable[[], int]) -> Iterator[Result]:
    """The results of futures that are submitted on demand, with so many under way at a time."""
    pending = deque[Future[Result]]()
    try:
        while True:
            pending.extend(islice(futures, max(0, ahead() - len(pending))))
            if not pending:
                return
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


@contextmanager
def on_cores(jobs: int) -> Iterator[Runner]:
    """Processes, as the checker is plain Python. Each is started when there is work for it."""
    if jobs == 1:
        yield here
        return
    # A forked worker would share its parent's database connections.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _follow_parent)

    def run(function: Callable[[Task], Result], tasks: Iterable[Task], /) -> Iterator[Result]:
        futures = (pool.submit(function, task) for task in tasks)
        return in_order(futures, lambda: TASKS_A_CORE * jobs)

    try:
        yield run
    except BrokenExecutor as error:
        raise Refusal("a worker process was killed, perhaps for lack of memory") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """End a worker without a word at Ctrl-C, and when its parent dies, however that happens."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
