"""Composed stock, the plain boards that stand in for it, and how slow boards give way."""

from dataclasses import replace
from datetime import timedelta

import pytest
import time_machine
from django.db.models import F
from django.utils import timezone, translation

from puzzles.catalog import pools
from puzzles.catalog.clock import day_end, today
from puzzles.catalog.dailies import schedule_ahead
from puzzles.catalog.models import Daily, Pool, Puzzle
from puzzles.catalog.pools import fill_one, next_recipe
from puzzles.catalog.stock import draw_best, reserve, store_puzzle
from puzzles.catalog.tasks import fill_pool, hurry
from puzzles.engine.errors import GenerationError
from puzzles.engine.generation import generate
from puzzles.engine.messages import _, ngettext
from puzzles.engine.recipe import Recipe, Style
from puzzles.genres import get_genre
from shakaserver.lib import process_pool
from tests.factories import fill_only, generated, get_pool, make_player, stock

pytestmark = pytest.mark.django_db

SMALL = ("tapa", "6x6", "medium")


@pytest.fixture(autouse=True)
def _composed_site(settings):
    settings.POOL_STYLE = "composed"


@pytest.fixture
def pool():
    fill_only(get_pool(*SMALL), target=2)
    return get_pool(*SMALL)


@pytest.fixture
def compose_with(monkeypatch):
    """Put a function in the place of a draft of Tapa's composer."""
    tapa = get_genre("tapa")
    composer = tapa.composer
    return lambda draft: monkeypatch.setattr(tapa, "composer", replace(composer, draft=draft))


def fill(pool):
    while fill_one(pool.pk):
        pass
    pool.refresh_from_db()


def styles_in_stock(pool):
    return list(pool.puzzles.in_stock().order_by("pk").values_list("style", flat=True))


def as_composed(puzzles):
    """Serving reads only the label, and plain boards are quicker to make."""
    Puzzle.objects.filter(pk__in=[puzzle.pk for puzzle in puzzles]).update(style="composed")
    return puzzles


def test_a_pool_stocks_composed_boards_that_their_seeds_and_version_rebuild(pool):
    fill(pool)

    assert styles_in_stock(pool) == ["composed", "composed"]
    puzzle = pool.puzzles.first()
    again = generate(pool.rules, Recipe(*pool.kind, style=Style.COMPOSED), puzzle.seed)
    assert (puzzle.clues, puzzle.idea_text) == (again.grid, again.idea)
    assert puzzle.generator_version == pool.rules.composer.version


def test_a_pool_is_plain_by_a_curators_choice_or_the_sites_or_for_its_size(pool, settings):
    assert next_recipe(get_pool("shakashaka", "5x5", "easy")).style == Style.PLAIN
    pool.style = "plain"
    assert next_recipe(pool).style == Style.PLAIN
    settings.POOL_STYLE, pool.style = "plain", ""
    assert next_recipe(pool).style == Style.PLAIN
    pool.style = "composed"
    assert next_recipe(pool).style == Style.COMPOSED


def test_an_idea_is_stored_as_keys_and_read_in_the_readers_language(pool, monkeypatch):
    idea = ngettext("%(count)s %(shape)s", "%(count)s %(shape)ss", 2, shape=_("ring"))
    graded = replace(generated("tapa", pool.kind, None, 0), idea=idea)
    store_puzzle(pool.rules, graded, source="generated")
    puzzle = Puzzle.objects.get()
    assert puzzle.idea_text == "2 rings"

    monkeypatch.setattr(translation, "gettext", str.upper)

    assert puzzle.idea_text == "2 RINGs"


def test_an_empty_pool_makes_one_plain_board_for_a_waiting_player_and_then_composes(pool):
    hurry(pool)

    fill_one(pool.pk)
    assert styles_in_stock(pool) == ["plain"]
    fill(pool)

    assert styles_in_stock(pool) == ["composed", "composed"]


def test_plain_stock_is_replaced_one_for_one_and_stays_playable(pool):
    old = stock(*SMALL, count=2)

    fill_one(pool.pk)
    assert styles_in_stock(pool) == ["plain", "composed"]
    fill(pool)

    assert styles_in_stock(pool) == ["composed", "composed"]
    assert set(old) < set(pool.puzzles.servable())


def test_approved_plain_stock_stays_while_composed_boards_await_approval(pool):
    stock(*SMALL, count=2)
    Pool.objects.update(needs_approval=True)

    fill(pool)

    assert styles_in_stock(pool) == ["plain", "plain", "composed", "composed"]


def test_composed_boards_are_drawn_and_reserved_before_older_plain_ones(pool):
    plain, first, second = stock(*SMALL, count=3)
    as_composed([first, second])

    assert draw_best(pool, pool.puzzles.order_by("pk")) == first
    assert [reserve(pool), reserve(pool)] == [second, plain]


def test_a_puzzle_that_older_hints_described_is_drawn_last(pool):
    stale, fresh = stock(*SMALL, count=2)
    Puzzle.objects.filter(pk=stale.pk).update(hints_version=F("hints_version") - 1)

    assert draw_best(pool, pool.puzzles.order_by("pk")) == fresh
    assert draw_best(pool, pool.puzzles.exclude(pk=fresh.pk)) == stale


@pytest.mark.parametrize(("seconds_left", "replaced"), [(3600, [1, 3]), (10, [3, 4])])
def test_coming_plain_dailies_get_composed_boards_unless_pinned_or_about_to_begin(
    seconds_left, replaced
):
    def by_day():
        return {(daily.date - today()).days: daily.puzzle for daily in Daily.objects.all()}

    with time_machine.travel(day_end(today()) - timedelta(seconds=seconds_left), tick=False):
        *_, one, another = stock("tapa", count=11)
        schedule_ahead()
        before = by_day()
        Daily.objects.filter(date=today() + timedelta(days=2)).update(pinned=True)
        as_composed([one, another])

        schedule_ahead()

        changed = {day: puzzle for day, puzzle in by_day().items() if puzzle != before[day]}
    assert changed == dict(zip(replaced, [one, another], strict=True))


def test_a_pool_whose_composer_keeps_failing_fills_with_plain_boards_for_a_while(
    pool, compose_with
):
    def fail(*args):
        raise GenerationError("no luck")

    compose_with(fail)

    fill(pool)

    assert styles_in_stock(pool) == ["plain", "plain"]
    assert (pool.can_grow, pool.last_failure) == (True, "no luck")
    with time_machine.travel(timezone.now() + pools.PLAIN_SPELL):
        assert next_recipe(pool).style == Style.COMPOSED


def never_finish(recipe, rng, budget):
    while True:
        budget.spend(0)


def wait_for_a_pool():
    Pool.objects.filter(pk=get_pool().pk).update(paused=False)
    hurry(get_pool())


def wait_for_an_own_puzzle():
    make_player().own_puzzles.create(genre="tapa")


@pytest.mark.parametrize("wait", [wait_for_a_pool, wait_for_an_own_puzzle])
def test_a_slow_board_gives_way_to_a_waiting_player_and_is_no_failure(pool, compose_with, wait):
    def draft(*args):
        wait()
        never_finish(*args)

    compose_with(draft)

    fill_pool(pool.pk)

    pool.refresh_from_db()
    assert (pool.claimed_until, pool.misses_in_a_row, pool.puzzles.count()) == (None, 0, 0)


def test_a_board_that_a_player_waits_for_gives_way_to_nobody(pool, monkeypatch):
    monkeypatch.setattr(process_pool, "POLL_SECONDS", 0)
    wait_for_an_own_puzzle()
    hurry(pool)

    fill_pool(pool.pk)

    assert styles_in_stock(pool) == ["plain"]


def test_a_slow_board_is_dropped_as_a_failure_while_its_claim_still_holds(
    pool, compose_with, monkeypatch
):
    compose_with(never_finish)
    monkeypatch.setattr(pools, "BOARD_SECONDS", 0)

    fill_one(pool.pk, as_worker=True)

    pool.refresh_from_db()
    assert pool.last_failure == "a composed board took over 0 seconds"
    assert pool.last_failure_at < pool.claimed_until
