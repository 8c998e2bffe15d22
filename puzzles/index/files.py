"""A census on disk: arrays that every worker maps, rebuilt when missing, old or damaged."""

import json
import os
import zlib
from collections.abc import Iterable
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
from solver.census import pinned_group_digests, take_census
from solver.game import Game
from solver.grid import Size
from solver.groups import Groups
from solver.permutation import Keys
from solver.runners import cores

# Raise this whenever the arrays would be laid out differently.
VERSION = 2
ARRAYS = ("order", "profile_of", *Groups._fields, *SparseCounts._fields)
RETIRED = ("counts",)
"""Arrays of earlier versions."""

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
        return Path(settings.INDEX_DIR) / f"{self.game.slug}-{self.size}"

    def is_sound(self, *, thorough: bool = False) -> bool:
        """Whether every file is there at its full length; if thorough, with its right bytes."""
        try:
            manifest = json.loads((self.folder / "manifest.json").read_bytes())
            return bool(
                manifest["version"] == VERSION
                and manifest["groups"] == self._pinned_digest
                and manifest["bytes"] == self._lengths()
                and (not thorough or manifest["crc32"] == self._checksums())
            )
        except (OSError, ValueError, LookupError, TypeError):
            return False

    def paths(self) -> list[Path]:
        return [self._path(name) for name in ARRAYS]

    def stamp(self) -> Stamp:
        """A value that changes whenever a file is written to, replaced or removed."""
        try:
            stats = [path.stat() for path in self.paths()]
        except OSError:
            return None
        return stamp_of(stats)

    def ensure(self, *, thorough: bool = False) -> None:
        if self.is_sound(thorough=thorough):
            return
        with locked(self.folder / "lock"):
            if not self.is_sound(thorough=thorough):
                self._build()

    def open(self) -> tuple[Keys, Index]:
        if getattr(settings, "BUILD_INDEX_ON_DEMAND", True):
            self.ensure()
        elif not self.is_sound():
            raise IndexMissing(f"{self.size} {self.game.name}")
        order, group_of, codes, difficulties, patterns, *counts = (
            np.asarray(np.load(path, mmap_mode="r")) for path in self.paths()
        )
        return order, Index(codes, group_of, SparseCounts(*counts), difficulties, patterns)

    def _build(self) -> None:
        """Take the census and write its files.

        The manifest goes first and returns last, so a half-built census is never opened.
        """
        manifest = self.folder / "manifest.json"
        manifest.unlink(missing_ok=True)
        with progress_bar(f"Every {self.size} {self.game.name}") as progress:
            census = take_census(self.game, self.size, cores(), progress)
        counts = Index(census.groups.codes, census.group_of).counts
        arrays: list[NDArray[Any]] = [census.order, census.group_of, *census.groups, *counts]
        # New files, so that a process which has mapped the old ones can go on reading them.
        for name in ARRAYS + RETIRED:
            self._path(name).unlink(missing_ok=True)
        for path, array in zip(self.paths(), arrays, strict=True):
            np.save(path, array)
        contents = {
            "version": VERSION,
            "groups": self._pinned_digest,
            "bytes": self._lengths(),
            "crc32": self._checksums(),
        }
        manifest.write_text(json.dumps(contents))

    @property
    def _pinned_digest(self) -> str | None:
        """It changes with any grade, technique, difficulty or pattern."""
        return pinned_group_digests().get(f"{self.game.slug}/{self.size}")

    def _path(self, name: str) -> Path:
        return self.folder / f"{name}.npy"

    def _lengths(self) -> list[int]:
        return [path.stat().st_size for path in self.paths()]

    def _checksums(self) -> list[int]:
        return [zlib.crc32(np.memmap(path, mode="r").data) for path in self.paths()]
