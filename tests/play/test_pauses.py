from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.merge import merge_guest
from puzzles.catalog.clock import today
from puzzles.catalog.models import Daily
from puzzles.play.models import Exclusion, Mode
from tests.factories import (
    client_for,
    make_attempt,
    make_daily,
    make_daily_attempt,
    make_guest,
    solution_changes,
)
from tests.play.requests import ATTEMPTS, give_up, hint, move, read, refusal, send, start, submit


@pytest.fixture(autouse=True)
def wait(time_machine):
    time_machine.move_to(timezone.localtime().replace(hour=9), tick=False)
    return time_machine.shift


def pause(api, attempt, **body):
    return api.post(f"{ATTEMPTS}{attempt.pk}/pause/", body or None)


def resume(api, attempt, **body):
    return api.post(f"{ATTEMPTS}{attempt.pk}/resume/", body or None)


def clock(api, attempt):
    game = read(api, attempt).json()
    return game["elapsed_ms"] / 1000, game["paused"]


def test_paused_time_is_left_out_of_the_list_the_solve_the_replay_and_stalls(api, attempt, wait):
    first, second = solution_changes(attempt.puzzle)[:2]
    wait(1)
    send(api, attempt, move(first))
    wait(4)
    for _ in range(2):
        assert pause(api, attempt).json()["paused"]
        wait(600)
    [listed] = api.get(ATTEMPTS, {"state": "unfinished"}).json()["results"]
    assert (listed["elapsed_ms"], listed["paused"]) == (5000, True)
    for _ in range(2):
        assert not resume(api, attempt).json()["paused"]
        wait(1)
    send(api, attempt, move(second))
    wait(1)

    assert submit(api, attempt).json()["attempt"]["elapsed_ms"] == 8000
    review = read(api, attempt, "review/").json()
    assert [each["at_ms"] for each in review["moves"]] == [1000, 7000, 8000]
    assert [stall["duration_ms"] for stall in review["stalls"]] == [6000]
    assert refusal(pause(api, attempt)) == refusal(resume(api, attempt)) == (409, "board_closed")


@pytest.mark.parametrize(
    ("act", "seconds"),
    [
        (lambda api, attempt: send(api, attempt, move()), 13),
        (hint, 13),
        (submit, 10),
        (give_up, 10),
    ],
    ids=["move", "hint", "submit", "give_up"],
)
def test_playing_on_ends_a_pause(api, attempt, wait, act, seconds):
    wait(10)
    pause(api, attempt)
    wait(100)
    act(api, attempt)
    wait(3)

    assert clock(api, attempt) == (seconds, False)


def test_a_batch_that_a_pause_overtook_does_not_end_it(api, attempt, wait):
    carried = move(age_ms=500)
    wait(10)
    assert pause(api, attempt, moves=[carried]).json()["seq"] == 1
    wait(2)
    send(api, attempt, carried, move(age_ms=2200))
    wait(60)

    assert clock(api, attempt) == (10, True)


def test_a_pause_that_arrives_again_after_a_quick_reload_changes_nothing(api, attempt, wait):
    parting = {"id": str(uuid4()), "automatic": True}
    wait(10)
    pause(api, attempt, **parting)
    wait(1)
    resume(api, attempt, automatic=True)
    pause(api, attempt, **parting)
    wait(5)

    assert clock(api, attempt) == (15, False)


def test_a_pause_made_offline_counts_from_when_it_was_made(api, attempt, wait):
    wait(100)
    pause(api, attempt, age_ms=90_000)
    resume(api, attempt, age_ms=20_000)
    send(api, attempt, move(age_ms=15_000))

    assert clock(api, attempt) == (30, False)
    assert read(api, attempt, "moves/").json()["moves"][0]["at_ms"] == 15_000


def test_a_pause_from_before_another_devices_move_is_ignored(api, attempt, wait):
    wait(100)
    send(api, attempt, move())
    pause(api, attempt, age_ms=90_000)

    assert clock(api, attempt) == (100, False)


def test_an_automatic_pause_or_resume_leaves_the_players_own_pause(api, attempt):
    assert not pause(api, attempt, automatic=True).json()["paused_by_player"]
    pause(api, attempt)
    pause(api, attempt, automatic=True)

    assert resume(api, attempt, automatic=True).json()["paused_by_player"]


def test_rooms_and_a_daily_begun_on_its_day_never_pause_even_after_midnight(player, api, wait):
    games = [make_attempt(player, mode=mode) for mode in (Mode.RACE, Mode.COOP)]
    games.append(make_daily_attempt(player, make_daily()))
    for _ in range(2):
        for game in games:
            assert not read(api, game).json()["can_pause"]
            assert refusal(pause(api, game)) == refusal(resume(api, game)) == (409, "not_casual")
        wait(timedelta(days=1))


def test_a_daily_from_the_archive_pauses_and_is_too_fast_by_its_time_in_play(player, api, wait):
    daily = make_daily()
    wait(timedelta(days=1))
    start(api, date=str(daily.date))
    attempt = player.attempts.get()
    pause(api, attempt)
    wait(600)
    submit(api, attempt)

    attempt.refresh_from_db()
    assert (attempt.solve_ms, attempt.exclusion) == (0, Exclusion.TOO_FAST)


def test_a_game_whose_puzzle_becomes_secret_leaves_its_pause_and_takes_no_other(api, attempt):
    pause(api, attempt)
    Daily.objects.create(genre=attempt.puzzle.genre, date=today(), puzzle=attempt.puzzle)

    game = resume(api, attempt).json()

    assert (game["paused"], game["can_pause"]) == (False, False)
    assert refusal(pause(api, attempt, moves=[move()])) == (409, "not_casual")
    assert read(api, attempt).json()["seq"] == 1


def test_a_guests_pause_lasts_through_signing_in(player, api, wait):
    guest = make_guest()
    attempt = make_attempt(guest)
    wait(10)
    pause(client_for(guest), attempt)
    assert pause(api, attempt).status_code == 404
    wait(60)
    merge_guest(guest.pk, player)

    assert clock(api, attempt) == (10, True)


def test_a_save_that_ends_a_pause_takes_no_extra_query(api, attempt, django_assert_num_queries):
    send(api, attempt, move())
    with CaptureQueriesContext(connection) as usual:
        send(api, attempt, move())
    count = len(usual)
    pause(api, attempt)

    with django_assert_num_queries(count):
        send(api, attempt, move())
