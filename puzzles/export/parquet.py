"""Typed Parquet, made from the JSON Lines of an export so that the two cannot disagree.

It needs pyarrow, which the extra `parquet` installs.
"""

from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any

import pyarrow as pa
import pyarrow.json
import pyarrow.parquet

from puzzles.export.lines import Export
from solver.core.limits import Refusal

GROUP_BYTES = 16 << 20
"""So much JSON makes one row group, which is all that is held in memory."""
SCALARS = {int: pa.int32(), str: pa.string(), bool: pa.bool_()}


def parquet(export: Export, texts: Iterable[str]) -> Iterator[bytes]:
    """The bytes of a file, from the JSON Lines that the export gives."""
    schema = pa.schema([(key, _arrow_type(export.types[key])) for key in export.columns])
    outlet = BytesIO()
    parsing = pyarrow.json.ParseOptions(explicit_schema=schema, unexpected_field_behavior="error")
    with pyarrow.parquet.ParquetWriter(outlet, schema, compression="zstd") as writer:
        for group in _groups(texts):
            reading = pyarrow.json.ReadOptions(use_threads=False, block_size=len(group))
            try:
                table = pyarrow.json.read_json(BytesIO(group), reading, parsing)
            except pa.ArrowInvalid as error:
                raise Refusal(f"a puzzle does not fit its game's types ({error})") from error
            writer.write_table(table)
            yield _drained(outlet)
    yield _drained(outlet)


def _arrow_type(declared: Any) -> pa.DataType:
    if isinstance(declared, list):
        return pa.list_(_arrow_type(*declared))
    if isinstance(declared, dict):
        return pa.struct({key: _arrow_type(each) for key, each in declared.items()})
    return SCALARS[declared]


def _groups(texts: Iterable[str]) -> Iterator[bytes]:
    held = bytearray()
    for text in texts:
        held += text.encode()
        if len(held) >= GROUP_BYTES:
            yield bytes(held)
            held.clear()
    if held:
        yield bytes(held)


def _drained(outlet: BytesIO) -> bytes:
    """What has been written since the last call. The writer keeps its own count of bytes."""
    data = outlet.getvalue()
    outlet.seek(0)
    outlet.truncate()
    return data
