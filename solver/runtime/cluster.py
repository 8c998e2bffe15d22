"""Running tasks on a Dask cluster. Dask is an optional extra, so it is imported on first use."""

import hashlib
import logging
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from time import monotonic
from typing import Any

from solver.core.limits import Refusal
from solver.runtime.runners import TASKS_A_CORE, Result, Runner, Task, read_ahead

SECONDS_TO_CONNECT = 10
SECONDS_WITHOUT_WORKERS = 60
SECONDS_BETWEEN_COUNTS = 1


@contextmanager
def on_cluster(address: str) -> Iterator[Runner]:
    try:
        from distributed import Client
    except ImportError as error:
        raise Refusal("a scheduler needs Dask: pip install 'dask[distributed]'") from error
    # The client would log a traceback of each failure that a refusal tells in one line.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Refusal(f"no Dask scheduler can be reached at {address!r} ({error})") from error
    fetcher = ThreadPoolExecutor(1)
    try:
        yield _Cluster(client, address, fetcher).run
    finally:
        client.close()
        fetcher.shutdown(wait=False)


class _Cluster:
    """A runner on a Dask scheduler's workers.

    Dask itself runs a task again when its worker is lost, and tasks are pure.
    """

    def __init__(self, client: Any, address: str, fetcher: Executor) -> None:
        self._client, self._address, self._fetcher = client, address, fetcher
        self._threads, self._next_count = 0, monotonic()

    def run(self, function: Callable[[Task], Result], tasks: Iterable[Task], /) -> Iterator[Result]:
        futures = (self._submit(partial(function, task)) for task in tasks)
        for future in read_ahead(futures, lambda: TASKS_A_CORE * max(1, self._count_threads())):
            yield self._result(future)

    def _submit(self, call: Callable[[], object]) -> Any:
        with self._refusing():
            return self._client.submit(partial(_run_as, _solver_digest(), call), pure=False)

    def _result(self, future: Any) -> Any:
        """Wait for a task and fetch its result, for as long as the cluster has a worker."""
        # A timeout given to Dask would also abandon a transfer, and begin it again.
        fetch = self._fetcher.submit(future.result)
        deadline = monotonic() + SECONDS_WITHOUT_WORKERS
        while monotonic() < deadline:
            if wait([fetch], SECONDS_BETWEEN_COUNTS).done:
                with self._refusing():
                    return fetch.result()
            if self._count_threads():
                deadline = monotonic() + SECONDS_WITHOUT_WORKERS
        raise Refusal(
            f"the scheduler at {self._address} has had no worker for {SECONDS_WITHOUT_WORKERS} "
            f"seconds: start one with `dask worker {self._address}`"
        )

    def _count_threads(self) -> int:
        """How many threads the cluster has. It asks again now and then, as workers come and go."""
        if monotonic() >= self._next_count:
            with self._refusing():
                self._threads = sum(self._client.nthreads().values())
            self._next_count = monotonic() + SECONDS_BETWEEN_COUNTS
        return self._threads

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except Refusal:
            raise
        except KilledWorker as error:
            raise Refusal("the cluster's workers keep dying at one task") from error
        except Exception as error:
            if self._client.status != "running" or isinstance(error, OSError | CancelledError):
                raise Refusal(f"the scheduler at {self._address} was lost") from error
            if isinstance(error, ImportError) or "deserializ" in str(error):
                raise Refusal("install Foothold for the scheduler and every worker") from error
            raise


@cache
def _solver_digest() -> str:
    sources = (path.read_text("utf-8") for path in sorted(Path(__file__).parents[1].rglob("*.py")))
    return hashlib.sha256("".join(sources).encode()).hexdigest()


def _run_as(digest: str, call: Callable[[], Result]) -> Result:
    if digest != _solver_digest():
        raise Refusal("a worker has another version of Foothold, and might make other puzzles")
    return call()
