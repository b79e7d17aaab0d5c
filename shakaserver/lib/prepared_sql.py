"""Statements that run on nearly every request.

The ORM takes longer to build such a query, and Postgres to plan it, than either takes to run it.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.utils import CursorWrapper
from django.db.models import Model

M = TypeVar("M", bound=Model)


def execute(sql: str, params: Sequence[Any]) -> None:
    with _cursor() as cursor:
        cursor.execute(sql, params)


def first_row(sql: str, params: Sequence[Any]) -> Iterator[Any] | None:
    with _cursor() as cursor:
        cursor.execute(sql, params)
        row = cursor.fetchone()
    return iter(row) if row else None


def _cursor() -> CursorWrapper:
    """On Postgres, one whose statements are planned once for each connection."""
    database = connections[DEFAULT_DB_ALIAS]
    return getattr(database, "prepared_cursor", database.cursor)()


class Columns(Generic[M]):
    """Some columns of a model, or else all, with the conversions that the ORM would make."""

    def __init__(self, model: type[M], *names: str) -> None:
        self._model = model
        self._fields: list[Any] = [
            field for field in model._meta.concrete_fields if not names or field.attname in names
        ]
        self._names = [field.attname for field in self._fields]

    def listed(self, pattern: str = "{}") -> str:
        return ", ".join(pattern.format(field.column) for field in self._fields)

    def dump(self, instance: M) -> list[Any]:
        database = connections[DEFAULT_DB_ALIAS]
        return [
            field.get_db_prep_save(getattr(instance, field.attname), database)
            for field in self._fields
        ]

    def load(self, row: Iterator[Any]) -> M:
        """Make an instance from a row's next values. Other fields are deferred."""
        database, values = connections[DEFAULT_DB_ALIAS], list(islice(row, len(self._fields)))
        for index, column, convert in self._converters:
            values[index] = convert(values[index], column, database)
        return self._model.from_db(DEFAULT_DB_ALIAS, self._names, values)

    @cached_property
    def _converters(self) -> list[tuple[int, Any, Any]]:
        database = connections[DEFAULT_DB_ALIAS]
        columns = [field.cached_col for field in self._fields]
        return [
            (index, column, convert)
            for index, column in enumerate(columns)
            for convert in database.ops.get_db_converters(column)
            + column.get_db_converters(database)
        ]
