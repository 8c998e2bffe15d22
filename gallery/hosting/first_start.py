"""A first start, in which the site opens with one game's census and the rest arrives behind it.

A background task does the stocking. A file in the data folder says that it has not finished.
"""

import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Never

from django.conf import settings
from django.core.management import call_command
from django.db import Error, connection
from tqdm import tqdm

from gallery.hosting.starting import sole_starter
from puzzles import stocking
from puzzles.models import Series
from puzzles.progress_bar import quietly
from puzzles.warmup import warm_up_index


def opening_series() -> Series:
    """The census with which a new site opens."""
    return stocking.default_series()[0]


def begin() -> bool:
    """Begin a first start, or the rest of one, if a default series is missing. Says whether."""
    if stocking.awaited():
        _file().touch()
    else:
        _file().unlink(missing_ok=True)
    return not is_done()


def is_done() -> bool:
    return not _file().exists()


def open_site(kernels: Future[None]) -> None:
    """Make the opening series, once another process has compiled its kernels."""
    warm_up_index()
    kernels.result()
    with quietly():
        stocking.stock_censuses([opening_series()])


def stock() -> None:
    with sole_starter(), quietly():
        # Another server in the same data folder may have done it all meanwhile.
        if not is_done():
            call_command("stock")
            _file().unlink()


def progress() -> str:
    """How far the first start is, in a few words."""
    total, awaited = len(stocking.default_series()), stocking.awaited()
    if is_done():
        return f"First start: all {total} series are ready"
    coming = awaited[0] if awaited else "the collections"
    return f"First start: {total - len(awaited)} of {total} series ready, making {coming}"


@contextmanager
def showing_progress() -> Iterator[threading.Thread]:
    """Keep one line on standard error up to date, until the first start is done."""
    stopping = threading.Event()

    def follow(line: "tqdm[Never]") -> None:
        with line:
            ended = False
            while not (ended or stopping.wait(0.5)):
                ended = is_done()
                with suppress(Error), closing(connection):
                    # A log gets the line again only when it has changed.
                    if (now := progress()) != line.desc or sys.stderr.isatty():
                        line.set_description_str(now)

    follower = threading.Thread(
        target=follow, args=[tqdm(desc=progress(), bar_format="{desc} ({elapsed})")]
    )
    follower.start()
    try:
        yield follower
    finally:
        stopping.set()
        follower.join()


def _file() -> Path:
    return Path(settings.DATA_DIR) / "first-start"
