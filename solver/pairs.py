"""Letting a released pair gain fields, without breaking the programs that unpack it."""

from collections.abc import Iterator
from dataclasses import fields, replace
from typing import Any, Self


class Pair:
    """A dataclass that also acts as the named tuple of its first two fields."""

    __slots__ = ()

    def __iter__(self: Any) -> Iterator[Any]:
        return (getattr(self, field.name) for field in fields(self)[:2])

    def __getitem__(self, place: int) -> Any:
        return tuple(self)[place]

    def _replace(self, **changes: Any) -> Self:
        return replace(self, **changes)  # type: ignore[type-var]
