"""A Celery worker and beat, as threads of the process that `up` runs."""

import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

from celery.beat import EmbeddedService
from celery.worker import state

from puzzles.catalog.tasks import start_fills
from shakaserver.celery import app
from shakaserver.lib import process_pool

GRACE_SECONDS = 3


@contextmanager
def worker_and_beat() -> Iterator[None]:
    process_pool.enable()
    worker = cast("Any", app).WorkController(
        hostname=f"up-{os.getpid()}@{socket.gethostname()}",
        pool_cls="solo",
        concurrency=1,
        use_eventloop=False,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    working = threading.Thread(target=worker.start, name="Worker", daemon=True)
    # Unlike `celery beat`, the embedded one ignores the setting, and would keep a file.
    beat: Any = EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler)
    try:
        start_fills()
        working.start()
        beat.start()
        yield
    finally:
        # Tasks are idempotent, so one that is cut short here does no harm.
        state.should_stop = 0  # type: ignore[assignment]
        beat.service.stop()
        process_pool.shutdown()
        if working.is_alive():
            working.join(GRACE_SECONDS)
