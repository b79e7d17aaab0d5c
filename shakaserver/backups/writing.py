import gzip
import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from django.db import connection

from shakaserver.backups.tables import (
    BATCH_ROWS,
    FORMAT,
    VERSION,
    BackupError,
    Counts,
    applied_migrations,
    count_rows,
    execute,
    fields_by_column,
    tables_after,
)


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
