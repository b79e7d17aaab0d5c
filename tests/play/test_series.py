"""Challenges and giants as a player meets them. Tapa 6×6 boards stand in for the big ones."""

from datetime import UTC, date, datetime, timedelta

import pytest
import time_machine

from accounts.merge import merge_guest
from puzzles.catalog.models import Daily, Puzzle
from puzzles.catalog.series import Series
from puzzles.curation.models import Outcome
from puzzles.drills import supply
from puzzles.formats.links import write_url
from puzzles.genres import get_genre
from puzzles.play.models import Attempt
from puzzles.play.streaks import Streak, streak_of
from puzzles.studio import own_puzzles
from tests.factories import (
    client_for,
    make_attempt,
    make_daily,
    make_guest,
    make_player,
    solve,
    stock,
    stock_series,
)
from tests.play.requests import give_up, hint, nudge, read, refusal, start

TAPA = get_genre("tapa")
MONDAY = date(2027, 3, 1)
SEALED = (403, "no_hints_left")
LAST_DAYS = [("challenge", 0), ("giant", 6)]


def on(days, hour=12, minute=0, second=0):
    return datetime(2027, 3, 1, hour, minute, second, tzinfo=UTC) + timedelta(days=days)


@pytest.fixture(autouse=True)
def clock(db):
    with time_machine.travel(on(0), tick=False) as traveller:
        yield traveller


def begin(player, series, **fields):
    response = start(client_for(player), genre="tapa", series=series, **fields)
    assert response.status_code in (200, 201), response.json()
    return Attempt.objects.get(pk=response.json()["id"])


def test_each_series_has_its_own_puzzle_and_no_series_means_the_daily(api):
    stock_series(count=2)
    stock("tapa")

    plain = start(api, genre="tapa").json()
    named = {series: start(api, genre="tapa", series=series).json() for series in Series.values}

    assert named["daily"]["id"] == plain["id"]
    assert (plain["series"], plain["sealed_until"]) == ("daily", None)
    assert [each["series"] for each in named.values()] == Series.values
    assert len({str(each["grid"]) for each in named.values()}) == 3
    assert named["challenge"]["sealed_until"] == "2027-03-02T00:00:00Z"
    assert named["giant"]["sealed_until"] == "2027-03-08T00:00:00Z"
    assert start(api, genre="tapa", series="weekly").status_code == 400


def test_a_giant_is_one_attempt_from_monday_to_sunday(player, clock):
    stock_series(count=2)
    first = begin(player, "giant")

    clock.move_to(on(6, 23, 59, 59))
    assert begin(player, "giant") == begin(player, "giant", date="2027-03-04") == first
    clock.move_to(on(7, 0))
    assert begin(player, "giant").daily.date == MONDAY + timedelta(days=7)


@pytest.mark.parametrize(("series", "last_day"), LAST_DAYS)
def test_no_route_helps_with_a_series_until_its_last_second(player, clock, series, last_day):
    [puzzle] = stock_series()
    attempt = begin(player, series)
    clock.move_to(on(last_day, 23, 59, 59))
    api, other = client_for(player), make_player()
    outsider = client_for(other)

    assert refusal(hint(api, attempt)) == refusal(nudge(api, attempt)) == SEALED
    assert read(api, attempt, "hint/").status_code == 404
    assert refusal(give_up(api, attempt)) == (409, "not_casual")
    assert refusal(read(api, attempt, "solution/")) == (409, "not_given_up")
    assert refusal(read(api, attempt, "review/")) == (409, "not_solved")
    assert api.get(f"/review/{attempt.pk}/").status_code in (302, 404)
    shown = read(api, attempt).json()
    assert (shown["hints_left"], shown["can_give_up"]) == (0, False)
    assert shown["share_code"] is shown["url"] is None

    solve(attempt)
    assert read(api, attempt, "review/").status_code == 200
    assert read(outsider, attempt, "moves/").status_code == 404
    assert read(outsider, attempt, "review/").status_code == 404
    assert refusal(start(outsider, "puzzle", puzzle=puzzle.code)) == (403, "puzzle_held")
    assert outsider.get(f"/p/{puzzle.code}/").status_code == 403
    assert start(outsider, "free", "tapa", size="6x6", difficulty="easy").status_code == 503
    assert all(supply._source(other, TAPA, pattern) is None for pattern in puzzle.patterns)
    own = own_puzzles.queue_check(other, own_puzzles.read_one(write_url(TAPA, puzzle.clues)))
    own_puzzles.check_next()
    own.refresh_from_db()
    assert (own.outcome, own.puzzle) == (Outcome.HELD, None)
    by_date = begin(other, series, date=str(MONDAY))
    assert refusal(hint(outsider, by_date)) == SEALED


@pytest.mark.parametrize(("series", "last_day"), LAST_DAYS)
def test_a_series_has_hints_from_the_midnight_that_ends_it(player, clock, series, last_day):
    [puzzle] = stock_series()
    attempt = begin(player, series)
    clock.move_to(on(last_day + 1, 0))
    api, late = client_for(player), make_player()

    assert nudge(api, attempt).status_code == hint(api, attempt).status_code == 200
    assert read(api, attempt).json()["share_code"] == puzzle.code
    archived = begin(late, series, date=str(MONDAY))
    assert (archived.puzzle, archived.on_the_day, archived.sealed_until) == (puzzle, False, None)
    assert hint(client_for(late), archived).status_code == 200


def test_a_coming_challenge_cannot_be_opened_by_its_date(api):
    [puzzle] = stock_series()
    Daily.objects.create(genre="tapa", series="challenge", date="2027-03-02", puzzle=puzzle)

    assert start(api, genre="tapa", series="challenge", date="2027-03-02").status_code == 404
    assert api.get("/challenge/tapa/2027-03-02/").status_code == 404


def test_an_older_game_of_a_puzzle_that_becomes_the_giant_loses_its_hints(player, clock):
    [puzzle] = stock_series()
    attempt = make_attempt(player, puzzle)
    Daily.objects.create(genre="tapa", series="giant", date=MONDAY, puzzle=puzzle, pinned=True)
    clock.move_to(on(3))
    api = client_for(player)

    assert refusal(hint(api, attempt)) == refusal(nudge(api, attempt)) == SEALED
    assert refusal(give_up(api, attempt)) == (409, "not_casual")


def test_a_trial_run_of_the_giant_has_no_hints_and_costs_the_rank(player, clock):
    [puzzle] = stock_series()
    begin(player, "giant")
    clock.move_to(on(3))
    staff = make_player(is_staff=True, is_superuser=True)
    api, address = client_for(staff), f"/admin/catalog/puzzle/{puzzle.pk}/trial/"

    api.post(address, format="multipart")
    assert not staff.attempts.exists()
    api.post(address, {"confirmed": f"solution-{puzzle.pk}"}, format="multipart")

    trial = staff.attempts.get()
    assert (trial.sealed_until, refusal(hint(api, trial))) == (on(7, 0), SEALED)
    assert begin(staff, "giant").exclusion == "saw_solution"


def test_each_series_keeps_a_streak_and_a_giant_only_on_the_day_it_was_begun(player, clock):
    stock_series(count=3)
    solve(begin(player, "challenge"))
    clock.move_to(on(1))
    giant = begin(player, "giant")
    clock.move_to(on(2))
    make_daily("tapa")
    solve(begin(player, "daily"))
    assert streak_of(player) == Streak(current=1, best=1)

    clock.move_to(on(3))
    solve(giant)
    assert streak_of(player) == streak_of(player, TAPA) == Streak(current=3, best=3)
    clock.move_to(on(4))
    assert streak_of(player) == Streak(current=0, best=3)


def test_signing_in_keeps_one_giant_with_its_streak_day_and_seals_the_spare(player, clock):
    stock_series()
    spare = begin(player, "giant")
    clock.move_to(on(2))
    guest = make_guest()
    kept = solve(begin(guest, "giant"))

    merge_guest(guest.pk, player)

    api = client_for(player)
    assert begin(player, "giant") == kept
    assert begin(player, "giant").started_at == on(0)
    assert streak_of(player).current == 1
    assert refusal(hint(api, spare)) == refusal(nudge(api, spare)) == SEALED
    assert refusal(give_up(api, spare)) == (409, "not_casual")
    assert read(api, spare).json()["url"] is None
    assert "/giant/tapa/2027-03-01/" in api.get(f"/play/{spare.pk}/").text


def test_a_solved_challenge_is_on_neither_the_dailys_leaderboard_nor_its_calendar(api, player):
    stock_series()
    solve(begin(player, "challenge"))

    assert api.get("/api/v1/dailies/tapa/2027-03-01/leaderboard/").json()["total"] == 0
    assert api.get("/api/v1/dailies/tapa/").json()[0]["state"] == "open"


def test_a_giants_pages_say_until_when_it_has_no_hints_and_hide_its_clues(player, clock):
    [puzzle] = stock_series()
    begin(make_player(), "giant")
    clock.move_to(on(2))
    api, seal = client_for(player), "no hints or nudges until Monday 8 March, 00:00 UTC"

    cover = api.get("/giant/tapa/").text
    assert seal in cover
    assert 'id="attempt"' not in cover
    assert puzzle.code not in cover
    assert api.get("/giant/tapa/2027-03-02/").url == "/giant/tapa/"
    attempt = begin(player, "giant")
    assert seal in api.get("/giant/tapa/").text

    clock.move_to(on(7))
    assert f"/play/{attempt.pk}/" in client_for(player).get("/giant/tapa/").text
    archived = client_for(player).get("/giant/tapa/2027-03-01/").text
    assert "A new giant is out. This one still counts for 3 March." in archived
    assert "no hints or nudges" not in archived
    assert Puzzle.objects.servable().get() == puzzle
