"""Rebuilds the database as it was when a backup was made, then migrates it to the present."""

import gzip
import json
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import IO, Any

from django.contrib.auth import get_user_model
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor

from shakaserver.backups.tables import (
    BATCH_ROWS,
    FORMAT,
    VERSION,
    BackupError,
    Counts,
    MigrationKey,
    Tables,
    applied_migrations,
    count_rows,
    execute,
    fields_by_column,
    tables_after,
)

DAMAGED = "The backup is damaged: it does not hold the rows that it lists."


def restore_backup(source: IO[bytes], replace: bool) -> Counts:
    """Loads all of a backup, or changes nothing."""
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
    """Plain SQL, because saving through models would reset automatic times."""
    fields, quote = [fields_by_column(table)[name] for name in columns], connection.ops.quote_name
    names, places = ", ".join(map(quote, columns)), ", ".join(["%s"] * len(columns))
    sql = f"INSERT INTO {quote(table._meta.db_table)} ({names}) VALUES ({places})"
    with connection.cursor() as cursor:
        while batch := list(islice(rows, BATCH_ROWS)):
            cursor.executemany(sql, [_storable(fields, row) for row in batch])


def _storable(fields: list[Any], row: list[Any]) -> list[Any]:
    pairs = zip(fields, row, strict=True)
    return [field.get_db_prep_save(field.to_python(value), connection) for field, value in pairs]
