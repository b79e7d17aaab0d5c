from datetime import timedelta

import pytest
import time_machine
from django.db import transaction
from kombu.exceptions import OperationalError

from puzzles.catalog import pools
from puzzles.catalog.clock import today
from puzzles.catalog.dailies import assign_daily
from puzzles.catalog.errors import PoolEmptyError
from puzzles.catalog.models import Daily, Pool, Puzzle
from puzzles.catalog.pools import neediest_first
from puzzles.catalog.stock import draw, reserve
from puzzles.catalog.tasks import (
    fill_pool,
    hurry,
    hurrying_empty_pools,
    schedule_dailies,
    top_up_pools,
)
from shakaserver.lib.heartbeat import worker_is_alive
from shakaserver.lib.task_queue import enqueue
from tests.factories import fill_only, get_pool, stock

pytestmark = pytest.mark.django_db


@pytest.fixture
def published(queued_tasks, django_capture_on_commit_callbacks):
    """Run a task, and return the arguments of those that it queued."""

    def run(task, *args):
        with django_capture_on_commit_callbacks(execute=True):
            task(*args)
        return [args for _, args in queued_tasks()]

    return run


def test_pools_fill_in_the_order_awaited_dailies_first_levels_emptiest():
    stock("shakashaka", "5x5", "medium")
    stock("shakashaka")
    hurry(get_pool("tapa", "12x12", "hard"))

    order = [str(pool) for pool in neediest_first()]

    assert order[:6] == [
        "Tapa 12×12 hard",
        "Tapa 8×8 medium",
        "Shakashaka 7×7 easy",
        "Shakashaka 5×5 easy",
        "Tapa 6×6 easy",
        "Tapa 7×7 easy",
    ]
    big = [name for name in order if "15×15" in name or "20×20" in name]
    assert order[-len(big) - 1 :] == ["Shakashaka 5×5 medium", *big]


def test_only_a_few_fills_are_ever_queued(settings, published):
    settings.PARALLEL_FILLS = 2

    assert published(top_up_pools) == [[get_pool("shakashaka").pk], [get_pool("tapa").pk]]
    assert published(top_up_pools) == []


def test_a_lost_fill_is_queued_again_when_its_claim_lapses(published):
    lost = published(top_up_pools)

    with time_machine.travel(pools.CLAIM_TIME + timedelta(seconds=1)):
        assert published(top_up_pools) == lost


def test_a_fill_hands_on_to_the_next_and_delivered_twice_adds_nothing(published):
    pool = get_pool("shakashaka", "8x8", "easy")
    fill_only(pool, target=1)
    pools.claim(pool)

    assert published(fill_pool, pool.pk) == [[]]
    fill_pool(pool.pk)

    assert (Puzzle.objects.count(), pools.count_claimed()) == (1, 0)
    assert published(top_up_pools) == []


def test_a_pool_is_hurried_though_the_transaction_that_found_it_empty_rolls_back():
    with pytest.raises(PoolEmptyError), hurrying_empty_pools(), transaction.atomic():
        reserve(get_pool())

    assert Pool.objects.exclude(wanted_at=None).get() == get_pool()


def test_a_broker_that_is_down_fails_no_request(caplog, django_capture_on_commit_callbacks):
    def refuse():
        raise OperationalError("connection refused")

    with django_capture_on_commit_callbacks(execute=True):
        enqueue(refuse)

    assert "the broker is unreachable" in caplog.text


def test_a_worker_counts_as_alive_for_a_minute_after_a_top_up():
    assert not worker_is_alive()
    top_up_pools()
    assert worker_is_alive()
    with time_machine.travel(timedelta(seconds=61)):
        assert not worker_is_alive()


def test_dailies_are_scheduled_a_week_ahead_as_far_as_the_stock_goes():
    stock("shakashaka", count=9)
    stock("tapa", count=2)

    schedule_dailies()
    schedule_dailies()

    def days(genre):
        return sorted((daily.date - today()).days for daily in Daily.objects.filter(genre=genre))

    assert (days("shakashaka"), days("tapa")) == ([0, 1, 2, 3, 4, 5, 6, 7], [0, 1])


def test_a_daily_is_neither_a_served_puzzle_nor_one_with_the_same_solution():
    served, twin, unseen = stock(count=3)
    Puzzle.objects.filter(pk=twin.pk).update(solution_fingerprint=served.solution_fingerprint)
    draw(Puzzle.objects.order_by("pk"))

    assert assign_daily(served.rules, today()).puzzle == unseen
