"""An export as the bytes of a file, in any of its formats."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Self

from puzzles.export.compression import packed
from puzzles.export.dialects import DIALECTS, Dialect
from puzzles.export.lines import Export
from solver.core.limits import Refusal

PARQUET = "parquet"
FORMATS = (*DIALECTS, PARQUET)


@dataclass(frozen=True)
class FileFormat:
    slug: str
    gzipped: bool = False

    def __post_init__(self) -> None:
        if self.slug == PARQUET and self.gzipped:
            raise Refusal("Parquet is compressed already, and its readers do not take gzip")
        if self.slug == PARQUET and not find_spec("pyarrow"):
            raise Refusal(
                "Parquet needs pyarrow, which is not installed: install Foothold's extra "
                "`parquet`, or run `pip install pyarrow`, or give --format jsonl"
            )

    @classmethod
    def for_file(cls, name: str, slug: str | None, *, gzipped: bool) -> Self:
        """What is not asked for is taken from the file's name."""
        stem = name.lower().removesuffix(".gz")
        implied = next((each for each in FORMATS if stem.endswith(f".{each}")), "jsonl")
        return cls(slug or implied, gzipped or stem != name.lower())

    @property
    def dialect(self) -> Dialect:
        return DIALECTS["jsonl" if self.slug == PARQUET else self.slug]

    @property
    def extension(self) -> str:
        return f"{self.slug}.gz" if self.gzipped else self.slug

    @property
    def is_text(self) -> bool:
        return not self.gzipped and self.slug != PARQUET

    def chunks(self, export: Export, texts: Iterator[str]) -> Iterator[bytes]:
        if self.slug != PARQUET:
            return packed(texts, gzipped=self.gzipped)
        from puzzles.export.parquet import parquet

        return parquet(export, texts)
