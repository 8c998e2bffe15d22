"""Querysets that are compiled once, and then run with any arguments.

Building a simple query costs the ORM several times what running it costs the database. On the
paths that every move and page takes, that decides how many players a server holds.
"""

from collections.abc import Callable, Iterable
from datetime import date, datetime
from functools import lru_cache, wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar, cast
from uuid import UUID

import numpy as np
from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import (
    BigIntegerField,
    DateField,
    DateTimeField,
    Expression,
    Field,
    QuerySet,
    UUIDField,
)

from puzzles.statements import execute

P = ParamSpec("P")
Row = TypeVar("Row")

MOST_VARIANTS = 64
ADAPTED: dict[type, Field[Any, Any]] = {
    date: DateField(),
    datetime: DateTimeField(),
    UUID: UUIDField(),
    np.int64: BigIntegerField(),
}
"""The types besides int and str, which a database takes only once a field has adapted them."""


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Make a function that returns a queryset return its rows: whole instances, or tuples.

    Each argument is positional, and is a plain value, None, or a list for `__in`. `build` gets
    stand-ins for the values: it may test them for None and pass them to lookups, and it must
    read nothing else that changes, such as the time.
    """

    @lru_cache(MOST_VARIANTS)
    def statement(vendor: str, *lengths: int | None) -> _Statement:
        stand_ins = [
            None if length is None else _StandIn(place, length)
            for place, length in enumerate(lengths)
        ]
        return _Statement(cast(Callable[..., QuerySet[Any]], build)(*stand_ins))

    @wraps(build)
    def rows(*arguments: object) -> list[Row]:
        connection = connections[DEFAULT_DB_ALIAS]
        try:
            compiled = statement(connection.vendor, *map(_length, arguments))
        except EmptyResultSet:
            return []
        return compiled.run(connection, arguments)

    return cast(Callable[P, list[Row]], rows)


def _length(argument: object) -> int | None:
    """How many parameters it makes, which is all of it that the SQL depends on."""
    return None if argument is None else len(argument) if isinstance(argument, list) else 1


class _Slot(NamedTuple):
    """A parameter that each run takes from its arguments."""

    place: int
    item: int


def _adapted(value: object, connection: BaseDatabaseWrapper) -> Any:
    if type(value) not in ADAPTED:
        raise TypeError(f"A prepared query cannot take a {type(value).__name__}.")
    return ADAPTED[type(value)].get_db_prep_value(value, connection)


class _StandIn(Expression):
    def __init__(self, place: int, length: int) -> None:
        super().__init__(Field())
        self._slots = tuple(_Slot(place, item) for item in range(length))

    def as_sql(self, compiler: object, connection: object) -> tuple[str, tuple[Any, ...]]:
        if not self._slots:
            raise EmptyResultSet
        return f"({', '.join('%s' for _ in self._slots)})", self._slots


class _Statement:
    def __init__(self, queryset: QuerySet[Any]) -> None:
        query = queryset.query
        if query.default_cols and (query.select_related or query.annotations):
            raise TypeError("A prepared query gives plain instances: ask for values_list().")
        self._compiler = query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._parameters = self._compiler.as_sql()
        self._slots = [
            (at, *each) for at, each in enumerate(self._parameters) if isinstance(each, _Slot)
        ]
        columns = [column for column, *_ in self._compiler.select]
        self._converters = self._compiler.get_converters(columns)
        self._model = queryset.model if query.default_cols else None
        self._names = [column.target.attname for column in columns] if self._model else []

    def run(self, connection: BaseDatabaseWrapper, arguments: tuple[object, ...]) -> list[Any]:
        parameters = list(self._parameters)
        for at, place, item in self._slots:
            value = argument[item] if isinstance(argument := arguments[place], list) else argument
            parameters[at] = value if isinstance(value, int | str) else _adapted(value, connection)
        rows: Iterable[Any] = execute(connection, self._sql, parameters).fetchall()
        if self._converters:
            rows = self._compiler.apply_converters(rows, self._converters)
        if self._model:
            return [self._model.from_db(DEFAULT_DB_ALIAS, self._names, row) for row in rows]
        return list(map(tuple, rows))
