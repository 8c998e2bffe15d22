import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from tqdm import tqdm

from solver.census.survey import Progress

Item = TypeVar("Item")

STEPS = 1000
FORMAT = "{desc:<28}{percentage:3.0f}%|{bar}| {elapsed}"
COUNTING_FORMAT = "{desc:<28}{percentage:3.0f}%|{bar}| {n:,} of {total:,}, {elapsed}<{remaining}"
OPEN_FORMAT = "{desc:<28}{n:,} so far, {elapsed}"

# Its own lock is a semaphore among processes, which one that is killed leaves behind.
tqdm.set_lock(threading.RLock())

_quiet: list[None] = []


@contextmanager
def quietly() -> Iterator[None]:
    """Hide this process's bars, where the progress of the whole is shown in another way."""
    _quiet.append(None)
    try:
        yield
    finally:
        _quiet.pop()


def _bar(label: str, style: str, **options: Any) -> "tqdm[Any]":
    return tqdm(desc=label, bar_format=style, mininterval=0.5, disable=bool(_quiet), **options)


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """A bar on standard error, moved by telling it the share of the job that is done."""
    with _bar(label, FORMAT, total=STEPS) as bar:
        yield lambda done: bar.update(round(done * STEPS) - bar.n)


def counted(items: Iterable[Item], label: str, total: int | None) -> Iterator[Item]:
    """The items, behind a bar on standard error that counts them."""
    style = COUNTING_FORMAT if total else OPEN_FORMAT
    return iter(_bar(label, style, iterable=items, total=total, miniters=1))


@contextmanager
def counting(label: str, total: int) -> Iterator[Callable[[int], object]]:
    """The same bar, moved by telling it how many more items are done."""
    with _bar(label, COUNTING_FORMAT, total=total, miniters=1) as bar:
        yield bar.update


@contextmanager
def waiting(label: str) -> Iterator[Callable[[], object]]:
    """A clock on standard error, for a job of unknown length. Each call redraws it."""
    with _bar(label, "{desc}: {elapsed}") as clock:
        yield clock.refresh
