import pytest
from django.conf import settings

from puzzles.catalog.clock import today
from puzzles.catalog.errors import PoolEmptyError
from puzzles.catalog.models import Daily, Pool, Puzzle
from puzzles.catalog.stock import reserve, take_out_of_stock
from tests.factories import client_for, get_pool, make_attempt, make_player, stock

pytestmark = pytest.mark.django_db

KIND = {"genre": "tapa", "size": "6x6", "difficulty": "easy"}


@pytest.fixture
def puzzles():
    """Six in stock, of which a worksheet must leave three."""
    Pool.objects.filter(pk=get_pool(*KIND.values()).pk).update(target=6)
    return stock(*KIND.values(), count=6)


def order(client, count, **changes):
    return client.post("/api/v1/worksheets/puzzles/", KIND | {"count": count} | changes)


def codes(response):
    assert response.status_code == 200, response.json()
    return set(response.json()["codes"])


def in_stock():
    return Puzzle.objects.in_stock().count()


def test_puzzles_that_were_given_out_come_before_stock(puzzles):
    take_out_of_stock(puzzles[0])
    assert codes(order(client_for(None), 1)) == {puzzles[0].code}
    assert in_stock() == 5


def test_a_second_sheet_has_other_puzzles_and_another_teacher_reuses_both(puzzles):
    teacher = client_for(None)
    first, second = codes(order(teacher, 2)), codes(order(teacher, 1))
    assert not first & second
    assert codes(order(client_for(None), 3)) == first | second
    assert in_stock() == 3


def test_a_puzzle_that_the_teacher_has_played_is_not_fresh(puzzles):
    teacher = make_player()
    take_out_of_stock(puzzles[0])
    make_attempt(teacher, puzzles[0])
    assert puzzles[0].code not in codes(order(client_for(teacher), 2))


def test_no_daily_and_no_held_puzzle_is_chosen(puzzles):
    pool = puzzles[0].pool
    old = Daily.objects.create(genre="tapa", date=today().replace(2020, 1, 1), puzzle=reserve(pool))
    held = reserve(pool, old.ends_at.replace(year=2999))
    assert codes(order(client_for(None), 1)).isdisjoint({old.puzzle.code, held.code})


def test_half_the_stock_is_kept_and_the_rest_is_made_while_the_teacher_waits(puzzles):
    teacher = client_for(make_player())
    refused = order(teacher, 5)
    assert (refused.status_code, refused.json()["code"]) == (503, "pool_filling")
    assert in_stock() == 6
    assert not Puzzle.objects.filter(disclosed=True).exists()
    assert get_pool(*KIND.values()).wanted_count == 8

    stock(*KIND.values(), count=2)
    assert len(codes(order(teacher, 5))) == 5
    assert in_stock() == 3


def test_a_printed_puzzle_is_never_reserved(puzzles):
    printed = codes(order(client_for(None), 3))
    pool = puzzles[0].pool
    assert printed.isdisjoint(reserve(pool).code for _ in range(3))
    with pytest.raises(PoolEmptyError):
        reserve(pool)
    assert set(Puzzle.objects.filter(disclosed=True).values_list("code", flat=True)) == printed


def test_a_stopped_pool_repeats_and_says_how_many_it_has(puzzles):
    Pool.objects.update(paused=True)
    teacher = client_for(None)
    assert codes(order(teacher, 3)) == codes(order(teacher, 3))
    refused = order(teacher, 4)
    assert (refused.status_code, refused.json()["code"]) == (409, "too_few_puzzles")
    assert "3 can be printed" in refused.json()["detail"]


@pytest.mark.parametrize("scope", ["worksheet_pool", "worksheet_address"])
def test_stock_is_rationed_and_a_refusal_costs_nothing(puzzles, monkeypatch, scope):
    monkeypatch.setitem(settings.REST_FRAMEWORK["DEFAULT_THROTTLE_RATES"], scope, "2/day")
    teacher = client_for(make_player())
    refused = order(teacher, 3)
    assert refused.status_code == 429
    assert "Ask for fewer" in refused.json()["detail"]
    assert int(refused["Retry-After"]) > 0
    assert in_stock() == 6
    printed = codes(order(teacher, 2))
    assert order(teacher, 1).status_code == 429
    assert codes(order(client_for(None), 2)) == printed


@pytest.mark.parametrize("change", [{"count": 0}, {"count": 25}, {"size": "3x40"}])
def test_a_bad_order_is_refused(change):
    assert order(client_for(None), **{"count": 1} | change).status_code == 400
