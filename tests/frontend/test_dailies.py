import pytest

from puzzles.play import leaderboards
from tests.factories import (
    client_for,
    make_daily,
    make_daily_attempt,
    make_guest,
    make_player,
    solve,
)
from tests.frontend.pages import links, words

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("mid_march")]


def test_the_calendar_opens_past_dailies_and_none_to_come(client):
    for days_ago in (-1, 2):
        make_daily("tapa", days_ago)
    found = {url for url in links(client.get("/calendar/tapa/")) if url.startswith("/daily/tapa")}
    assert found == {"/daily/tapa/", "/daily/tapa/2027-03-15/"}


def test_the_calendar_says_how_each_day_went(player, ada):
    solve(make_daily_attempt(player, make_daily("tapa", 3)), seconds=61)
    solve(make_daily_attempt(player, make_daily("tapa", 2), on_the_day=False), seconds=62)
    make_daily_attempt(player, make_daily("tapa", 1))
    days = "14 March, solved in 1:01 15 March, solved later in 1:02 16 March, started 17 March"
    assert days in words(ada.get("/calendar/tapa/"))


def test_days_stand_under_their_weekdays(client):
    make_daily("tapa", 70)
    weeks = client.get("/calendar/tapa/?month=2027-01").context["weeks"]
    assert [day and day.date.day for day in weeks[0]] == [None, None, None, None, 1, 2, 3]
    assert {len(week) for week in weeks} == {7}


@pytest.mark.parametrize(
    ("month", "neighbours"),
    [("2027-01", ["2027-02"]), ("2027-02", ["2027-01", "2027-03"]), ("2027-03", ["2027-02"])],
)
def test_the_calendar_turns_between_the_first_daily_and_today(client, month, neighbours):
    make_daily("tapa", 70)
    found = links(client.get(f"/calendar/tapa/?month={month}"))
    assert sorted(url.removeprefix("?month=") for url in found if url[0] == "?") == neighbours


@pytest.mark.parametrize(
    "month", ["2027-04", "2027-02", "0001-01", "9999-12", "2027-13", "", "soon"]
)
def test_a_month_without_dailies_has_no_page(client, month):
    assert client.get("/calendar/tapa/", {"month": month}).status_code == 404


def test_the_leaderboard_ranks_times_and_points_out_the_players_own(player, ada):
    daily = make_daily("tapa")
    for solver, seconds in [(player, 95), (make_player("bo"), 70), (make_player("cy"), 140)]:
        solve(make_daily_attempt(solver, daily), seconds)
    text = words(ada.get("/leaderboard/tapa/"))
    assert "Your rank 2 Your time 1:35 Ranked 3" in text
    assert "1 bo 1:10 2 ada (you) 1:35 3 cy 2:20" in text
    assert "1 from 1:30 to 1:40" in text


def test_a_player_below_the_list_still_gets_a_row(player, ada, monkeypatch):
    monkeypatch.setattr(leaderboards, "SHOWN", 1)
    daily = make_daily("tapa")
    for solver, seconds in [(make_player("bo"), 70), (make_player("cy"), 80), (player, 95)]:
        solve(make_daily_attempt(solver, daily), seconds)
    assert "1 bo 1:10 3 ada (you) 1:35" in words(ada.get("/leaderboard/tapa/"))


def test_a_guest_is_invited_to_sign_up_only_if_that_would_rank_their_time():
    daily, fair, hinted = make_daily("tapa"), make_guest(), make_guest()
    solve(make_daily_attempt(fair, daily))
    solve(make_daily_attempt(hinted, daily, hints_used=1))
    assert "Sign up" in words(client_for(fair).get("/leaderboard/tapa/"))
    text = words(client_for(hinted).get("/leaderboard/tapa/"))
    assert "Only solves without hints are ranked." in text
    assert "Sign up" not in text


def test_an_empty_leaderboard_invites_a_first_time(client):
    assert "No times yet" in words(client.get("/leaderboard/tapa/"))


def test_a_past_leaderboard_links_to_the_days_beside_it(client):
    make_daily("tapa", 2)
    response = client.get("/leaderboard/tapa/2027-03-16/")
    assert "Nobody was ranked" in words(response)
    assert {"/leaderboard/tapa/2027-03-15/", "/leaderboard/tapa/2027-03-17/"} <= links(response)


@pytest.mark.parametrize("day", ["2027-03-18", "0001-01-01", "9999-12-31", "2027-02-30"])
def test_a_day_without_a_daily_has_no_leaderboard(client, day):
    make_daily("tapa", -1)
    assert client.get(f"/leaderboard/tapa/{day}/").status_code == 404


@pytest.mark.parametrize(
    "path", ["/leaderboard/{}/2027-02-20/", "/leaderboard/{}/", "/calendar/{}/?month=2027-02"]
)
def test_a_genre_tab_keeps_the_day_or_month_even_before_that_genres_first_daily(client, path):
    make_daily("tapa", 30)
    assert path.format("shakashaka") in links(client.get(path.format("tapa")))
    assert client.get(path.format("shakashaka")).status_code == 200


def test_the_histograms_open_ended_bar_is_labelled(client):
    solve(make_daily_attempt(make_player(), make_daily("tapa")), seconds=9000)
    text = words(client.get("/leaderboard/tapa/"))
    assert "1:50:00+" in text
    assert "1 of 1:50:00 or more." in text


def test_times_that_are_shown_as_equal_share_a_rank(player, ada):
    daily = make_daily("tapa")
    for solver, seconds in [(make_player("bo"), 70.1), (player, 70.6), (make_player("cy"), 71)]:
        solve(make_daily_attempt(solver, daily), seconds)
    text = words(ada.get("/leaderboard/tapa/"))
    assert "1 bo 1:10 1 ada (you) 1:10 3 cy 1:11" in text
    assert "Your rank 1" in text
