from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from puzzles.catalog import jobs, pools
from puzzles.catalog.models import Pool, Puzzle, PuzzleSource
from puzzles.catalog.pools import fill_one
from puzzles.catalog.stock import draw, store_puzzle
from puzzles.engine.analysis import analyse
from puzzles.engine.errors import GenerationError
from puzzles.engine.generation import generate
from puzzles.engine.recipe import Recipe
from puzzles.engine.symmetry import orientations
from puzzles.genres import genre_names
from tests.concurrency import at_once
from tests.factories import generated, get_pool, make_puzzle

pytestmark = pytest.mark.django_db


def pool_of(target, *kind, **fields):
    pool = get_pool(*kind)
    Pool.objects.filter(pk=pool.pk).update(target=target, **fields)
    return get_pool(*kind)


def fill(pool):
    while fill_one(pool.pk):
        pass
    pool.refresh_from_db()


def test_there_is_a_pool_for_each_genre_size_and_difficulty():
    assert Pool.objects.count() == 2 * 9 * 3


@pytest.mark.parametrize("genre", genre_names())
def test_a_pool_fills_to_its_target_with_puzzles_that_their_seeds_rebuild(genre):
    pool = pool_of(5, genre)

    fill(pool)

    assert 5 <= pool.puzzles.count() <= 6
    for puzzle in pool.puzzles.all():
        recipe = Recipe(*pool.kind, puzzle.seed_technique or None)
        assert puzzle.kind == pool.kind
        assert generate(pool.rules, recipe, puzzle.seed).grid == puzzle.clues


def test_a_pool_grows_as_its_stock_is_given_out():
    pool = pool_of(2, "shakashaka", "8x8", "easy")
    fill(pool)
    draw(pool.puzzles.order_by("pk"))

    fill(pool)

    assert (pool.puzzles.count(), pool.puzzles.in_stock().count()) == (3, 2)


def test_a_pool_keeps_stock_for_each_of_its_levels():
    pool = pool_of(6, "shakashaka", "5x5", "easy")

    fill(pool)

    assert pool.puzzles.count() == 6
    assert pool.puzzles.using_technique("clue-zero").count() >= 3
    assert pool.puzzles.using_technique("clue-sat").count() >= 3


def test_a_wanted_technique_is_made_even_in_a_full_pool():
    pool = pool_of(1, "shakashaka", "8x8", "easy")
    fill(pool)
    pool.puzzles.update(techniques=[])
    Pool.objects.update(wanted_at=timezone.now(), wanted_technique="inner-corner")

    fill(pool)

    assert pool.puzzles.using_technique("inner-corner").count() == 1
    assert (pool.wanted_at, pool.wanted_technique) == (None, "")


def test_a_pool_that_needs_approval_holds_its_puzzles_back():
    pool = pool_of(2, "shakashaka", "8x8", "easy", needs_approval=True)

    fill(pool)

    assert (pool.puzzles.count(), pool.puzzles.servable().count()) == (2, 0)


def test_dropping_approval_lets_a_pool_fill_past_its_review_queue():
    pool = pool_of(2, "shakashaka", "8x8", "easy", needs_approval=True)
    fill(pool)
    Pool.objects.update(needs_approval=False)

    fill(pool)

    assert pool.puzzles.servable().count() == 2


def test_a_paused_pool_is_not_filled():
    assert not fill_one(pool_of(2, paused=True).pk)


@pytest.mark.parametrize("genre", genre_names())
def test_a_puzzle_is_stored_once_in_all_its_orientations(genre):
    puzzle = make_puzzle(genre)

    for grid in orientations(puzzle.clues, {}, {}):
        graded = analyse(puzzle.rules, grid).puzzle
        assert store_puzzle(puzzle.rules, graded, source=PuzzleSource.IMPORTED) == (puzzle, False)


@pytest.mark.django_db(transaction=True)
def test_several_workers_on_one_pool_stop_at_its_target():
    pool = pool_of(5, "shakashaka", "8x8", "easy")

    at_once(fill, [Pool.objects.get(pk=pool.pk) for _ in range(4)])

    assert Puzzle.objects.count() == 5


def test_a_dry_pool_rests_for_longer_each_time_until_it_finds_something_new(monkeypatch):
    pool = pool_of(2, "shakashaka", "8x8", "easy")
    only_one = generated(pool.genre, pool.kind, None, 0)
    monkeypatch.setattr(jobs, "generate_timed", lambda *args: (only_one, 0.1))

    rests = []
    with time_machine.travel(timezone.now(), tick=False) as clock:
        for _ in range(3):
            fill(pool)
            rests.append(pool.resting_until - timezone.now())
            assert not pool.can_grow
            clock.shift(rests[-1])
        assert "in the catalog already" in pool.last_failure
        monkeypatch.undo()
        fill(pool)

    assert rests == [timedelta(seconds=seconds) for seconds in (30, 60, 120)]
    assert (pool.puzzles.count(), pool.rests_in_a_row) == (2, 0)


@pytest.mark.parametrize("error", [GenerationError("out of budget"), KeyError("a bug")])
def test_failures_are_recorded_and_the_third_rests_only_that_pool(monkeypatch, error):
    def fail(*args):
        raise error

    pool = get_pool()
    monkeypatch.setattr(jobs, "generate_timed", fail)
    fill_one(pool.pk)
    fill_one(pool.pk)
    assert get_pool().can_grow

    fill(pool)

    assert pool.last_failure == str(error)
    assert pool.resting_until == pool.last_failure_at + pools.FIRST_REST
    assert Pool.objects.fillable().count() == Pool.objects.count() - 1
