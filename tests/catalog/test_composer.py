"""The supply of challenges and giants, with real composed boards of 6×6."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from puzzles.catalog import composer, dailies, jobs, pools, tasks
from puzzles.catalog.clock import today
from puzzles.catalog.models import Daily, Pool, Puzzle, Slot
from puzzles.catalog.series import Series
from puzzles.engine.errors import GenerationError
from puzzles.genres import get_genre
from shakaserver.lib import process_pool
from tests.factories import get_pool, shrink_series, stock, stock_series
from tests.play.requests import refusal, start

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def queued(monkeypatch):
    queue = []
    monkeypatch.setattr(tasks, "enqueue", lambda delay, *args: queue.append(delay))
    return queue


def ask(api, series="challenge", genre="tapa"):
    return start(api, genre=genre, series=series)


def meanwhile(monkeypatch, event):
    """Let something happen as a board begins, and have the worker notice at once."""

    def generate(genre, recipe, seed):
        monkeypatch.setattr(jobs, "generate_timed", unhurried)
        event()
        process_pool.checkpoint()
        return unhurried(genre, recipe, seed)

    def unhurried(genre, recipe, seed):
        monkeypatch.setattr(process_pool, "POLL_SECONDS", 60)
        return real(genre, recipe, "test 0")

    real = jobs.generate_timed
    monkeypatch.setattr(process_pool, "POLL_SECONDS", 0)
    monkeypatch.setattr(jobs, "generate_timed", generate)


def test_the_challenge_climbs_through_the_week_and_the_giant_has_one_slot(genre_name):
    def kinds(series):
        slots = Slot.objects.filter(genre=genre_name, series=series)
        return [(slot.size.area, slot.kind.difficulty.rank) for slot in slots]

    names = [f"{slot.size} {slot.difficulty}" for slot in Slot.objects.filter(genre=genre_name)]
    assert (names[0], names[6], names[-1]) == ("8x8 medium", "15x15 hard", "20x20 medium")
    assert kinds("challenge") == sorted(set(kinds("challenge")))
    assert [len(kinds(series)) for series in Series] == [7, 7, 1]


@pytest.mark.parametrize(("genre_name", "series"), [("tapa", "challenge"), ("shakashaka", "giant")])
def test_a_series_waits_for_a_symmetric_board_and_takes_no_stand_in(
    api, queued, genre_name, series
):
    shrink_series()
    stock("tapa", "6x6", "easy")

    waiting = ask(api, series, genre_name)
    assert (refusal(waiting), waiting["Retry-After"]) == ((503, "pool_filling"), "2")
    assert queued == [tasks.compose_for_series.delay]
    assert pools.someone_is_waiting()
    tasks.compose_for_series()

    grid = ask(api, series, genre_name).json()["grid"]
    clues = [token != "." for row in grid for token in row]
    assert clues == clues[::-1]
    assert Daily.objects.get().puzzle.style == "composed"
    assert not pools.someone_is_waiting()


def test_a_pool_that_only_a_series_needs_is_not_offered_and_keeps_no_stock(api):
    Slot.objects.filter(series="challenge").update(rows=6, cols=9, difficulty="medium")

    ask(api)

    pool = Pool.objects.get(genre="tapa", rows=6, cols=9)
    assert (pool.offered, pool.target) == (False, 0)


def test_a_board_that_someone_has_seen_is_never_a_challenge(api):
    stock_series()
    Puzzle.objects.update(drawn_at=timezone.now())

    assert refusal(ask(api)) == (503, "pool_filling")


def test_a_slow_giant_outlasts_a_fills_limit_and_keeps_its_claim(api, monkeypatch):
    shrink_series()
    ask(api, "giant")
    now = composer.time.monotonic
    with time_machine.travel(timezone.now()) as clock:

        def ten_minutes_pass():
            clock.shift(600)
            monkeypatch.setattr(composer.time, "monotonic", lambda: now() + 600)
            process_pool.checkpoint()
            assert composer.next_gap() is None

        meanwhile(monkeypatch, ten_minutes_pass)
        tasks.compose_for_series()

    assert Daily.objects.get().series == "giant"


@pytest.mark.parametrize("series", ["daily", "challenge"])
def test_a_quicker_board_is_made_in_the_middle_of_a_giant_which_is_not_lost(
    api, monkeypatch, series
):
    shrink_series()
    Slot.objects.filter(series="giant").update(rows=7, cols=7)
    ask(api, "giant")
    answers = []

    def another_player_asks():
        answers.append(ask(api, series).status_code)
        process_pool.checkpoint()
        answers.append(ask(api, series).status_code)

    meanwhile(monkeypatch, another_player_asks)
    tasks.compose_for_series()

    assert answers == [503, 201]
    assert ask(api, "giant").status_code == 201


def test_an_awaited_challenge_does_not_give_way_to_a_giant(api, monkeypatch):
    shrink_series()
    Slot.objects.filter(series="giant").update(rows=7, cols=7)
    ask(api)
    meanwhile(monkeypatch, lambda: ask(api, "giant"))

    tasks.compose_for_series()

    assert Daily.objects.get().series == "challenge"
    assert composer.next_gap().series == "giant"


def test_a_board_that_fails_is_tried_again_later_and_never_turns_plain(api, monkeypatch):
    def fail():
        raise GenerationError("no luck")

    shrink_series()
    ask(api)
    meanwhile(monkeypatch, fail)

    tasks.compose_for_series()

    assert not Puzzle.objects.exists()
    assert "no luck" in get_pool("tapa", "6x6", "easy").last_failure
    assert composer.next_gap() is None
    with time_machine.travel(timezone.now() + pools.CLAIM_TIME + timedelta(seconds=1)):
        assert composer.gaps()[0].series == "challenge"
        assert composer.any_waiting()


def test_a_board_that_awaits_approval_is_made_once_and_scheduled_when_approved(api):
    shrink_series()
    Pool.objects.update(needs_approval=True)
    assert refusal(ask(api)) == (503, "pool_stopped")

    composer.fill(next(gap for gap in composer.gaps() if gap.slot.genre == "tapa"))
    assert "tapa" not in {gap.slot.genre for gap in composer.gaps()}
    Puzzle.objects.update(status="live")
    dailies.schedule_ahead()

    assert Daily.objects.running_on(get_genre("tapa"), today(), Series.CHALLENGE).exists()


def test_boards_are_made_ahead_one_at_a_time_once_no_pool_is_empty(settings):
    shrink_series()
    assert len(composer.gaps()) == 2 * (8 + 2)
    Pool.objects.update(target=0)
    assert composer.next_gap() is None

    settings.POOL_STYLE = "composed"
    Pool.objects.filter(pk=get_pool().pk).update(target=5)
    assert composer.next_gap() is None
    stock()
    gap = composer.next_gap()
    assert gap.day <= today()

    Slot.objects.filter(pk=gap.slot.pk).update(claimed_until=timezone.now() + pools.CLAIM_TIME)
    assert composer.next_gap() is None
