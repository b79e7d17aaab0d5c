from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import ParamSpec, TypeVar

from django.db import IntegrityError, OperationalError, transaction

P = ParamSpec("P")
T = TypeVar("T")

RETRIES = 3


def atomic_with_retries(function: Callable[P, T]) -> Callable[P, T]:
    """Run in a transaction, and again if it loses a deadlock or a race for a unique key."""
    attempt = transaction.atomic(function)

    @wraps(function)
    def run(*args: P.args, **kwargs: P.kwargs) -> T:
        for _ in range(RETRIES):
            with suppress(IntegrityError, OperationalError):
                return attempt(*args, **kwargs)
        return attempt(*args, **kwargs)

    return run
