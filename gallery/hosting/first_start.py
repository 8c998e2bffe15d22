"""A first start, in which the site opens with one game's census and the rest arrives behind it.

A background task does the stocking. A file in the data folder says that it has not finished.
"""

from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command

from gallery.hosting.starting import sole_starter
from puzzles import stocking
from puzzles.index.files import CensusFiles
from puzzles.models import Series
from puzzles.publishing import census_series
from puzzles.warmup import game_loaded
from solver.game import Game


def begin() -> None:
    """Leave the stocking to the background if a default series is missing, or else do it now."""
    if stocking.awaited():
        _file().touch()
    else:
        call_command("stock")
        _file().unlink(missing_ok=True)


def is_done() -> bool:
    return not _file().exists()


def can_open() -> bool:
    """Whether there is something to play."""
    return is_done() or any(series.is_census for series in Series.objects.all())


def stock() -> None:
    game_loaded.connect(_make_census)
    with sole_starter():
        # Another server in the same data folder may have done it all meanwhile.
        if not is_done():
            call_command("stock")
            _file().unlink()


def _make_census(game: Game[Any], **signal: object) -> None:
    """Make a game's census as soon as its kernels are there, while the others' still compile."""
    if game.has_census:
        CensusFiles(game, stocking.CENSUS_SIZE).ensure(thorough=True)
        census_series(game, stocking.CENSUS_SIZE)


def _file() -> Path:
    return Path(settings.DATA_DIR) / "first-start"
