"""Letting a released named tuple gain fields, without breaking the programs that unpack it."""

from collections.abc import Iterator
from dataclasses import fields, replace
from typing import Any, ClassVar, Self


class ReleasedTuple:
    """A dataclass that also acts as the named tuple of its first fields."""

    __slots__ = ()
    released_fields: ClassVar[int] = 2

    def __iter__(self: Any) -> Iterator[Any]:
        return (getattr(self, field.name) for field in fields(self)[: self.released_fields])

    def __getitem__(self, place: int) -> Any:
        return tuple(self)[place]

    def _replace(self, **changes: Any) -> Self:
        return replace(self, **changes)  # type: ignore[type-var]
