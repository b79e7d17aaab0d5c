from datetime import UTC, date, datetime, timedelta

import pytest
import time_machine

from puzzles.catalog.clock import today
from puzzles.catalog.models import Daily, Puzzle, PuzzleStatus
from puzzles.play.models import Attempt
from puzzles.play.streaks import Streak, count_streak, streak_of
from tests.concurrency import at_once
from tests.factories import (
    client_for,
    make_daily,
    make_daily_attempt,
    make_player,
    solve,
    stock,
)
from tests.play.requests import give_up, refusal, start, submit


def started(response):
    return Attempt.objects.get(pk=response.json()["id"])


def test_everyone_gets_the_same_daily_and_keeps_one_attempt_at_it(api, genre_name):
    stock(genre_name, count=2)

    mine, again = start(api, genre=genre_name), start(api, genre=genre_name)
    theirs = start(client_for(make_player()), genre=genre_name)

    assert mine.json()["id"] == again.json()["id"] != theirs.json()["id"]
    assert mine.json()["grid"] == theirs.json()["grid"]


def test_simultaneous_first_requests_get_one_daily_and_one_attempt_each(transactional_db):
    stock(count=4)
    players = [make_player() for _ in range(3)]

    responses = at_once(start, [client_for(player) for player in players * 2])

    assert {response.status_code for response in responses} == {200, 201}
    assert (Daily.objects.count(), Attempt.objects.count()) == (1, 3)
    assert Puzzle.objects.in_stock().count() == 3


def test_a_daily_is_served_nowhere_else_until_its_day_is_over(api):
    daily = make_daily()
    free = {"size": "7x7", "difficulty": "easy"}

    assert start(api, "free", **free).status_code == 503
    assert refusal(start(api, "puzzle", puzzle=daily.puzzle.code)) == (403, "puzzle_held")
    with time_machine.travel(timedelta(days=1)):
        assert start(api, "free", **free).json()["grid"] == daily.puzzle.grid


def test_a_future_daily_cannot_be_read(api):
    tomorrow = make_daily(days_ago=-1).date

    month = api.get(f"/api/v1/dailies/shakashaka/?month={tomorrow:%Y-%m}").json()

    assert start(api, date=str(tomorrow)).status_code == 404
    assert api.get(f"/api/v1/dailies/shakashaka/{tomorrow}/leaderboard/").status_code == 404
    assert month[tomorrow.day - 1]["state"] == "unavailable"


def test_a_solve_after_midnight_counts_for_its_own_date_and_blocks_nothing(player, api):
    stock(count=2)
    yesterdays = started(start(api))

    with time_machine.travel(timedelta(days=1)):
        submit(api, yesterdays)
        assert streak_of(player) == Streak(current=1, best=1)
        todays = started(start(api))
        submit(api, todays)
        assert streak_of(player) == Streak(current=2, best=2)

    assert todays.puzzle != yesterdays.puzzle


@pytest.mark.parametrize("change", [date(2027, 3, 14), date(2027, 11, 7)])
def test_the_daily_advances_exactly_once_over_a_clock_change(settings, change):
    settings.TIME_ZONE = "America/Havana"  # Its clocks change at midnight.
    noon_before = datetime(change.year, change.month, change.day - 1, 16, tzinfo=UTC)

    days = []
    for quarter_hours in range(48 * 4):
        with time_machine.travel(noon_before + timedelta(minutes=15 * quarter_hours)):
            days.append(today())

    assert days == sorted(days)
    assert sorted({(day - change).days for day in days}) == [-1, 0, 1]


def test_a_past_daily_opens_but_counts_for_no_streak(player, api):
    past = make_daily(days_ago=1)

    solve(started(start(api, date=str(past.date))))

    month = api.get(f"/api/v1/dailies/shakashaka/?month={past.date}").json()
    assert month[past.date.day - 1]["state"] == "solved_later"
    assert streak_of(player) == Streak(0, 0)


def test_a_retired_daily_is_replaced_and_keeps_its_solves_and_streaks(player, api):
    old, new = stock(count=2)
    solve(started(start(api)))
    Puzzle.objects.filter(pk=old.pk).update(status=PuzzleStatus.RETIRED)

    assert start(client_for(make_player())).json()["grid"] == new.grid
    assert start(api).json()["solved"]
    assert streak_of(player).current == 1


@pytest.mark.parametrize(
    ("days_ago", "expected"),
    [
        ([], Streak(0, 0)),
        ([0, 0], Streak(1, 1)),
        ([1, 2], Streak(2, 2)),
        ([2, 3], Streak(0, 2)),
        ([0, 2, 3, 4], Streak(1, 3)),
    ],
)
def test_a_streak_lives_until_a_whole_day_is_missed(days_ago, expected):
    day = date(2028, 3, 1)

    assert count_streak([day - timedelta(days=n) for n in days_ago], day) == expected


@time_machine.travel(datetime(2027, 2, 4, 12, tzinfo=UTC))
def test_the_calendar_tells_each_days_state_in_two_queries(db, django_assert_num_queries):
    player = make_player()
    api = client_for(player)
    solve(make_daily_attempt(player, make_daily(days_ago=3)))
    make_daily_attempt(player, make_daily(days_ago=2))
    api.get("/api/v1/me/")

    with django_assert_num_queries(4):  # The session and the player come first.
        month = api.get("/api/v1/dailies/shakashaka/").json()

    states = [day["state"] for day in month]
    assert states == ["solved", "started", "unavailable", "open", *["unavailable"] * 24]


def test_the_calendar_tells_a_given_up_day_from_a_started_one(player, api):
    attempt = make_daily_attempt(player, make_daily(days_ago=1))
    give_up(api, attempt)

    day = api.get("/api/v1/dailies/shakashaka/").json()[attempt.daily.date.day - 1]
    assert (day["state"], day["given_up"]) == ("started", True)
    page = api.get("/calendar/shakashaka/").text
    assert (", given up" in page, ", started" in page) == (True, False)
