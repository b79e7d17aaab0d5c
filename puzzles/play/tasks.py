import time
from contextlib import suppress

from celery import shared_task

from puzzles.play.models import Attempt
from puzzles.play.review import tally
from shakaserver.lib.process_pool import ShuttingDownError
from shakaserver.lib.task_queue import enqueue

SOLVES_PER_TASK = 20
# The largest boards take a second each, and a pool's refill may be waiting behind them.
TURN_SECONDS = 5


@shared_task
def tally_stalls() -> None:
    """Solves are taken in batches, since a task for each would cost as much as its tally."""
    waiting = Attempt.objects.filter(stalls_pending=True).in_full().order_by("solved_at")
    batch, deadline = list(waiting[:SOLVES_PER_TASK]), time.monotonic() + TURN_SECONDS
    with suppress(ShuttingDownError):
        for done, attempt in enumerate(batch, 1):
            tally(attempt)
            if done == SOLVES_PER_TASK or time.monotonic() >= deadline:
                enqueue(tally_stalls.delay)
                return
