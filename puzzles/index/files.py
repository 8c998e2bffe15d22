"""A census on disk: arrays that every worker maps, rebuilt when missing, old or damaged."""

import json
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from django.conf import settings
from numpy.typing import NDArray

from puzzles.index.counts import SparseCounts
from puzzles.index.populations import Index
from puzzles.locking import locked
from puzzles.progress_bar import progress_bar
from solver.census.groups import Groups
from solver.census.key_order import KeyOrder
from solver.census.shards import discard_shards
from solver.census.taking import Census, is_large, pinned_digests, take_census
from solver.core.grid import Size
from solver.game import Game
from solver.runtime.runners import Runner, cores

# Raise this whenever the arrays would be laid out differently.
VERSION = 2
ARRAYS = ("order", "profile_of", *Groups._fields, *SparseCounts._fields)
LARGE_ARRAYS = ("buckets",)
"""Those that only a large census has."""
RETIRED = ("counts", "checkpoints")
"""Arrays of earlier versions."""
CHECKED_AT_ONCE = 1 << 20

Stamp = list[tuple[int, int, int]] | None


def stamp_of(stats: Iterable[os.stat_result]) -> Stamp:
    return [(stat.st_ino, stat.st_size, stat.st_mtime_ns) for stat in stats]


class IndexMissing(Exception):
    """A census's files are missing or damaged, and another process is to rebuild them."""


@dataclass(frozen=True)
class CensusFiles:
    game: Game[Any]
    size: Size

    @property
    def folder(self) -> Path:
        return Path(settings.INDEX_DIR, f"{self.game.slug}-{self.size}")

    def is_sound(self, *, thorough: bool = False) -> bool:
        """Whether every file is there at its full length; if thorough, with its right bytes."""
        try:
            manifest = json.loads((self.folder / "manifest.json").read_bytes())
            used = slice(len(self._names))  # The manifest may list retired arrays after these.
            return bool(
                manifest["version"] == VERSION
                and manifest["groups"] == self._pinned_digest
                and manifest["bytes"][used] == self._lengths()
                and (not thorough or manifest["crc32"][used] == self._checksums())
            )
        except (OSError, ValueError, LookupError, TypeError):
            return False

    def paths(self) -> list[Path]:
        folder = self.folder
        return [folder / f"{name}.npy" for name in self._names]

    def stamp(self) -> Stamp:
        """A value that changes whenever a file is written to, replaced or removed."""
        try:
            stats = [*map(os.stat, self.paths())]
        except OSError:
            return None
        return stamp_of(stats)

    def ensure(
        self, *, thorough: bool = False, jobs: int | None = None, runner: Runner | None = None
    ) -> None:
        if self.is_sound(thorough=thorough):
            return
        with locked(self.folder / "lock"):
            if not self.is_sound(thorough=thorough):
                self._build(jobs or cores(), runner)

    def compute(self, jobs: int, runner: Runner | None = None) -> Census:
        """Take the census without writing its arrays. A large one leaves its shards here."""
        with locked(self.folder / "lock") if self._is_large else nullcontext():
            return self._take(jobs, runner)

    def open(self) -> tuple[KeyOrder, Index]:
        if getattr(settings, "BUILD_INDEX_ON_DEMAND", True):
            self.ensure()
        elif not self.is_sound():
            raise IndexMissing(f"{self.size} {self.game.name}")
        mapped = {path.stem: np.asarray(np.load(path, mmap_mode="r")) for path in self.paths()}
        order, group_of, codes, difficulties, patterns, *counts = map(mapped.__getitem__, ARRAYS)
        index = Index(Groups(codes, difficulties, patterns), group_of, SparseCounts(*counts))
        return KeyOrder(order, mapped.get("buckets")), index

    def _take(self, jobs: int, runner: Runner | None) -> Census:
        folder = self.folder if self._is_large else None
        with progress_bar(f"Every {self.size} {self.game.name}") as progress:
            return take_census(self.game, self.size, jobs, progress, runner=runner, folder=folder)

    def _build(self, jobs: int, runner: Runner | None) -> None:
        """Take the census and write its files.

        The manifest goes first and returns last, so a half-built census is never opened.
        """
        manifest = self.folder / "manifest.json"
        manifest.unlink(missing_ok=True)
        arrays = _arrays_of(self._take(jobs, runner))
        # New files, so that a process which has mapped the old ones can go on reading them.
        for name in self._names + RETIRED:
            (self.folder / f"{name}.npy").unlink(missing_ok=True)
        for path in self.paths():
            np.save(path, next(arrays))
        contents = {
            "version": VERSION,
            "groups": self._pinned_digest,
            "bytes": self._lengths(),
            "crc32": self._checksums(),
        }
        manifest.write_text(json.dumps(contents))
        discard_shards(self.folder)

    @property
    def _is_large(self) -> bool:
        return is_large(self.game, self.size)

    @property
    def _names(self) -> tuple[str, ...]:
        return ARRAYS + LARGE_ARRAYS if self._is_large else ARRAYS

    @property
    def _pinned_digest(self) -> str | None:
        """It changes with any grade, technique, difficulty or pattern."""
        return pinned_digests("groups").get(f"{self.game.slug}/{self.size}")

    def _lengths(self) -> list[int]:
        return [path.stat().st_size for path in self.paths()]

    def _checksums(self) -> list[int]:
        return list(map(_checksum_of, self.paths()))


def _arrays_of(census: Census) -> Iterator[NDArray[Any]]:
    """A census's arrays in the order of their names. Each is freed early, to save memory."""
    group_of, groups, buckets = census.group_of, census.groups, census.buckets
    yield census.order
    del census
    yield from (group_of, *groups)
    yield from Index(groups, group_of).counts
    if buckets is not None:
        yield buckets


def _checksum_of(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while part := file.read(CHECKED_AT_ONCE):
            checksum = zlib.crc32(part, checksum)
    return checksum
