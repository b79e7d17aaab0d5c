"""Chooses fresh puzzles for a worksheet, and takes from stock only what it must."""

import math
from collections.abc import Sequence

from django.db.models import Case, When
from django.utils.translation import ngettext
from rest_framework.exceptions import Throttled

from accounts.limits import count_hit, refund_hit
from accounts.models import User
from puzzles.catalog.errors import PoolEmptyError
from puzzles.catalog.models import Pool, Puzzle
from puzzles.catalog.stock import disclose, spare_stock
from puzzles.catalog.tasks import hurry
from puzzles.play.errors import ConflictError
from puzzles.play.start import new_to
from shakaserver.lib.transactions import atomic_with_retries

MOST_FRESH = 24


class TooFewPuzzlesError(ConflictError):
    default_code = "too_few_puzzles"


class _ShortfallError(Exception):
    def __init__(self, missing: int) -> None:
        self.missing = missing


def fresh_puzzles(
    player: User, address: str, pool: Pool, count: int, printed: Sequence[int]
) -> list[Puzzle]:
    """Disclose `count` puzzles that the player has neither played nor `printed`, or else none."""
    try:
        return _choose(player, address, pool, count, printed)
    except _ShortfallError as shortfall:
        missing = shortfall.missing
    if pool.can_grow:
        hurry(pool, count=pool.puzzles.in_stock().count() + missing)
        raise PoolEmptyError(pool)
    message = ngettext(
        "No more puzzles of this kind are being made, and %(count)d can be printed.",
        "No more puzzles of this kind are being made, and %(count)d can be printed.",
        count - missing,
    )
    raise TooFewPuzzlesError(message % {"count": count - missing})


@atomic_with_retries
def _choose(
    player: User, address: str, pool: Pool, count: int, printed: Sequence[int]
) -> list[Puzzle]:
    # Requests queue on the pool's row, so that two at once cannot take the same spare stock.
    pool = Pool.objects.select_for_update(no_key=True).get(pk=pool.pk)
    # A daily's board still counts after its day, for a player who began it in time.
    dailies = Puzzle.objects.filter(daily__isnull=False).values("solution_fingerprint")
    printable = pool.puzzles.servable().exclude(solution_fingerprint__in=dailies)
    # The newest come first, since levels and free play begin with a pool's oldest.
    unseen = new_to([player], printable.exclude(pk__in=printed)).order_by("-disclosed", "-pk")

    chosen = list(unseen.exclude(drawn_at=None)[:count])
    needed, spare = count - len(chosen), spare_stock(pool)
    from_stock = list(unseen.filter(drawn_at=None)[: min(needed, max(spare, 0))])
    chosen += from_stock
    if not pool.can_grow:
        repeats = printable.exclude(drawn_at=None).exclude(pk__in=[each.pk for each in chosen])
        unprinted_first = Case(When(pk__in=printed, then=1), default=0)
        chosen += repeats.order_by(unprinted_first, "pk")[: count - len(chosen)]
    # One that has become a daily or a race since it was read is left out.
    chosen = [puzzle for puzzle in chosen if puzzle.disclosed or disclose(puzzle)]

    is_short = len(chosen) < count
    _charge(pool, address, needed if pool.can_grow else len(from_stock), only_check=is_short)
    if is_short:
        raise _ShortfallError(count - len(chosen))
    return sorted(chosen, key=lambda puzzle: puzzle.effort)


def _charge(pool: Pool, address: str, count: int, *, only_check: bool) -> None:
    """Count puzzles out of stock against the pool and the address. A refusal counts nothing."""
    hits = [("worksheet_pool", f"pool:{pool.pk}"), ("worksheet_address", address)] * count
    wait = max((count_hit(*hit) for hit in hits), default=0)
    if wait or only_check:
        for hit in hits:
            refund_hit(*hit)
    if wait:
        raise _StockLimitError(wait)


class _StockLimitError(Throttled):
    def __init__(self, wait: int) -> None:
        minutes = math.ceil(wait / 60)
        message = ngettext(
            "Too many new puzzles were taken for worksheets this hour. "
            "Ask for fewer, or try again in %(count)d minute.",
            "Too many new puzzles were taken for worksheets this hour. "
            "Ask for fewer, or try again in %(count)d minutes.",
            minutes,
        )
        super().__init__(detail=message % {"count": minutes})
        self.wait = wait
