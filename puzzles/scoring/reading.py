"""The lines of a file of answers or of puzzles."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from puzzles.formats import Fault, read_records
from solver.benchmark.questions import Line
from solver.core.limits import Refusal

PARQUET_MAGIC = b"PAR1"


def lines_of(name: str) -> Iterator[Line]:
    """Each record of a JSON, CSV or Parquet file. A fault of the whole file raises Refusal."""
    if name == "-":
        yield from _text_records(sys.stdin.buffer, "standard input")
        return
    try:
        file = Path(name).open("rb")  # noqa: SIM115
    except OSError as error:
        raise Refusal(f"{name}: the file cannot be opened ({error.strerror})") from error
    with file:
        read = _parquet_rows if file.peek().startswith(PARQUET_MAGIC) else _text_records
        yield from read(file, name)


def _text_records(file: BinaryIO, name: str) -> Iterator[Line]:
    for found in read_records(file, name):
        if not isinstance(found, Fault):
            yield found
        elif found.place == name:
            raise Refusal(str(found))
        else:
            yield found.place, Refusal(found.cause)


def _parquet_rows(file: BinaryIO, name: str) -> Iterator[Line]:
    try:
        from pyarrow import ArrowException, parquet
    except ImportError:
        raise Refusal(f"{name}: reading Parquet needs pyarrow: pip install pyarrow") from None
    try:
        batches = parquet.ParquetFile(file).iter_batches(batch_size=1000)
        rows = (row for batch in batches for row in batch.to_pylist())
        for number, row in enumerate(rows, 1):
            yield f"{name}, row {number}", row
    except (ArrowException, OSError) as error:
        raise Refusal(str(Fault(name, f"the Parquet file cannot be read ({error})"))) from error
