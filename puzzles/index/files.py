"""A census on disk: arrays that every worker maps, rebuilt when missing, old or damaged."""

import json
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from django.conf import settings
from numpy.typing import NDArray

from puzzles.index.populations import Index
from puzzles.locking import locked
from puzzles.progress_bar import progress_bar
from solver.census import take_census
from solver.game import Game
from solver.grid import Size
from solver.permutation import Keys
from solver.runners import cores

# Raise this whenever the arrays, a grade or a technique would come out differently.
VERSION = 1
ARRAYS = ("order", "codes", "profile_of", "counts")

Stamp = list[tuple[int, int, int]] | None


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
                and manifest["bytes"] == self._lengths()
                and (not thorough or manifest["crc32"] == self._checksums())
            )
        except (OSError, ValueError, LookupError, TypeError):
            return False

    def stamp(self) -> Stamp:
        """It changes whenever a file is written to, replaced or removed."""
        try:
            stats = [self._path(name).stat() for name in ARRAYS]
        except OSError:
            return None
        return [(stat.st_ino, stat.st_size, stat.st_mtime_ns) for stat in stats]

    def ensure(self, *, thorough: bool = False) -> None:
        if self.is_sound(thorough=thorough):
            return
        with locked(self.folder / "lock"):
            if not self.is_sound(thorough=thorough):
                self._build()

    def open(self) -> tuple[Keys, Index]:
        self.ensure()
        order, *index = (np.asarray(np.load(self._path(name), mmap_mode="r")) for name in ARRAYS)
        return order, Index(*index)

    def _build(self) -> None:
        """The manifest goes first and returns last, so a half-built census is never opened."""
        manifest = self.folder / "manifest.json"
        manifest.unlink(missing_ok=True)
        with progress_bar(f"Every {self.size} {self.game.name}") as progress:
            census = take_census(self.game, self.size, cores(), progress)
        counts = Index(census.codes, census.profile_of).counts
        arrays: list[NDArray[Any]] = [census.order, census.codes, census.profile_of, counts]
        for name, array in zip(ARRAYS, arrays, strict=True):
            # A new file, so that a process which has mapped the old one can go on reading it.
            self._path(name).unlink(missing_ok=True)
            np.save(self._path(name), array)
        contents = {"version": VERSION, "bytes": self._lengths(), "crc32": self._checksums()}
        manifest.write_text(json.dumps(contents))

    def _path(self, name: str) -> Path:
        return self.folder / f"{name}.npy"

    def _lengths(self) -> list[int]:
        return [self._path(name).stat().st_size for name in ARRAYS]

    def _checksums(self) -> list[int]:
        return [zlib.crc32(np.memmap(self._path(name), mode="r").data) for name in ARRAYS]
