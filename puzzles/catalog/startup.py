from django.conf import settings

from puzzles.catalog import claims, tasks
from puzzles.catalog.queueing import enqueue


def prepare() -> None:
    """Start filling at once, without waiting for beat's first tick."""
    if settings.EMBEDDED:
        # The embedded queue ended with the last process, and took the claimed tasks with it.
        claims.release_all()
    enqueue(tasks.top_up_pools.delay)
