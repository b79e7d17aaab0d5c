from celery import shared_task

from puzzles.rooms import upkeep
from puzzles.rooms.matching import remove_stale_tickets


@shared_task
def tend_rooms() -> None:
    upkeep.settle_overdue_races()
    upkeep.close_idle_rooms()
    upkeep.delete_old_rooms()
    remove_stale_tickets()
