import csv
from uuid import uuid4

from django.core.cache import cache

from puzzles.catalog.models import Puzzle
from puzzles.clubs.contests import entries, standings
from puzzles.clubs.models import Contest
from puzzles.play.fairness import note_solutions_seen
from puzzles.play.models import Attempt
from tests.clubs.contests.helpers import KIND, refusal
from tests.factories import make_player, solution_changes


def mark(person, attempt, number=0):
    change = solution_changes(Attempt.objects.get(pk=attempt.split("/")[1]).puzzle)[number]
    return person.post(f"{attempt}/moves", moves=[{"id": str(uuid4()), "cells": [change]}])


def test_everyone_starts_together_when_the_limit_fills_the_window(school, ada, ben, wait):
    contest = school.hold(opens=5, closes=35)
    assert refusal(ada.post(f"{contest}/start")) == (409, "contest_not_open")
    wait(5)
    attempts = ada.start(contest)
    wait(10)
    assert ada.start(contest) == attempts
    assert ben.get(ben.start(contest)[0]).json()["elapsed_ms"] == 600_000
    assert ben.get(attempts[0]).status_code == 404


def test_rank_is_by_points_and_then_by_time_from_ones_own_start(school, ada, ben, wait):
    contest = school.hold(puzzles=[KIND, KIND | {"points": 3}])
    cem, dee, eve = map(school.enrol, ["Cem", "Dee", "Eve"])
    adas, cems = ada.start(contest), cem.start(contest)
    wait(2)
    cem.submit(cems[0])
    bens = ben.start(contest)
    dee.start(contest)
    eve.start(contest)
    wait(3)
    ada.submit(adas[1])
    wait(1)
    ben.submit(bens[1])
    assert ada.table(contest, "place", "name", "points", "solved", "time_ms") == [
        (1, "Ben", 3, 1, 240_000),
        (2, "Ada", 3, 1, 300_000),
        (3, "Cem", 1, 1, 120_000),
        (4, "Dee", 0, 0, None),
        (4, "Eve", 0, 0, None),
    ]
    school.teacher.post(f"{contest}/void", puzzle=2)
    assert ada.table(contest)[:2] == [(1, "Cem", 1), (2, "Ada", 0)]
    wait(60)
    school.teacher.post(f"{contest}/void", puzzle=2, void=False)
    assert ada.table(contest)[0] == (1, "Ben", 3)


def test_a_board_is_unaided_then_shut_and_after_the_close_casual(school, ada, wait):
    contest = school.hold()
    attempt, other = ada.start(contest)
    assert mark(ada, attempt).status_code == 200
    helps = ("hint", "nudge", "pause", "resume", "give-up")
    assert [ada.post(f"{attempt}/{each}").status_code for each in helps] == [403] * 2 + [409] * 3
    wait(30)
    assert refusal(mark(ada, attempt)) == refusal(ada.submit(attempt)) == (409, "board_closed")
    assert ada.post(f"{attempt}/hint").status_code == 403
    wait(600)
    assert [f"attempts/{each.pk}" for each in ada.user.attempts.unfinished()] == [attempt]
    board = ada.get(attempt).json()
    assert (board["closed"], board["seq"], board["elapsed_ms"]) == (False, 1, 1_800_000)
    assert ada.post(f"{attempt}/hint").status_code == 200
    wait(1)
    assert ada.submit(attempt).json()["attempt"]["elapsed_ms"] == 1_860_000
    assert ada.get(f"{attempt}/review").status_code == 200
    assert ada.post(f"{other}/give-up").json()["closed"]
    assert not ada.user.attempts.unfinished().exists()
    assert ada.table(contest) == [(1, "Ada", 0)]


def test_a_solve_after_the_close_says_that_it_was_late(school, ada, wait):
    contest = school.hold(minutes=60)
    in_time, late = ada.start(contest)
    wait(59.99)
    ada.submit(in_time)
    wait(0.01)
    verdicts = [ada.submit(attempt).json()["attempt"] for attempt in (in_time, late)]
    assert [(v["solved"], v["solved_late"]) for v in verdicts] == [(True, False), (True, True)]
    assert ada.table(contest) == [(1, "Ada", 1)]


def test_time_on_another_puzzle_is_no_stall_and_no_record(school, ada, wait):
    first, second = ada.start(school.hold())
    wait(10)
    mark(ada, first)
    wait(1)
    mark(ada, second)
    ada.submit(second)
    assert [each["duration_ms"] for each in ada.get(f"{second}/review").json()["stalls"]] == [
        60_000
    ]
    assert [each["best_ms"] for each in ada.get("progress").json()["records"]] == [None]


def test_extra_time_keeps_the_contest_open_for_one_player(school, ada, ben, wait):
    contest, late = school.hold(closes=30), school.enrol("Late")
    adas, bens = ada.start(contest), ben.start(contest)
    wait(29)
    for _ in "12":
        school.teacher.post(f"{contest}/extra-time", member=ada.seat.pk, minutes=5)
    wait(5)
    assert ben.get(contest).json()["state"] == "open"
    assert ben.submit(bens[0]).status_code == 409
    assert ben.post(f"{bens[0]}/hint").status_code == 403
    assert refusal(late.post(f"{contest}/start")) == (409, "too_late")
    assert ada.submit(adas[0]).json()["solved"]
    wait(1)
    assert ada.submit(adas[1]).json()["solved"]
    assert late.submit(late.start(contest)[0]).json()["solved"]
    assert ada.table(contest) == [(1, "Ada", 1), (2, "Ben", 0)]
    more = school.teacher.post(f"{contest}/extra-time", member=ben.seat.pk, minutes=5)
    assert refusal(more) == refusal(school.teacher.post(f"{contest}/cancel"))
    assert refusal(more) == (409, "contest_closed")


def test_an_extension_that_ends_inside_the_window_does_not_delay_the_close(school, ada, wait):
    contest = school.hold()
    given = school.teacher.post(f"{contest}/extra-time", member=ada.seat.pk, minutes=10).json()
    assert given["ends_at"] > given["closes_at"]
    attempts = ada.start(contest)
    assert ada.get(contest).json()["ends_at"] == given["closes_at"]
    wait(45)
    entrant = ada.report(contest)["you"]["entrant"]
    school.teacher.post(f"{contest}/extra-time", entrant=entrant, minutes=20)
    assert ada.submit(attempts[0]).json()["attempt"]["elapsed_ms"] == 45 * 60_000
    assert ada.table(contest) == [(1, "Ada", 1)]


def test_hidden_standings_show_only_ones_own_score_until_the_close(school, ada, wait):
    contest = school.hold(hide_standings=True)
    ada.submit(ada.start(contest)[0])
    report = ada.report(contest)
    assert (report["standings"], report["you"]["place"], report["you"]["points"]) == ([], None, 1)
    assert school.teacher.table(contest) == [(1, "Ada", 1)]
    assert "Ada" in school.teacher.get(f"{contest}/results").text
    school.teacher.start(contest)
    assert school.teacher.table(contest) == []
    assert refusal(school.teacher.get(f"{contest}/results")) == (409, "standings_hidden")
    assert "Download CSV" not in school.teacher.client.get(f"/{contest}/").text
    wait(60)
    assert "Ada" in school.teacher.get(f"{contest}/results").text
    assert ada.table(contest) == [(1, "Ada", 1), (2, "Teacher", 0)]


def test_whoever_saw_the_puzzles_first_is_unofficial(school, ada):
    contest, curator = school.hold(), school.enrol("Curator", make_player(is_staff=True))
    assert school.teacher.post(f"{contest}/preview").json()[0]["grid"]
    assert ada.table(contest) == []
    note_solutions_seen(curator.user, Puzzle.objects.all()[:1])
    school.teacher.submit(school.teacher.start(contest)[0])
    curator.start(contest)
    ada.start(contest)
    assert ada.table(contest) == [(1, "Ada", 0), (None, "Teacher", 1), (None, "Curator", 0)]


def test_cancelling_leaves_no_result_and_makes_the_boards_casual(school, ada, ben):
    contest = school.hold()
    solved, attempt = ada.start(contest)
    ada.submit(solved)
    for _ in "12":
        assert school.teacher.post(f"{contest}/cancel").json()["state"] == "cancelled"
    assert ada.table(contest) == []
    assert refusal(ben.post(f"{contest}/start")) == (409, "contest_cancelled")
    assert ada.post(f"{attempt}/hint").status_code == 200
    assert not Puzzle.objects.secret().exists()
    assert not Puzzle.objects.in_stock().exists()


def test_names_stay_text_in_the_csv(school, ada, wait):
    contest = school.hold()
    names = ["=1+1", "007", 'た,"なか"']
    attempts = ada.start(contest)
    for name in names:
        school.enrol(name).start(contest)
    wait(1.5)
    ada.submit(attempts[1])
    assert ada.get(f"{contest}/results").status_code == 403
    response = school.teacher.client.get(f"/api/v1/{contest}/results/", HTTP_ACCEPT="text/csv")
    assert response["Content-Disposition"] == 'attachment; filename="friday-cup.csv"'
    head, first, *rest = csv.reader(response.content.decode("utf-8-sig").splitlines())
    assert head[:5] == ["place", "name", "points", "solved", "seconds"]
    assert first == ["1", "Ada", "1", "1", "90.000", "no", "0", "", "90.000"]
    assert [row[1] for row in rest] == ["'=1+1", "'007", 'た,"なか"']


def test_a_crowd_shares_standings_that_are_never_behind(
    school, ada, ben, monkeypatch, django_assert_max_num_queries
):
    monkeypatch.setattr(standings, "CROWD", 1)
    path, contest = school.hold(puzzles=[KIND] * 5), Contest.objects.get()
    # Two of these open and close the transaction.
    with django_assert_max_num_queries(12):
        entries.start(contest.pk, ben.user)
    attempts = ada.start(path)
    standings.standings_of(contest)
    with django_assert_max_num_queries(1):
        standings.standings_of(contest)
    ada.submit(attempts[0])
    assert ben.table(path) == [(1, "Ada", 1), (2, "Ben", 0)]
    cache.clear()
    assert ben.table(path) == [(1, "Ada", 1), (2, "Ben", 0)]
