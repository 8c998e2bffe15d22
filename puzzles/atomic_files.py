import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from solver.core.limits import Refusal


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write a file that takes its place whole, or not at all. A pipe is simply written to."""
    if path.exists() and not path.is_file():
        with path.open("wb") as file:
            yield file
        return
    path = path.resolve()
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}.partial")
    try:
        with partial.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def filling(path: Path) -> Iterator[Path]:
    """A place to write the files of a new or empty folder, which gets them all or none."""
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise Refusal(f"{path}: it must be a new folder or an empty one")
    is_new = not path.exists()
    try:
        path.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".", suffix=".partial", dir=path) as partial:
            yield Path(partial)
            for file in Path(partial).iterdir():
                file.replace(path / file.name)
    except BaseException:
        if is_new:
            with suppress(OSError):
                path.rmdir()
        raise
