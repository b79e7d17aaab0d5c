"""Entries when a player signs in, moves seat, leaves or is deleted."""

import json

from django.utils import timezone

from accounts.deletion import delete_player
from accounts.merge import merge_guest
from puzzles.clubs.models import Club, Contest
from puzzles.clubs.seat_links import make_seat_link
from tests.clubs.contests.helpers import Person
from tests.factories import make_player


def test_a_guest_who_signs_in_halfway_plays_on(school, ada):
    contest, account = school.hold(), Person(make_player())
    attempts = ada.start(contest)
    ada.submit(attempts[0])
    merge_guest(ada.user.pk, account.user)
    assert account.start(contest) == attempts
    account.submit(attempts[1])
    assert account.table(contest) == [(1, "Ada", 2)]
    export = json.loads(account.get("me/export").getvalue())
    assert [len(entry["puzzles"]) for entry in export["contest_entries"]] == [2]


def test_two_entries_become_one_that_runs_from_the_earlier_start(school, ada, wait):
    contest, account = school.hold(), school.enrol("Account", make_player())
    first = account.start(contest)
    wait(10)
    second = ada.start(contest)
    ada.submit(second[0])
    assert "twice" in merge_guest(ada.user.pk, account.user)[0]
    assert account.start(contest) == [second[0], first[1]]
    wait(5)
    account.submit(second[1])
    assert account.table(contest, "name", "points", "time_ms") == [("Account", 2, 900_000)]
    wait(15)
    assert account.get(first[0]).json()["closed"]


def test_a_merge_after_the_close_changes_no_result(school, ada, wait):
    contest, account = school.hold(), school.enrol("Account", make_player())
    account.start(contest)
    ada.submit(ada.start(contest)[0])
    wait(60)
    merge_guest(ada.user.pk, account.user)
    assert account.table(contest, "place", "points") == [(1, 1), (2, 0)]


def test_a_seat_link_brings_the_attempts_along(school, ada):
    contest, new_device = school.hold(), Person()
    attempts = ada.start(contest)
    ada.submit(attempts[0])
    link = make_seat_link(school.teacher.user, school.club.code, ada.seat.pk)
    assert new_device.post("clubs/seat", seat=link.seat_code).status_code == 200
    assert ada.get(attempts[1]).status_code == 404
    assert new_device.start(contest) == attempts
    new_device.submit(attempts[1])
    assert new_device.table(contest) == [(1, "Ada", 2)]


def test_a_removed_members_clock_stops_and_their_solves_stay(school, ada, wait):
    contest = school.hold()
    attempts = ada.start(contest)
    ada.submit(attempts[0])
    wait(1)
    school.teacher.client.delete(f"/api/v1/clubs/{school.club.code}/members/{ada.seat.pk}/")
    assert ada.get(f"{contest}/standings").status_code == 404
    assert ada.submit(attempts[1]).status_code == 409
    assert school.teacher.table(contest) == [(1, "Ada", 1)]
    school.enrol("Ada", ada.user)
    assert ada.start(contest) == attempts
    assert ada.submit(attempts[1]).json()["solved"]


def test_a_deleted_players_result_stays_without_the_name(school, ada, ben, wait):
    contest = school.hold()
    ada.submit(ada.start(contest)[0])
    ben.start(contest)
    wait(60)
    delete_player(ada.user)
    delete_player(school.teacher.user)
    assert ben.table(contest, "place", "name", "deleted", "points") == [
        (1, "", True, 1),
        (2, "Ben", False, 0),
    ]
    delete_player(ben.user)
    assert not Club.objects.exists()


def test_closing_a_club_cancels_the_contests_that_have_not_opened(school):
    school.hold()
    school.hold(opens=5)
    school.teacher.post(f"clubs/{school.club.code}/close")
    states = [each.state for each in Contest.objects.order_by("opens_at")]
    assert states == ["open", "cancelled"]
    assert Contest.objects.filter(ends_at__gt=timezone.now()).count() == 1
