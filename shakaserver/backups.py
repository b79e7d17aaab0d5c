"""Backups that SQLite and Postgres can both restore, so they also move a site between the two.

A backup is gzipped JSON, one value a line: a header with the migrations and each table's row
count, then the rows of each table in the header's order. Django's `dumpdata` would not do: it
reads no single snapshot, rounds times to the millisecond and cannot tell when rows are missing.
"""

import gzip
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO, Any

from django.apps import apps
from django.contrib.auth import get_user_model
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, models, transaction
from django.db.migrations.loader import MigrationLoader

FORMAT = "shaka-backup-1"
BATCH_ROWS = 2000
DAMAGED = "The backup is damaged: it does not hold the rows that it lists."

Counts = dict[str, int]
Table = type[models.Model]


class BackupError(Exception):
    """The message is fit to show."""


def write_backup(destination: IO[bytes]) -> Counts:
    with _snapshot(), gzip.open(destination, "wt", compresslevel=6, encoding="utf-8") as out:
        counts = _count_rows()
        header = {"format": FORMAT, "migrations": _known_migrations(), "rows": counts}
        print(json.dumps(header), file=out)
        for table in _tables().values():
            rows = table._base_manager.order_by().values_list(*(f.attname for f in _fields(table)))
            for row in rows.iterator(BATCH_ROWS):
                print(json.dumps(row, default=str), file=out)
    return counts


def restore_backup(source: IO[bytes], replace: bool) -> Counts:
    """Loads all of a backup, or changes no row."""
    lines = _read_lines(source)
    counts = _read_header(next(lines, None))
    call_command("migrate", interactive=False, verbosity=0)
    with transaction.atomic():
        if get_user_model().objects.exists() and not replace:
            raise BackupError("The database already has players. Add --replace to erase them.")
        _run(connection.ops.sql_flush(no_style(), list(counts)))
        try:
            for name, count in counts.items():
                _insert(_tables()[name], islice(lines, count))
            connection.check_constraints()
        except (DataError, IntegrityError, TypeError, ValidationError, ValueError) as error:
            raise BackupError(DAMAGED) from error
        if next(lines, None) is not None or _count_rows() != counts:
            raise BackupError(DAMAGED)
        _run(connection.ops.sequence_reset_sql(no_style(), list(_tables().values())))
    return counts


def _tables() -> dict[str, Table]:
    every = apps.get_models(include_auto_created=True)
    return {table._meta.db_table: table for table in every if not table._meta.proxy}


def _fields(table: Table) -> list[Any]:
    return [field for field in table._meta.local_concrete_fields if not field.generated]


def _count_rows() -> Counts:
    return {name: table._base_manager.count() for name, table in _tables().items()}


def _known_migrations() -> list[str]:
    return sorted(".".join(key) for key in MigrationLoader(None).graph.nodes)


@contextmanager
def _snapshot() -> Iterator[None]:
    """One view of the whole database, which holds up no writer."""
    postgres = connection.vendor == "postgresql"
    _run(["BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" if postgres else "BEGIN DEFERRED"])
    try:
        yield
    finally:
        _run(["ROLLBACK"])


def _read_lines(source: IO[bytes]) -> Iterator[Any]:
    try:
        with gzip.open(source, "rt", encoding="utf-8") as lines:
            yield from map(json.loads, lines)
    except (gzip.BadGzipFile, EOFError, ValueError, zlib.error) as error:
        raise BackupError(f"This is not a whole Shaka backup: {error}.") from None


def _read_header(header: Any) -> Counts:
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise BackupError("This is not a Shaka backup.")
    if header["migrations"] != _known_migrations():
        raise BackupError("Another version of Shaka made this backup. Restore it with that one.")
    return dict(header["rows"])


def _insert(table: Table, rows: Iterator[list[Any]]) -> None:
    """Plain SQL, because saving through models would send signals and reset automatic times."""
    fields, quote = _fields(table), connection.ops.quote_name
    columns = ", ".join(quote(field.column) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {quote(table._meta.db_table)} ({columns}) VALUES ({places})"
    with connection.cursor() as cursor:
        while batch := list(islice(rows, BATCH_ROWS)):
            cursor.executemany(sql, [_storable(fields, row) for row in batch])


def _storable(fields: list[Any], row: list[Any]) -> list[Any]:
    pairs = zip(fields, row, strict=True)
    return [field.get_db_prep_save(field.to_python(value), connection) for field, value in pairs]


def _run(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def summary(counts: Counts) -> str:
    lines = [f"{count:>10}  {name}" for name, count in sorted(counts.items()) if count]
    return "\n".join([*lines, f"{sum(counts.values()):>10}  rows in all"])
