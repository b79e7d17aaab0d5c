import gc
import sys
from importlib.metadata import version

from django.conf import settings
from django.core.management import execute_from_command_line
from django.db import DatabaseError, IntegrityError, connection

# These commands need no database, data folder or setting, so they start without any.
STANDALONE = {"generate", "solve"}


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        print(f"Shaka {version('shakaserver')}, on Django {version('django')}")
        return
    if STANDALONE.intersection(sys.argv[1:2]) and not settings.configured:
        settings.configure(INSTALLED_APPS=["shakaserver"])
        # The engine makes many small objects and few cycles, so the collector can run seldom.
        gc.set_threshold(100_000)
    else:
        gc.set_threshold(20_000)  # The default of 700 slows imports and migrations.
    try:
        execute_from_command_line()
    except DatabaseError as error:
        if isinstance(error, IntegrityError) or "--traceback" in sys.argv:
            raise
        cause = str(error).partition("\n")[0]
        sys.exit(f"Cannot use the database: {cause}. {_advice(cause)}")


def _advice(cause: str) -> str:
    if cause.startswith(("no such table", "no such column", "relation ", "column ")):
        return "Run `shakaserver migrate` first."
    if "permission denied for" in cause or "must be owner" in cause:
        return "Make the user in DATABASE_URL the owner of the database."
    if connection.vendor == "postgresql":
        return "Check that Postgres is running and that DATABASE_URL is right."
    path = connection.settings_dict["NAME"]
    if cause.endswith(("not a database", "malformed")):
        return f"Move {path} away, with any -wal and -shm files beside it, then restore a backup."
    return f"Check that {path} can be written, and that its disk has room."
