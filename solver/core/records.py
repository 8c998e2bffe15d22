"""Reading the fields of a record, with errors that name the field."""

from typing import Any

from solver.core.certification import Record
from solver.core.grid import Size
from solver.core.limits import Refusal


def required(record: Record, key: str) -> Any:
    if key not in record:
        raise Refusal(f'the record has no "{key}"')
    return record[key]


def size_of(record: Record) -> Size:
    return Size.checked(required(record, "width"), required(record, "height"))


def list_of(record: Record, key: str, length: int) -> list[Any]:
    value = required(record, key)
    if not isinstance(value, list):
        raise Refusal(f'"{key}" must be a list')
    if len(value) != length:
        raise Refusal(f'"{key}" has {len(value)} entries, and should have {length}')
    return value
