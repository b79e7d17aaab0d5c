"""Backups that SQLite and Postgres can both restore, so they also move a site between the two.

A backup is gzipped JSON, one value a line: a header with the applied migrations and each table's
columns and row count, then the rows of each table in the header's order. Django's `dumpdata` would
not do: it reads no single snapshot, rounds times to the millisecond, cannot tell when rows are
missing, and cannot be loaded once the models have changed.
"""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO, Any

from django.contrib.auth import get_user_model
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

FORMAT = "shaka-backup"
VERSION = 1
BATCH_ROWS = 2000

Counts = dict[str, int]
MigrationKey = tuple[str, str]
Tables = dict[str, type[models.Model]]

DAMAGED = "The backup is damaged: it does not hold the rows that it lists."


class BackupError(Exception):
    """The message is fit to show."""


def write_backup(destination: IO[bytes]) -> Counts:
    if not (migrations := applied_migrations()):
        raise BackupError("The database is empty. Check SHAKA_DATA_DIR or DATABASE_URL.")
    tables = tables_after(migrations, "The database")
    with _snapshot(), gzip.open(destination, "wt", compresslevel=6, encoding="utf-8") as out:
        counts = count_rows(tables)
        header = {
            "format": FORMAT,
            "version": VERSION,
            "migrations": migrations,
            "columns": {name: list(fields_by_column(table)) for name, table in tables.items()},
            "rows": counts,
        }
        print(json.dumps(header), file=out)
        for table in tables.values():
            names = [field.attname for field in fields_by_column(table).values()]
            for row in table._base_manager.order_by().values_list(*names).iterator(BATCH_ROWS):
                print(json.dumps(row, default=str), file=out)
    return counts


@contextmanager
def _snapshot() -> Iterator[None]:
    """One view of the whole database, which holds up no writer."""
    postgres = connection.vendor == "postgresql"
    execute(["BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" if postgres else "BEGIN DEFERRED"])
    try:
        yield
    finally:
        execute(["ROLLBACK"])


def restore_backup(source: IO[bytes], replace: bool) -> Counts:
    """Loads all of a backup or changes nothing, and then migrates it to the present."""
    lines = _read_lines(source)
    header = _checked(next(lines, None))
    migrations = [(app, name) for app, name in header["migrations"]]
    tables = tables_after(migrations, "The backup")
    # SQLite can change its schema inside a transaction only while these checks are off.
    with connection.constraint_checks_disabled(), transaction.atomic():
        _drop_tables(replace)
        _apply(migrations)
        _load(tables, header, lines)
    call_command("migrate", interactive=False, verbosity=0)
    return dict(header["rows"])


def _read_lines(source: IO[bytes]) -> Iterator[Any]:
    try:
        with gzip.open(source, "rt", encoding="utf-8") as lines:
            yield from map(json.loads, lines)
    except (gzip.BadGzipFile, EOFError, ValueError, zlib.error) as error:
        raise BackupError(f"This is not a whole Shaka backup: {error}.") from None


def _checked(header: Any) -> dict[str, Any]:
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise BackupError("This is not a Shaka backup.")
    if header["version"] > VERSION:
        raise BackupError("The backup is from a newer version of Shaka. Upgrade first.")
    return header


def _drop_tables(replace: bool) -> None:
    present = list(tables_after(applied_migrations(), "The database"))
    players = get_user_model()
    if not replace and players._meta.db_table in present and players.objects.exists():
        raise BackupError("The database already has players. Add --replace to erase them.")
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    names = map(connection.ops.quote_name, [*present, "django_migrations"])
    execute(f"DROP TABLE IF EXISTS {name}{cascade}" for name in names)


def _apply(migrations: list[MigrationKey]) -> None:
    executor = MigrationExecutor(connection)
    whole = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in whole if (step[0].app_label, step[0].name) in migrations]
    executor.migrate(None, plan=plan)


def _load(tables: Tables, header: dict[str, Any], lines: Iterator[Any]) -> None:
    # Migrations may have added rows of their own, which the backup holds as well.
    connection.check_constraints()
    execute(connection.ops.sql_flush(no_style(), list(tables)))
    try:
        for name, count in header["rows"].items():
            _insert(tables[name], header["columns"][name], islice(lines, count))
        connection.check_constraints()
    except (DataError, IntegrityError, KeyError, TypeError, ValidationError, ValueError) as error:
        raise BackupError(DAMAGED) from error
    if next(lines, None) is not None or count_rows(tables) != header["rows"]:
        raise BackupError(DAMAGED)
    execute(connection.ops.sequence_reset_sql(no_style(), list(tables.values())))


def _insert(table: type[models.Model], columns: list[str], rows: Iterator[list[Any]]) -> None:
    """Rows go in by plain SQL, because saving through models would reset automatic times."""
    fields, quote = [fields_by_column(table)[name] for name in columns], connection.ops.quote_name
    names, places = ", ".join(map(quote, columns)), ", ".join(["%s"] * len(columns))
    sql = f"INSERT INTO {quote(table._meta.db_table)} ({names}) VALUES ({places})"
    with connection.cursor() as cursor:
        while batch := list(islice(rows, BATCH_ROWS)):
            cursor.executemany(sql, [_storable(fields, row) for row in batch])


def _storable(fields: list[Any], row: list[Any]) -> list[Any]:
    pairs = zip(fields, row, strict=True)
    return [field.get_db_prep_save(field.to_python(value), connection) for field, value in pairs]


def applied_migrations() -> list[MigrationKey]:
    return sorted(MigrationLoader(connection).applied_migrations)


def tables_after(migrations: list[MigrationKey], subject: str) -> Tables:
    """The tables as these migrations left them, whatever the models are now."""
    loader = MigrationLoader(None)
    if not set(migrations) <= set(loader.graph.nodes):
        raise BackupError(f"{subject} is from a newer version of Shaka. Upgrade first.")
    every = loader.project_state(migrations).apps.get_models(include_auto_created=True)
    return {table._meta.db_table: table for table in every if not table._meta.proxy}


def fields_by_column(table: type[models.Model]) -> dict[str, Any]:
    fields: list[Any] = list(table._meta.local_concrete_fields)
    return {field.column: field for field in fields if not field.generated}


def count_rows(tables: Tables) -> Counts:
    return {name: table._base_manager.count() for name, table in tables.items()}


def execute(statements: Iterable[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def summary(counts: Counts) -> str:
    lines = [f"{count:>10}  {name}" for name, count in sorted(counts.items()) if count]
    return "\n".join([*lines, f"{sum(counts.values()):>10}  rows in all"])
