from datetime import UTC, date, datetime, timedelta

import pytest

from accounts.deletion import delete_player
from accounts.models import User
from puzzles.catalog.models import Daily
from puzzles.clubs.models import Contest
from puzzles.genres import get_genre
from puzzles.play import leaderboards, monthly_table
from puzzles.play.models import Mode, Stall
from tests.clubs.classroom import Classroom
from tests.clubs.contests.helpers import School
from tests.factories import client_for, make_attempt, make_daily_attempt, make_player, make_puzzle
from tests.frontend.pages import links, words

NOW = datetime(2027, 3, 31, 12, tzinfo=UTC)


@pytest.fixture
def room(db, time_machine):
    time_machine.move_to(NOW, tick=False)
    return Classroom()


def schedule(day, series="daily"):
    puzzle = make_puzzle("tapa", "6x6", "easy")
    return Daily.objects.create(genre="tapa", series=series, date=date(2027, 3, day), puzzle=puzzle)


def finish(daily, player, seconds, **terms):
    return make_daily_attempt(player, daily, solved_at=NOW, solve_ms=seconds * 1000, **terms)


@pytest.mark.parametrize(("series", "day"), [("daily", 31), ("challenge", 31), ("giant", 29)])
def test_a_club_ranks_every_member_and_nobody_else(room, monkeypatch, series, day):
    for module in (leaderboards, monthly_table):
        monkeypatch.setattr(module, "SHOWN", 1)
    guest, shy = room.admit("たなか"), room.admit(player=make_player(on_leaderboards=False))
    room.change(shy, name="Bo")
    daily = schedule(day, series)
    for player, seconds in [(make_player(), 30), (guest.user, 60), (shy.user, 90)]:
        finish(daily, player, seconds)
    finish(daily, room.teacher, 10, hints_used=1)

    for period, figure, expected in [
        ("", "solve_ms", [("たなか", 60_000), ("Bo", 90_000)]),
        ("month/", "points", [("たなか", 100), ("Bo", 75)]),
    ]:
        path, client = f"tables/tapa/{period}?series={series}", client_for(shy.user)
        table = client.get(room.api + path).json()
        assert [(row["name"], row[figure]) for row in table["entries"]] == expected
        assert table["you"]["rank"] == 2
        assert "2 Bo (you)" in words(client.get(room.page + path))


def test_the_sites_tables_show_whose_a_borrowed_name_is(room):
    mallory = make_player("mallory", chosen_name="ada")
    for series in ("daily", "challenge"):
        finish(schedule(31, series), mallory, 60)
    visitor = client_for(None)

    page = visitor.get("/leaderboard/tapa/?series=challenge")
    monthly = visitor.get(next(url for url in links(page) if "month" in url))
    board = visitor.get("/api/v1/dailies/tapa/2027-03-31/leaderboard/").json()

    assert "ada @mallory" in words(page)
    assert "ada @mallory" in words(monthly)
    assert [(row["name"], row["display_name"]) for row in board["entries"]] == [("mallory", "ada")]


def test_a_day_that_has_no_table_is_refused(room):
    schedule(31)

    for query in ("date=2027-04-01", "date=soon", "series=weekly"):
        assert room.desk.get(f"{room.page}tables/tapa/?{query}").status_code == 404
        assert room.desk.get(f"{room.api}tables/tapa/?{query}").status_code in (400, 404)


def test_an_organiser_sees_levels_results_and_the_groups_recent_stalls(room):
    ada, bo, daily = room.admit("Ada"), room.admit("Bo"), schedule(31)
    solves = [finish(daily, who, 75, hints_used=2) for who in (ada.user, bo.user, make_player())]
    for level, solved_at in [(3, NOW - timedelta(days=40)), (4, None)]:
        solves += [
            make_attempt(ada.user, daily.puzzle, Mode.LEVEL, level=level, solved_at=solved_at)
        ]
    technique = get_genre("tapa").techniques[0].name
    Stall.objects.bulk_create(
        Stall(attempt=attempt, technique=technique, duration_ms=20_000) for attempt in solves
    )

    report = room.desk.get(f"{room.api}report/").json()

    assert [(row["levels"]["tapa"], row["solved"]) for row in report["members"]] == [
        (0, 0),
        (3, 1),
        (0, 1),
    ]
    assert [(cost["stalls"], cost["total_ms"]) for cost in report["costly_techniques"]] == [
        (2, 40_000)
    ]
    assert "0:40 in 2 stalls" in words(room.desk.get(f"{room.page}members/"))
    assert "Daily, 31 Mar Tapa 6×6 easy 2 1:15" in words(
        room.desk.get(f"{room.page}members/{ada.pk}/")
    )


def test_a_members_closed_contests_are_listed_and_last_as_long_as_the_club(db, time_machine):
    time_machine.move_to(NOW, tick=False)
    school = School()
    ada, contest = school.enrol("Ada"), school.hold(hide_standings=True)
    ada.submit(ada.start(contest)[0])
    page = f"/clubs/{school.club.code}/members/{ada.seat.pk}/"

    assert "Friday cup" not in words(school.teacher.client.get(page))
    time_machine.shift(timedelta(hours=2))
    assert "Friday cup Wednesday 31 March 2027 1 1" in words(school.teacher.client.get(page))
    delete_player(school.teacher.user)
    assert ada.table(contest) == [(1, "Ada", 1)]
    delete_player(ada.user)
    assert not Contest.objects.exists()


def test_a_clubs_pages_take_no_more_queries_for_more_members(room, django_assert_max_num_queries):
    daily = schedule(31)
    for _ in range(20):
        finish(daily, room.admit().user, 60)
    User.objects.filter(is_guest=True).update(chosen_name="<b>")

    for path in ("", "members/", "tables/tapa/", "tables/tapa/month/"):
        with django_assert_max_num_queries(20, info=path):
            assert "<bdi>&lt;b&gt;</bdi>" in room.desk.get(room.page + path).text
