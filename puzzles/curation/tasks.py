"""Long work goes in turns of about a second, since the embedded worker has only one thread."""

from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from puzzles.catalog import crashes
from puzzles.catalog.models import Pool
from puzzles.curation import puzzle_import, statistics, trends, verification
from puzzles.curation.models import Import, Receipt, Verification
from puzzles.studio import own_puzzles
from puzzles.studio.tasks import check_own_puzzles
from shakaserver.lib.task_queue import enqueue, take_turn

TURN_SECONDS = 1.0
LOST_AFTER = timedelta(minutes=1)
RECEIPTS_KEPT_FOR = timedelta(days=30)


@shared_task
def run_import(batch_id: int) -> None:
    if take_turn(lambda: puzzle_import.advance(batch_id), TURN_SECONDS):
        enqueue(run_import.delay, batch_id)


@shared_task
def verify_puzzles() -> None:
    if take_turn(verification.verify_next, TURN_SECONDS):
        enqueue(verify_puzzles.delay)


@shared_task
def find_outliers(after_pool_id: int = 0) -> None:
    """Measure one pool, and queue the next."""
    if pool := Pool.objects.filter(pk__gt=after_pool_id).order_by("pk").first():
        statistics.find_outliers(pool.pk)
        enqueue(find_outliers.delay, pool.pk)


@shared_task
def count_trends(before: str | None = None) -> None:
    """Count one day, and queue the one before it."""
    days = [day for day in trends.days_to_count() if before is None or str(day) < before]
    if days:
        trends.count_day(days[0])
        enqueue(count_trends.delay, str(days[0]))


@shared_task
def resume_lost_work() -> None:
    """Queue again what a restart, a dead worker or a wiped broker left unfinished."""
    cutoff = timezone.now() - LOST_AFTER
    stalled = Import.objects.filter(finished_at=None, advanced_at__lt=cutoff)
    for batch_id in stalled.values_list("pk", flat=True):
        enqueue(run_import.delay, batch_id)
    if (own := own_puzzles.next_in_line()) and own.created_at < cutoff:
        enqueue(check_own_puzzles.delay)
    is_moving = Verification.objects.filter(changed_at__gte=cutoff)
    if verification.waiting_verifications().exists() and not is_moving.exists():
        enqueue(verify_puzzles.delay)
    own_puzzles.delete_expired()
    crashes.delete_expired()
    Receipt.objects.filter(created_at__lt=timezone.now() - RECEIPTS_KEPT_FOR).delete()
