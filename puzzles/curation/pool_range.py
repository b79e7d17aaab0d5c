"""Which pools a site has, and which of them it offers."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.dates import WEEKDAYS
from django.utils.text import get_text_list

from puzzles.catalog.models import BIG_TARGET, DEFAULT_TARGET, Pool, PoolQuerySet, Slot
from puzzles.curation.errors import RefusedError
from puzzles.engine.errors import RecipeError
from puzzles.engine.generation import validate_recipe
from puzzles.engine.genre import Genre
from puzzles.engine.guide import Kind
from puzzles.engine.recipe import Recipe


def ensure_can_generate(genre: Genre, kind: Kind) -> None:
    try:
        validate_recipe(genre, Recipe(*kind))
    except RecipeError as error:
        raise RefusedError(f"{error}.") from None


@transaction.atomic
def add(genre: Genre, kind: Kind, *, offered: bool, target: int | None = None) -> Pool:
    """Make a pool, or bring back a retired one with the stock that it had."""
    lock_pools()
    if existing := Pool.objects.in_use().of_kind(genre, kind).first():
        raise RefusedError(f"There is a pool of {existing} already.")
    pool = Pool.objects.ensure(genre, kind)
    pool.retired, pool.offered = False, offered
    pool.target = pool.target if target is None else target
    pool.save()
    return pool


@transaction.atomic
def retire(pools: list[Pool]) -> None:
    lock_pools()
    needs = [f"{pool} is needed by {users}." for pool in pools if (users := _users_of(pool))]
    if needs:
        raise RefusedError(" ".join(["Nothing was retired.", *needs]))
    withdraw(pools)
    _rows(pools).update(retired=True, wanted_at=None, wanted_technique="")


@transaction.atomic
def withdraw(pools: list[Pool]) -> None:
    """Stop offering pools in free play and rooms."""
    lock_pools()
    _rows(pools).update(offered=False)
    for genre in {pool.rules for pool in pools}:
        if not Pool.objects.on_offer().filter(genre=genre.name).exists():
            raise RefusedError(f"Free play needs at least one {genre.title} pool on offer.")


@transaction.atomic
def offer(pools: list[Pool]) -> None:
    """Offer pools in free play and rooms, which brings back any that were retired."""
    lock_pools()
    put_in_use([pool for pool in pools if not pool.offered], needs_stock=True)
    _rows(pools).update(offered=True)


def put_in_use(pools: list[Pool], *, needs_stock: bool) -> None:
    """Bring back retired pools, and give a target to any that needs stock and has none."""
    _rows(pools).update(retired=False)
    for pool in _rows(pools).filter(target=0) if needs_stock else ():
        _rows([pool]).update(target=BIG_TARGET if pool.is_big else DEFAULT_TARGET)


def lock_pools() -> None:
    """Changes to the pools and to the series' patterns take turns, since each checks the other."""
    list(Pool.objects.select_for_update(no_key=True).order_by("pk").values_list("pk"))


def _rows(pools: Iterable[Pool]) -> PoolQuerySet:
    return Pool.objects.filter(pk__in=[pool.pk for pool in pools])


def _users_of(pool: Pool) -> str:
    weekdays: dict[str, list[str]] = {}
    for slot in Slot.objects.filter(genre=pool.genre):
        if slot.kind == pool.kind:
            weekdays.setdefault(slot.series, []).append(slot.get_weekday_display())
    users = [
        f"the {series} ({'every day' if len(days) == len(WEEKDAYS) else ', '.join(days)})"
        for series, days in weekdays.items()
    ]
    users += [f"level {lv.number}" for lv in pool.rules.lineup.levels if lv.kind == pool.kind]
    return str(get_text_list(list(users), "and"))
