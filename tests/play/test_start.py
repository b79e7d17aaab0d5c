from base64 import b64encode
from datetime import timedelta
from urllib.parse import urlencode

import pytest
from django.utils import timezone

from accounts.models import User
from puzzles.catalog.models import Pool, Puzzle, PuzzleStatus
from puzzles.catalog.stock import reserve
from puzzles.play.models import Attempt
from tests.factories import (
    client_for,
    get_pool,
    make_attempt,
    make_daily,
    make_player,
    make_puzzle,
    solve,
    stock,
)
from tests.play.requests import ATTEMPTS, hint, move, read, refusal, send, start, submit

FREE = {"mode": "free", "size": "7x7", "difficulty": "easy"}


def served(api, times):
    attempts = [start(api, **FREE).json()["id"] for _ in range(times)]
    return [Attempt.objects.get(pk=attempt).puzzle for attempt in attempts]


def test_a_visitors_first_start_makes_a_guest_who_can_come_back(db, genre_name):
    stock(genre_name)
    visitor = client_for(None)

    first = start(visitor, genre=genre_name)

    assert first.status_code == 201
    assert visitor.get(f"{ATTEMPTS}{first.json()['id']}/").json()["grid"] == first.json()["grid"]
    assert User.objects.get().is_guest


def test_free_play_never_repeats_while_the_pool_can_grow(api):
    puzzles = stock(count=3)

    assert served(api, 3) == puzzles
    assert refusal(start(api, **FREE)) == (503, "pool_filling")


def test_players_share_old_puzzles_before_the_stock_is_touched(api):
    first, _ = stock(count=2)

    assert served(api, 1) == served(client_for(make_player()), 1) == [first]
    assert Pool.objects.with_stock().get(pk=first.pool_id).stock == 1


def test_a_pool_that_can_grow_no_more_repeats_the_longest_unseen_first(api):
    puzzles = stock(count=2)
    Pool.objects.update(resting_until=timezone.now() + timedelta(hours=1))

    assert served(api, 5) == [*puzzles, *puzzles, puzzles[0]]


def test_an_empty_pool_says_when_to_retry_and_is_filled_first(
    api, queued_tasks, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        response = start(api, **FREE)

    assert (response.status_code, response["Retry-After"]) == (503, "1")
    assert (response.json()["stock"], response.json()["target"]) == (0, 20)
    assert queued_tasks() == [("puzzles.catalog.tasks.fill_pool", [get_pool().pk])]
    assert get_pool().wanted_at is not None


def test_an_empty_pool_that_is_paused_promises_nothing(api):
    Pool.objects.update(paused=True)

    assert refusal(start(api, **FREE)) == (503, "pool_stopped")


@pytest.mark.parametrize("status", ["pending", "rejected", "retired"])
def test_only_live_puzzles_are_served(api, status):
    stock()
    Puzzle.objects.update(status=status)

    assert start(api, **FREE).status_code == 503


def test_a_held_puzzle_is_served_nowhere_else(api):
    puzzle = make_puzzle()
    reserve(puzzle.pool, timezone.now() + timedelta(minutes=5))

    assert start(api, **FREE).status_code == 503
    assert refusal(start(api, "puzzle", puzzle=puzzle.code)) == (403, "puzzle_held")


def test_a_puzzle_with_the_solution_of_the_daily_is_not_served(api):
    daily, twin = make_daily(), make_puzzle()
    Puzzle.objects.update(solution_fingerprint=daily.puzzle.solution_fingerprint)

    assert start(api, **FREE).status_code == 503
    assert refusal(start(api, "puzzle", puzzle=twin.code)) == (403, "puzzle_held")


def test_choosing_takes_a_fixed_number_of_queries(api, django_assert_num_queries):
    stock(count=4)
    served(api, 2)

    with django_assert_num_queries(14):
        start(api, **FREE)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"genre": "sudoku"}, '"sudoku" is not a genre: choose from shakashaka, tapa'),
        ({"mode": "race"}, "mode"),
        ({"mode": "free", "size": "7x7"}, "difficulty: Mode free needs this"),
        ({**FREE, "size": "seven"}, "write ROWSxCOLS"),
        ({**FREE, "size": "11x11"}, "it comes in 5x5"),
        ({**FREE, "size": "999999x7"}, "it comes in 5x5"),
        ({**FREE, "difficulty": "expert"}, "choose from easy, medium, hard"),
        ({"mode": "level", "level": 0}, "has levels 1 to 12"),
        ({"mode": "practice", "technique": "ring"}, "has no technique 'ring'"),
    ],
)
def test_a_bad_request_is_told_its_cause(api, fields, cause):
    response = start(api, **fields)

    assert response.status_code == 400
    assert cause in response.json()["detail"]


def test_a_share_code_opens_its_puzzle_and_then_resumes_it(api):
    puzzle = make_puzzle()

    first, again = (start(api, "puzzle", puzzle=puzzle.code) for _ in range(2))

    assert (first.status_code, again.status_code) == (201, 200)
    assert (first.json()["id"], first.json()["grid"]) == (again.json()["id"], puzzle.grid)
    assert not Puzzle.objects.in_stock().exists()


def test_retiring_a_puzzle_stops_new_attempts_and_lets_old_ones_finish(api, attempt):
    Puzzle.objects.update(status=PuzzleStatus.RETIRED)

    assert refusal(start(api, "puzzle", puzzle=attempt.puzzle.code)) == (410, "withdrawn")
    assert submit(api, attempt).json()["solved"]


def test_a_daily_has_no_share_link_until_its_day_is_over(api):
    make_daily()
    past = make_daily(days_ago=1)

    today, yesterday = start(api).json(), start(api, date=str(past.date)).json()

    assert (today["share_code"], today["url"]) == (None, None)
    assert yesterday["share_code"] == past.puzzle.code
    assert yesterday["url"].startswith("https://puzz.link/p?shakashaka/7/7/")


@pytest.mark.parametrize("stranger", [make_player, lambda: None], ids=["player", "visitor"])
def test_nobody_else_can_read_or_change_an_attempt(api, attempt, stranger):
    other = client_for(stranger())

    responses = [
        *(read(other, attempt, part) for part in ("", "moves/", "result/", "review/")),
        send(other, attempt, move()),
        hint(other, attempt),
        submit(other, attempt),
    ]

    assert {response.status_code for response in responses} == {404}
    assert other.get(ATTEMPTS).json()["results"] == []
    assert read(api, attempt).json()["seq"] == 0


def test_attempts_are_listed_by_state_in_one_query(player, api, attempt, django_assert_num_queries):
    solved = solve(make_attempt(player))
    api.get(ATTEMPTS)

    def listed(query):
        with django_assert_num_queries(3):  # The session and the player come first.
            return [item["id"] for item in api.get(ATTEMPTS + query).json()["results"]]

    assert listed("") == [str(attempt.pk), str(solved.pk)]
    assert listed("?state=solved") == [str(solved.pk)]
    assert listed("?state=unfinished") == [str(attempt.pk)]


@pytest.mark.parametrize("position", ["abc", "", "2026-13-01", "0001-01-01 00:00+23:00", "\0"])
def test_a_page_cursor_that_holds_no_time_is_refused(api, position):
    cursor = b64encode(urlencode({"p": position}).encode()).decode()

    assert refusal(api.get("/api/v1/attempts/", {"cursor": cursor})) == (404, "not_found")


def test_the_list_of_attempts_leads_on_to_its_second_page(player, api):
    puzzle = make_puzzle()
    oldest, *_ = [make_attempt(player, puzzle) for _ in range(51)]

    second = api.get(api.get("/api/v1/attempts/").json()["next"]).json()

    assert [game["id"] for game in second["results"]] == [str(oldest.pk)]
