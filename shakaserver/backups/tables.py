"""The database's tables as a given set of migrations left them, whatever the models are now."""

from collections.abc import Iterable
from typing import Any

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader

FORMAT = "shaka-backup"
VERSION = 1
BATCH_ROWS = 2000

Counts = dict[str, int]
MigrationKey = tuple[str, str]
Tables = dict[str, type[models.Model]]


class BackupError(Exception):
    """The message is fit to show."""


def applied_migrations() -> list[MigrationKey]:
    return sorted(MigrationLoader(connection).applied_migrations)


def tables_after(migrations: list[MigrationKey], subject: str) -> Tables:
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
