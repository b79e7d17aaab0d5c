import sys

from django.conf import settings
from django.core.management import execute_from_command_line

# These need no database, data folder or setting, so they start without any.
STANDALONE = {"generate", "solve"}


def main() -> None:
    if STANDALONE.intersection(sys.argv[1:2]) and not settings.configured:
        settings.configure(INSTALLED_APPS=["shakaserver"])
    execute_from_command_line()
