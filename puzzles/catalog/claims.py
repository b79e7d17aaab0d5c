"""Claims keep two workers from spending their time on one pool.

They lapse, so a lost task or a killed worker only delays a pool. Nothing depends on them for
correctness: `filling` checks the shortfall again under a lock before it stores a puzzle.
"""

from datetime import timedelta

from django.utils import timezone

from puzzles.catalog.models import Pool

CLAIM_TIME = timedelta(seconds=30)


def claim(pool: Pool) -> bool:
    now = timezone.now()
    unclaimed = Pool.objects.filter(pk=pool.pk).exclude(claimed_until__gt=now)
    return unclaimed.update(claimed_until=now + CLAIM_TIME) == 1


def release(pool_id: int) -> None:
    Pool.objects.filter(pk=pool_id).update(claimed_until=None)


def release_all() -> None:
    Pool.objects.update(claimed_until=None)


def count_claimed() -> int:
    return Pool.objects.filter(claimed_until__gt=timezone.now()).count()
