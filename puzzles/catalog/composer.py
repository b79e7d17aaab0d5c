"""Composes the boards of challenges and giants, one for each day that lacks one."""

import logging
import secrets
import time
from contextlib import nullcontext, suppress
from datetime import date, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from puzzles.catalog import jobs, pools
from puzzles.catalog.clock import today
from puzzles.catalog.dailies import assign_daily, coming_days, fit_for_series, lock_pool
from puzzles.catalog.errors import PoolEmptyError
from puzzles.catalog.jobs import Shown
from puzzles.catalog.models import (
    Daily,
    Pool,
    PuzzleSource,
    PuzzleStatus,
    Slot,
    SlotQuerySet,
    generator_version,
)
from puzzles.catalog.patterns import shown_by
from puzzles.catalog.series import SYMMETRY, Series
from puzzles.catalog.stock import store_puzzle
from puzzles.engine.errors import PuzzleError
from puzzles.engine.reasoning import GradedPuzzle
from puzzles.engine.recipe import Recipe, Style
from puzzles.genres import genre_names
from shakaserver.lib import heartbeat, process_pool

logger = logging.getLogger(__name__)

RENEWAL_SECONDS = 10


class Gap(NamedTuple):
    """A day of a challenge or a giant that has no puzzle."""

    slot: Slot
    day: date

    @property
    def series(self) -> Series:
        return Series(self.slot.series)

    @property
    def is_awaited(self) -> bool:
        return self.slot.wanted_at is not None and self.day <= today()


def gaps() -> list[Gap]:
    """Those that composing can fill: awaited ones, then the earliest, small boards first."""
    live = Daily.objects.not_over().filter(puzzle__status=PuzzleStatus.LIVE)
    scheduled = set(live.values_list("genre", "series", "date"))
    found = [
        Gap(slot, day)
        for slot in Slot.objects.filter(genre__in=genre_names()).exclude(series=Series.DAILY)
        for day in coming_days(Series(slot.series))
        if day.weekday() == slot.weekday and (slot.genre, slot.series, day) not in scheduled
    ]
    found.sort(key=lambda gap: (not gap.is_awaited, max(gap.day, today()), gap.slot.size.area))
    return [gap for gap in found if _needs_a_board(gap.slot)]


def next_gap() -> Gap | None:
    """The gap that a worker should fill now. Unless someone is waiting, only one does so."""
    if _unclaimed().filter(wanted_at__isnull=False).exists():
        free = set(_unclaimed())
        if awaited := [gap for gap in gaps() if gap.is_awaited and gap.slot in free]:
            return awaited[0]
        # What is still marked has been filled in some other way, or can no longer be.
        Slot.objects.filter(pk__in=[slot.pk for slot in free if slot.wanted_at]).update(
            wanted_at=None
        )
    is_busy = Slot.objects.filter(claimed_until__gt=timezone.now()).exists()
    if is_busy or settings.POOL_STYLE != Style.COMPOSED:
        return None
    gap = next(iter(gaps()), None)
    return gap if gap and _pools_can_spare_a_worker(gap) else None


def hurry(slot: Slot) -> bool:
    """Put a slot's board first. Return False if it is being made already."""
    Slot.objects.filter(pk=slot.pk, wanted_at=None).update(wanted_at=timezone.now())
    return _unclaimed().filter(pk=slot.pk).exists()


def any_waiting() -> bool:
    """Whether a player is waiting for a board that no worker has begun."""
    return _unclaimed().filter(wanted_at__isnull=False).exists()


def fill(gap: Gap, *, as_worker: bool = False) -> bool:
    """Make one try at a gap's board. Return False if another worker has it, or it failed.

    A giant takes minutes, so a worker never drops a board: it serves those who wait meanwhile.
    """
    slot, seed = gap.slot, secrets.token_hex(16)
    itself = Slot.objects.filter(pk=slot.pk)
    if not _claim(_unclaimed().filter(pk=slot.pk)):
        return False
    renewal = time.monotonic() + RENEWAL_SECONDS

    def meanwhile() -> None:
        nonlocal renewal
        if time.monotonic() >= renewal:
            renewal = time.monotonic() + RENEWAL_SECONDS
            _claim(itself)
            heartbeat.beat()
        _serve_others(slot)

    recipe = Recipe(*slot.kind, options={SYMMETRY: True}, style=Style.COMPOSED)
    try:
        with process_pool.interleaving(meanwhile) if as_worker else nullcontext():
            graded, _ = process_pool.run(jobs.generate_timed, slot.genre, recipe, seed)
            shown = shown_by(slot.rules, graded)
    except process_pool.CutShortError:
        itself.update(claimed_until=None)
        return False
    except Exception as error:
        if not isinstance(error, PuzzleError):
            logger.exception("Composing the %s failed", slot)
        reason = f"the {slot.series} of {gap.day}: {str(error) or type(error).__name__}"
        failure = {"last_failure": reason, "last_failure_at": timezone.now()}
        Pool.objects.of_kind(slot.rules, slot.kind).update(**failure)
        # The claim is left to lapse, so that the pools get their turn before the next try.
        _claim(itself)
        return False
    _keep(gap, seed, graded, shown)
    itself.update(claimed_until=None)
    return True


def release_all_claims() -> None:
    Slot.objects.update(claimed_until=None)


@transaction.atomic
def _keep(gap: Gap, seed: str, graded: GradedPuzzle, shown: Shown) -> None:
    """The day takes its board in the same transaction, so free play cannot draw it first."""
    genre, style = gap.slot.rules, Style.COMPOSED
    lock_pool(genre, gap.day, gap.series)
    store_puzzle(
        genre,
        graded,
        source=PuzzleSource.GENERATED,
        pool=Pool.objects.ensure(genre, gap.slot.kind, target=0),
        shown=shown,
        seed=seed,
        seed_options=[SYMMETRY],
        style=style.value,
        generator_version=generator_version(genre, style),
    )
    # The board may await approval, or a curator may have given the slot another kind.
    with suppress(PoolEmptyError):
        if gap.day in coming_days(gap.series):
            assign_daily(genre, gap.day, gap.series)


def _unclaimed() -> SlotQuerySet:
    return Slot.objects.exclude(claimed_until__gt=timezone.now())


def _claim(slots: SlotQuerySet) -> bool:
    return slots.update(claimed_until=timezone.now() + pools.CLAIM_TIME) == 1


def _needs_a_board(slot: Slot) -> bool:
    """Not if its pool is stopped, or has one that waits to be approved or scheduled."""
    pool = Pool.objects.of_kind(slot.rules, slot.kind).first()
    return pool is None or not (
        pool.paused or pool.retired or fit_for_series(pool.puzzles.in_stock())
    )


def _pools_can_spare_a_worker(gap: Gap) -> bool:
    """Today's and tomorrow's boards wait until no pool is empty, and others until half full."""
    share = 0 if gap.day <= today() + timedelta(days=1) else 0.5
    growing = Pool.objects.fillable().filter(target__gt=0).with_stock()
    return all(pool.stock > share * pool.target for pool in growing)


def _serve_others(slot: Slot) -> None:
    """Serve whoever else is waiting. An awaited board lets only smaller ones go ahead of it."""
    pools.serve_the_waiting()
    if any_waiting() and (gap := next_gap()) and gap.is_awaited and gap.slot != slot:
        is_awaited = Slot.objects.filter(pk=slot.pk, wanted_at__isnull=False).exists()
        if not is_awaited or gap.slot.size.area < slot.size.area:
            fill(gap, as_worker=True)
