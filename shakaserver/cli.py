import sys
from importlib.metadata import version

from django.conf import settings
from django.core.management import execute_from_command_line
from django.db import DatabaseError, IntegrityError, connection

# These need no database, data folder or setting, so they start without any.
STANDALONE = {"generate", "solve"}


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        print(f"Shaka {version('shakaserver')}, on Django {version('django')}")
        return
    if STANDALONE.intersection(sys.argv[1:2]) and not settings.configured:
        settings.configure(INSTALLED_APPS=["shakaserver"])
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
    if connection.vendor == "postgresql":
        return "Check that Postgres is running and that DATABASE_URL is right."
    return f"Check the file {connection.settings_dict['NAME']}, or restore a backup."
