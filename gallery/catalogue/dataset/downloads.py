"""Whole series as files, which a background task makes.

A file's name holds its *edition*, a digest of all that its contents depend on. So a file is either
current or not offered at all, and nothing need be told when a curator changes a series.
"""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.urls import reverse
from django.utils.functional import cached_property

from puzzles.export.dialects import DIALECTS, Dialect
from puzzles.formats import Credit
from puzzles.index import files
from puzzles.models import Curation, Series

ROUTE = "/dataset/files"
# Raise this whenever an export would come out differently.
VERSION = 3
SPREADSHEET_ROWS = 1 << 20
MOST_PUZZLES = 50_000_000
"""A longer series has no file, which would fill a small disk."""


def public_folder() -> Path:
    folder = Path(settings.DOWNLOADS_DIR) / "public"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


class Made(NamedTuple):
    size: int
    sha256: str


@dataclass(frozen=True)
class Download:
    series: Series
    dialect: Dialect
    edition: str

    def get_absolute_url(self) -> str:
        """An address that outlasts editions."""
        return reverse("download", args=[self.series.slug, self.dialect.slug])

    @property
    def name(self) -> str:
        return f"{self.series.kind}-{self.series.shape}-{self.edition}.{self.dialect.slug}.gz"

    @property
    def short_name(self) -> str:
        """The name under which curl or wget saves the lasting address."""
        return self.get_absolute_url().rpartition("/")[2]

    @property
    def file_url(self) -> str:
        return f"{ROUTE}/{self.name}"

    @property
    def path(self) -> Path:
        return public_folder() / self.name

    @property
    def checksum_path(self) -> Path:
        return public_folder() / f"{self.name}.sha256"

    @property
    def is_wanted(self) -> bool:
        """Whether the file should be made.

        A huge file takes minutes and over a gigabyte, so it waits until someone has asked.
        """
        return self.series.count < SPREADSHEET_ROWS or self._request_path.exists()

    def ask_for(self) -> None:
        if not self.is_wanted:
            self._request_path.touch()

    @property
    def _request_path(self) -> Path:
        return public_folder().parent / f"{self.series.kind}-{self.series.shape}.wanted"

    @cached_property
    def made(self) -> Made | None:
        """The finished file, or None while it is being prepared."""
        try:
            return Made(self.path.stat().st_size, self.checksum_path.read_text().split()[0])
        except (OSError, IndexError):
            return None


def downloads_of(series: Series) -> list[Download]:
    """A series's downloads: JSON Lines, and CSV where a spreadsheet has rows enough."""
    if series.count > MOST_PUZZLES:
        return []
    edition = _edition(series)
    slugs = ["jsonl", "csv"] if series.count < SPREADSHEET_ROWS else ["jsonl"]
    return [Download(series, DIALECTS[slug], edition) for slug in slugs]


def all_downloads() -> list[Download]:
    """The downloads of every series, the smallest first."""
    every_series = Series.objects.order_by("count", "pk")
    return [download for series in every_series for download in downloads_of(series)]


def _edition(series: Series) -> str:
    digest = hashlib.sha256(f"{VERSION} {files.VERSION} {series.identity} {series.count}".encode())
    # A puzzle that is only featured or annotated is exported as it would be without.
    blank = dict.fromkeys([*Credit._fields, "secret_title", "theme"], "")
    telling = Curation.objects.filter(series=series).exclude(hidden=False, **blank)
    for row in telling.order_by("number").values_list("number", "hidden", *blank):
        digest.update(json.dumps(row).encode())
    return digest.hexdigest()[:12]
