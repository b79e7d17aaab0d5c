import logging

import pytest
from django.db import OperationalError

from shakaserver.ops.logs import RedactingFormatter, ShortenOutages


def formatted(message, **fields):
    record = logging.makeLogRecord({"msg": message, **fields})
    return RedactingFormatter(["the-secret-key-itself", None, ""]).format(record)


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("key the-secret-key-itself!", "key [hidden]!"),
        ("to postgres://shaka:pw@db:5432/shaka", "to postgres://shaka:[hidden]@db:5432/shaka"),
        ("to redis://:pw@cache/0", "to redis://:[hidden]@cache/0"),
        ("at /accounts/confirm-email/MQ:1t/", "at /accounts/confirm-email/[hidden]/"),
        ("at /accounts/password/reset/key/1-cx/", "at /accounts/password/reset/key/[hidden]/"),
        ("at http://localhost:8000/daily/", "at http://localhost:8000/daily/"),
    ],
)
def test_secrets_are_hidden_and_the_rest_is_kept(message, shown):
    assert formatted(message).endswith(shown)


def test_secrets_are_hidden_in_tracebacks_too():
    error = ValueError("the-secret-key-itself")

    assert formatted("Failed", exc_info=(ValueError, error, None)).endswith("ValueError: [hidden]")


@pytest.mark.parametrize(("error", "lines"), [(OperationalError(), 1), (KeyError(), 3)])
def test_a_task_that_meets_an_outage_logs_one_line_and_a_bug_its_traceback(error, lines):
    fields = {"name": "celery.app.trace", "msg": "Task failed\nhere"}
    record = logging.makeLogRecord(fields | {"exc_info": (type(error), error, None)})

    ShortenOutages().filter(record)

    assert len(logging.Formatter().format(record).splitlines()) == lines
