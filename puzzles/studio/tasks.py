from celery import shared_task

from puzzles.studio import own_puzzles
from shakaserver.lib.task_queue import enqueue, take_turn

TURN_SECONDS = 1.0


# Task names are kept from release to release, since a broker may hold messages for them.
@shared_task(name="puzzles.curation.tasks.check_own_puzzles")
def check_own_puzzles() -> None:
    if take_turn(own_puzzles.check_next, TURN_SECONDS):
        enqueue(check_own_puzzles.delay)
