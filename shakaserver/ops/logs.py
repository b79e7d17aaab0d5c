"""Keeps secrets and noise out of the log."""

import logging
import re

from celery.beat import SchedulingError
from django.db import OperationalError
from redis import ConnectionError as RedisDown

HIDDEN = "[hidden]"
AFTER_THESE = re.compile(
    r"(://[^/\s:@]*:)[^\s@]+(?=@)"  # The password of a URL.
    r"|(/(?:confirm-email|password/reset/key)/)[^/\s]+"  # The key of an emailed link.
)
# Hiding a password as short as "shaka" would garble the log, and give the password away.
SHORTEST_SECRET = 12
OUTAGES = (OperationalError, RedisDown, SchedulingError)


class RedactingFormatter(logging.Formatter):
    def __init__(self, secrets: list[str | None]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = [text for text in secrets if text and len(text) >= SHORTEST_SECRET]

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in self._secrets:
            line = line.replace(secret, HIDDEN)
        return AFTER_THESE.sub(rf"\1\2{HIDDEN}", line)


class ShortenOutages(logging.Filter):
    """Celery would log a long traceback every few seconds for as long as an outage lasts."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if record.name.startswith("celery") and isinstance(error, OUTAGES):
            record.msg = record.getMessage().partition("\n")[0]
            record.args = record.exc_info = None
        return True


class SkipUnavailable(logging.Filter):
    """A 503 is a filling pool, which is normal, or an outage, which logs its own cause."""

    def filter(self, record: logging.LogRecord) -> bool:
        return getattr(record, "status_code", None) != 503
