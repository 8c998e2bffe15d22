"""Running the shards of a census, and keeping each on disk so that a stopped run can resume."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from solver.grid import Size
from solver.runners import Runner
from solver.sources import digest_of
from solver.survey import Progress, Survey, Surveyor

PREFIX = "shards-"


def surveyed(
    surveyor: Surveyor, size: Size, runner: Runner, progress: Progress, folder: Path | None = None
) -> Iterator[Survey]:
    """Every shard: first those that the folder has, and then the rest, which it keeps too.

    A folder serves one game, and one run at a time.
    """
    count, missing = surveyor.shard_count(size), []
    kept = folder and _own_folder(folder, surveyor, size)
    for shard in range(count):
        if kept and (survey := _read(kept / f"{shard}.npz")):
            yield survey
            progress((shard + 1 - len(missing)) / count)
        else:
            missing.append(shard)
    results = zip(missing, runner(partial(surveyor.survey_shard, size), missing), strict=True)
    for done, (shard, survey) in enumerate(results, count - len(missing) + 1):
        if kept:
            _write(kept / f"{shard}.npz", survey)
        yield survey
        progress(done / count)


def discard_shards(folder: Path) -> None:
    for kept in folder.glob(f"{PREFIX}*"):
        shutil.rmtree(kept, ignore_errors=True)


def _own_folder(folder: Path, surveyor: Surveyor, size: Size) -> Path:
    """It is named for the code that fills it, since other code might cut other shards."""
    stamp = digest_of(surveyor.survey_shard.__module__).hex()[:16]
    own = folder / f"{PREFIX}{size}-{stamp}"
    for stale in set(folder.glob(f"{PREFIX}{size}-*")) - {own}:
        shutil.rmtree(stale)
    own.mkdir(parents=True, exist_ok=True)
    return own


def _read(path: Path) -> Survey | None:
    """Nothing, if the file is missing, cut short or fails its checksums."""
    try:
        with path.open("rb") as file, np.load(file) as columns:
            return Survey(**columns)
    except (OSError, EOFError, ValueError, TypeError, BadZipFile):
        return None


def _write(path: Path, survey: Survey) -> None:
    unfinished = path.with_suffix(".partial")
    with unfinished.open("wb") as file:
        np.savez(file, **survey.columns)  # type: ignore[arg-type]
    unfinished.replace(path)
