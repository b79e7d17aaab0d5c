from celery import shared_task

from puzzles.play.models import Attempt
from puzzles.play.review import tally

SOLVES_PER_TASK = 20


@shared_task
def tally_stalls() -> None:
    """Each solve queues this. It takes any that wait, so a lost task costs nothing."""
    waiting = Attempt.objects.filter(stalls_pending=True).in_full().order_by("solved_at")
    for attempt in waiting[:SOLVES_PER_TASK]:
        tally(attempt)
