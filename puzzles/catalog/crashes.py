"""Sets aside a job that keeps killing its worker, since it would block its queue for ever.

A killed process can record nothing. So each start is written down first, and rubbed out when the
job ends or is stopped in good order.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from puzzles.catalog.models import JobStart
from shakaserver.lib.process_pool import CutShortError

logger = logging.getLogger(__name__)

MOST_CRASHES = 3
# Several workers may take one job together, so starts as close as this count as one.
SAME_START = timedelta(seconds=30)
KEPT_FOR = timedelta(days=7)


class SetAsideError(Exception):
    def __init__(self) -> None:
        super().__init__(f"it stopped the worker {MOST_CRASHES} times, and was set aside")


@contextmanager
def counting_crashes(job: str) -> Iterator[None]:
    """Raise SetAsideError in place of the block. The caller must then take the job off its queue.

    `job` is its name at the desk. Use this outside any transaction.
    """
    now, record = timezone.now(), JobStart.objects.filter(job=job)
    start, is_first = JobStart.objects.get_or_create(job=job)
    if start.set_aside:
        record.update(set_aside=False, starts=1, started_at=now)
    elif not is_first and start.started_at < now - SAME_START:
        if start.starts >= MOST_CRASHES:
            record.update(set_aside=True, started_at=now)
            logger.error("%s stopped the worker %d times, and is set aside.", job, start.starts)
            raise SetAsideError
        record.filter(started_at=start.started_at).update(starts=F("starts") + 1, started_at=now)
    try:
        yield
    except (CutShortError, SystemExit, KeyboardInterrupt):
        record.delete()
        raise
    record.delete()


def jobs_set_aside() -> QuerySet[JobStart]:
    return JobStart.objects.filter(set_aside=True).order_by("-started_at")


def delete_expired() -> None:
    JobStart.objects.filter(started_at__lt=timezone.now() - KEPT_FOR).delete()
