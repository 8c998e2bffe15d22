"""Bringing the public folder up to date, in steps that are safe to kill at any moment."""

import errno
import hashlib
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import monotonic

from django.conf import settings

from gallery.catalogue.dataset.downloads import Download, all_downloads, public_folder
from puzzles.catalogue import Shelf
from puzzles.export.compression import packed
from puzzles.export.lines import Export
from puzzles.locking import locked

LOOK_EVERY = 5
"""Seconds between looks at the catalogue for stale files."""
ROOM_FOR_PLAY = 100 << 20
"""Bytes that a download leaves free, so that it never fills the disk under the database."""

Report = Callable[[Download, float], object]
"""Told often how much of a file is made."""


class Outdated(Exception):
    """The series changed while its file was being made."""


def refresh(report: Report = lambda download, done: None) -> None:
    """Withdraw stale files and make missing ones. One process does so at a time."""
    folder = Path(settings.DOWNLOADS_DIR)
    # Outside the public folder, and under one name, so that kills cannot pile files up.
    partial = folder / "partial"
    with locked(folder / "lock"):
        try:
            while missing := _take_stock():
                with suppress(Outdated):
                    _make(missing[0], partial, report)
        finally:
            partial.unlink(missing_ok=True)


def _take_stock() -> list[Download]:
    """Delete the files that are stale, and list those that are missing."""
    downloads = all_downloads()
    current = {path for each in downloads for path in (each.path, each.checksum_path)}
    for path in set(public_folder().iterdir()) - current:
        if path.name.endswith((".gz", ".gz.sha256")):
            path.unlink(missing_ok=True)
    return [download for download in downloads if download.is_wanted and not download.made]


def _make(download: Download, partial: Path, report: Report) -> None:
    shelf, digest, looked = Shelf(download.series), hashlib.sha256(), monotonic()
    export = Export(shelf, download.dialect)
    texts = export.texts(shelf.select(), lambda done: report(download, done))
    with partial.open("wb") as file:
        for chunk in packed(texts, gzipped=True):
            if shutil.disk_usage(partial).free < ROOM_FOR_PLAY:
                raise OSError(errno.ENOSPC, "there is too little room on the disk")
            file.write(chunk)
            digest.update(chunk)
            if monotonic() - looked >= LOOK_EVERY:
                _check(download)
                looked = monotonic()
        file.flush()
        os.fsync(file.fileno())
    _check(download)
    download.checksum_path.write_text(f"{digest.hexdigest()}  {download.name}\n")
    partial.replace(download.path)


def _check(download: Download) -> None:
    if download not in _take_stock():
        raise Outdated
