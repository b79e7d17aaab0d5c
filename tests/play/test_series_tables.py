"""Each series' leaderboard and calendar, and the monthly table."""

from datetime import UTC, date, datetime

import pytest

from accounts.models import User
from puzzles.catalog.models import Daily
from puzzles.catalog.series import Series
from puzzles.genres import get_genre
from puzzles.play import monthly_table as monthly
from puzzles.play.fairness import strike
from puzzles.play.leaderboards import leaderboard
from puzzles.play.models import Attempt
from tests.factories import client_for, make_daily_attempt, make_guest, make_player, make_puzzle
from tests.frontend.pages import links, words

TAPA = get_genre("tapa")
NOW = datetime(2027, 3, 31, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def end_of_march(db, time_machine):
    time_machine.move_to(NOW, tick=False)


def schedule(day, series="challenge", month=3):
    puzzle = make_puzzle("tapa", "6x6", "easy")
    return Daily.objects.create(
        genre="tapa", series=series, date=date(2027, month, day), puzzle=puzzle
    )


def finish(daily, player, seconds, **terms):
    return make_daily_attempt(player, daily, solved_at=NOW, solve_ms=seconds * 1000, **terms)


def scores(player=None, **options):
    table = monthly.monthly_table(player, TAPA, NOW.date(), **options)
    return [(entry.rank, entry.name, entry.points, entry.days) for entry in table.entries]


def test_each_series_has_its_own_leaderboard_and_calendar(player, api):
    for series, day, seconds in (("daily", 31, 60), ("challenge", 31, 120), ("giant", 29, 900)):
        finish(schedule(day, series), player, seconds)

    for query, day, ms in (
        ("", 31, 60_000),
        ("?series=challenge", 31, 120_000),
        ("?series=giant", 29, 900_000),
    ):
        board = api.get(f"/api/v1/dailies/tapa/2027-03-31/leaderboard/{query}").json()
        days = api.get(f"/api/v1/dailies/tapa/{query}").json()
        expected = (f"2027-03-{day}", ms)
        assert (board["date"], board["you"]["solve_ms"]) == expected
        assert (days[-1]["date"], days[-1]["solve_ms"]) == expected
    assert len(days) == 5
    assert api.get("/api/v1/dailies/tapa/?series=weekly").status_code == 400


def test_the_giants_pages_go_by_weeks(player, api):
    finish(schedule(22, "giant"), player, 900)

    assert "/leaderboard/tapa/2027-03-22/?series=giant" in links(
        api.get("/leaderboard/tapa/?series=giant")
    )
    past = words(api.get("/leaderboard/tapa/2027-03-24/?series=giant"))
    assert "Week of 22 March" in past
    assert "15:00" in past
    calendar = links(api.get("/calendar/tapa/?series=giant"))
    assert {"/giant/tapa/2027-03-22/", "/giant/tapa/"} <= calendar
    assert api.get("/calendar/tapa/?series=weekly").status_code == 404


def test_a_day_scores_100_less_half_the_percentage_who_were_faster():
    daily = schedule(2)
    for name, seconds in (("al", 40), ("bo", 40), ("cy", 60), ("di", 900)):
        di = finish(daily, make_player(name), seconds).player
    finish(daily, make_guest(), 30)
    finish(daily, make_player(), 30, on_the_day=False)
    for other in (schedule(28, month=2), schedule(2, "daily"), schedule(1, "giant")):
        finish(other, di, 30)

    assert scores() == [(1, "al", 100, 1), (1, "bo", 100, 1), (3, "cy", 75, 1), (4, "di", 63, 1)]
    api = client_for(di)
    assert api.get("/api/v1/monthly/tapa/").json()["you"]["points"] == 63
    assert api.get("/api/v1/monthly/tapa/?month=2027-02").json()["you"]["points"] == 100
    assert "4 di (you) 1 63" in words(api.get("/monthly/tapa/"))


def test_a_player_who_misses_two_days_can_still_win_the_month():
    al, bo = make_player("al"), make_player("bo")
    for day in range(1, 29):
        daily = schedule(day)
        finish(daily, bo, 90)
        if day > 2:
            finish(daily, al, 60)

    assert scores() == [(1, "al", 25 * 100, 26), (2, "bo", 2 * 100 + 23 * 75, 28)]


def test_both_tables_can_be_limited_to_some_players_guests_included():
    daily, guest, bo, outsider = schedule(31), make_guest(), make_player("bo"), make_player()
    for player, seconds in ((outsider, 30), (guest, 60), (bo, 90)):
        finish(daily, player, seconds)
    members = User.objects.filter(pk__in=[guest.pk, bo.pk])

    board = leaderboard(guest, TAPA, daily.date, Series.CHALLENGE, among=members)

    assert [entry.name for entry in board.entries] == [guest.display_name, "bo"]
    assert (board.you.rank, board.you.of) == (1, 2)
    assert scores(among=members) == [(1, guest.display_name, 100, 1), (2, "bo", 75, 1)]


def test_a_crowded_table_drops_at_once_whoever_is_struck_or_opts_out(monkeypatch):
    monkeypatch.setattr(monthly, "CROWDED", 2)
    daily = schedule(2)
    al, bo, _ = (finish(daily, make_player(n), s) for n, s in (("al", 40), ("bo", 50), ("cy", 60)))
    assert len(scores()) == 3

    strike(Attempt.objects.filter(pk=al.pk))
    assert scores() == [(1, "bo", 100, 1), (2, "cy", 75, 1)]
    User.objects.filter(pk=bo.player_id).update(on_leaderboards=False)
    assert [name for _, name, *_ in scores()] == ["cy"]
