from celery import shared_task

from puzzles.play.models import Attempt
from puzzles.play.review import tally
from shakaserver.lib.task_queue import enqueue

SOLVES_PER_TASK = 20


@shared_task
def tally_stalls() -> None:
    """Solves are taken in batches, since a task for each would cost as much as its tally."""
    waiting = Attempt.objects.filter(stalls_pending=True).in_full().order_by("solved_at")
    batch = list(waiting[:SOLVES_PER_TASK])
    for attempt in batch:
        tally(attempt)
    if len(batch) == SOLVES_PER_TASK:
        enqueue(tally_stalls.delay)
