"""A first start, in which the site opens with one game's census and the rest arrives behind it.

A child of the supervisor runs `stock`. A file tells the server's other processes how far it is.
"""

import logging
import os
import sys
from collections.abc import Callable
from enum import StrEnum, auto
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from gallery.hosting import starting
from gallery.hosting.jobs import Priority
from puzzles import stocking
from puzzles.atomic_files import replacing
from puzzles.index.files import CensusFiles
from puzzles.publishing import census_series
from puzzles.stocking import awaited
from puzzles.warmup import game_loaded, load_cached_kernels
from solver.game import Game

UNDER_WAY = "FOOTHOLD_FIRST_START"
"""Set for a server's own processes, so that a file left by a killed one misleads no others."""

logger = logging.getLogger(__name__)


class Stage(StrEnum):
    CLOSED = auto()
    OPEN = auto()
    """Something can be played, and more is to come."""
    DONE = auto()


def begin() -> bool:
    """Begins a first start, or the rest of one, if a default series is missing. Says whether.

    A site that lacks only its pictures is being upgraded, which `stock` does in seconds.
    """
    if all(series.is_pictures for series in awaited()):
        _file().unlink(missing_ok=True)
        return False
    os.environ[UNDER_WAY] = "true"
    _set(Stage.CLOSED)
    return True


def stage() -> Stage:
    if UNDER_WAY not in os.environ:
        return Stage.DONE
    try:
        return Stage(_file().read_text())
    except FileNotFoundError:
        return Stage.DONE


def is_done() -> bool:
    return stage() is Stage.DONE


def opener(announce: Callable[[], object]) -> Callable[[], bool]:
    """For the supervisor to ask whether the site may start. It warms up before its first yes."""

    @cache
    def prepare() -> bool:
        if UNDER_WAY in os.environ:
            load_cached_kernels({plan.kind: plan.shape for plan in reversed(stocking.PLANS)})
        starting.warm_up()
        # Forked workers must not share it.
        connection.close()
        announce()
        return True

    return lambda: stage() is not Stage.CLOSED and prepare()


def run_stock() -> None:
    """All that the child does. If it fails or is killed, the supervisor starts it again."""
    game_loaded.connect(_open_with)
    try:
        with starting.sole_starter():
            # Another server in the same data folder may have done it all meanwhile.
            if not is_done():
                call_command("stock")
                _file().unlink()
    except CommandError as error:
        logger.error("%s", error)
        sys.exit(1)


def _open_with(game: Game[Any], **signal: object) -> None:
    """Make a game's census as soon as its kernels are there, while the others' still compile."""
    if game.has_census:
        CensusFiles(game, stocking.CENSUS_SIZE).ensure(thorough=True)
        census_series(game, stocking.CENSUS_SIZE)
        if stage() is Stage.CLOSED:
            _set(Stage.OPEN)
            Priority.LOW.adopt()


def _set(new: Stage) -> None:
    with replacing(_file()) as file:
        file.write(new.encode())


def _file() -> Path:
    return Path(settings.DATA_DIR) / "first-start"
