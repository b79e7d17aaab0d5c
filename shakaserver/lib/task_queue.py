import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.db import transaction
from kombu.exceptions import OperationalError

from shakaserver.lib.process_pool import ShuttingDownError

logger = logging.getLogger(__name__)


def enqueue(delay: Callable[..., Any], *args: Any) -> None:
    """Call a task's `delay` after the commit.

    A broker that is down must not fail the request, so the caller's work has to be something
    that a periodic task or a later request finds in the database and does anyway.
    """

    def send() -> None:
        try:
            delay(*args)
        except OperationalError as error:
            logger.warning("A task was not queued, because the broker is unreachable: %s", error)

    transaction.on_commit(send)


def take_turn(step: Callable[[], bool], seconds: float) -> bool:
    """Repeat a step until it has nothing to do or the turn is over. Say whether more is left."""
    deadline = time.monotonic() + seconds
    with suppress(ShuttingDownError):
        while step():
            if time.monotonic() >= deadline:
                return True
    return False
