"""Running the shards of a census, and keeping each on disk so that a stopped run can resume."""

import logging
import shutil
import zlib
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import numpy as np

from solver.census.survey import Progress, Survey, Surveyor
from solver.core.grid import Size
from solver.runtime.runners import Runner
from solver.runtime.sources import digest_of

PREFIX = "shards-"

logger = logging.getLogger(__name__)


def surveyed(
    surveyor: Surveyor, size: Size, runner: Runner, progress: Progress, folder: Path | None = None
) -> Iterator[Survey]:
    """Every shard: first those that the folder has, and then the rest, which it keeps too.

    A folder serves one game, and one run at a time.
    """
    count, missing = surveyor.shard_count(size), list[int]()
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
        logger.warning("The shards in %s were made by other code, and are discarded.", stale)
        shutil.rmtree(stale)
    own.mkdir(parents=True, exist_ok=True)
    return own


def _read(path: Path) -> Survey | None:
    """Nothing, if the file is missing, cut short or fails its checksums."""
    try:
        with ZipFile(path) as archive:
            members = {Path(name).stem: archive.read(name) for name in archive.namelist()}
        return Survey(**{name: np.load(BytesIO(data)) for name, data in members.items()})
    except (OSError, EOFError, ValueError, TypeError, BadZipFile, zlib.error):
        return None


def _write(path: Path, survey: Survey) -> None:
    unfinished = path.with_suffix(".partial")
    # As `np.savez_compressed`, at a level that is several times quicker.
    with ZipFile(unfinished, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, column in survey.columns.items():
            with archive.open(f"{name}.npy", "w") as member:
                np.save(member, column)
    unfinished.replace(path)
