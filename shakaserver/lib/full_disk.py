"""Whether the database takes writes. One whose disk is full goes on answering reads."""

import logging
import sqlite3

from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import Error
from django.utils import timezone
from django.utils.crypto import get_random_string

logger = logging.getLogger(__name__)

KEY = "write-refused"
REMEMBERED_SECONDS = 30
# Postgres's disk_full, io_error and read_only_sql_transaction, and the same three of SQLite's.
POSTGRES_CODES = ("53100", "58030", "25006")
SQLITE_CODES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY)


def is_refused_write(error: BaseException) -> bool:
    cause = error.__cause__
    sqlite_code = getattr(cause, "sqlite_errorcode", 0) & 0xFF  # The higher bits add detail.
    return sqlite_code in SQLITE_CODES or getattr(cause, "sqlstate", None) in POSTGRES_CODES


def note_refused_write() -> None:
    cache.set(KEY, True, REMEMBERED_SECONDS)


def takes_writes() -> bool:
    """A small row can fit where a player's save did not, so a recent refusal counts too."""
    if cache.get(KEY):
        return False
    try:
        expired = Session(session_key=get_random_string(32), expire_date=timezone.now())
        expired.save(force_insert=True)
        expired.delete()
    except Error as error:
        logger.warning("A trial write failed: %s", str(error).partition("\n")[0])
        return False
    return True
