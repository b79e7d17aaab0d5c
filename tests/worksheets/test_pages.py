from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from puzzles.catalog.models import Collection, Puzzle, PuzzleStatus
from puzzles.play.models import Mode
from tests.clubs.contests.helpers import School, stock_kind
from tests.factories import client_for, make_attempt, make_daily, make_player, solve
from tests.frontend.pages import json_attributes, links, words

pytestmark = pytest.mark.django_db


def sheet(client, *puzzles, **options):
    return client.get("/worksheet/", {"puzzle": [each.code for each in puzzles], **options})


def shown(response):
    return json_attributes(response, "data-grid") + json_attributes(response, "data-marks")


def test_a_puzzle_leaves_stock_when_printed_and_is_disclosed_only_with_its_answer(client):
    (puzzle,) = stock_kind(1)
    response = sheet(client, puzzle)
    puzzle.refresh_from_db()
    assert puzzle.grid in shown(response)
    assert puzzle.solution not in shown(response)
    assert f"/p/{puzzle.code}/" in links(response)
    assert puzzle.drawn_at
    assert not puzzle.disclosed

    assert puzzle.solution in shown(sheet(client, puzzle, answers="true"))
    assert Puzzle.objects.get().disclosed


def test_a_secret_its_twin_and_a_withdrawn_puzzle_are_left_out_and_keep_their_numbers(client):
    twin, withdrawn, plain = stock_kind(3)
    secret = make_daily(days_ago=-1).puzzle
    Puzzle.objects.filter(pk=twin.pk).update(solution_fingerprint=secret.solution_fingerprint)
    Puzzle.objects.filter(pk=withdrawn.pk).update(status=PuzzleStatus.RETIRED)

    response = sheet(client, secret, twin, withdrawn, plain, answers="true", rules="false")

    assert shown(response) == [plain.grid, plain.grid, plain.solution]
    assert "Puzzle 3 is left out. This puzzle has been withdrawn." in words(response)
    assert "4 Tapa 6×6 easy" in words(response)
    assert Puzzle.objects.get(disclosed=True) == plain
    assert "part of a daily" in words(sheet(client, secret))


@pytest.mark.parametrize(
    ("terms", "is_withheld"),
    [
        ({"mode": Mode.LEVEL, "level": 1}, True),
        ({"mode": Mode.RACE, "contested": True}, True),
        ({"mode": Mode.DAILY, "on_the_day": True}, True),
        ({"mode": Mode.FREE}, False),
    ],
)
def test_an_answer_waits_for_the_end_of_a_game_that_counts(terms, is_withheld):
    player, (puzzle,) = make_player(), stock_kind(1)
    attempt, client = make_attempt(player, puzzle, **terms), client_for(player)
    response = sheet(client, puzzle, answers="true")
    assert (puzzle.solution not in shown(response)) == is_withheld
    assert ("Answer 1 is left out" in words(response)) == is_withheld
    solve(attempt)
    assert puzzle.solution in shown(sheet(client, puzzle, answers="true"))


def test_part_of_a_collection_is_printed_with_its_credits_as_text(client):
    puzzles = stock_kind(3)
    collection = Collection.objects.create(name="<b>Set</b> & co", slug="set")
    Puzzle.objects.update(collection=collection, credit="<i>Yürekli</i>")
    query = {"collection": "set", "first": 2, "count": 1, "rules": "false"}

    response = client.get("/worksheet/", query, follow=True)

    assert [each.grid in shown(response) for each in puzzles] == [False, True, False]
    assert puzzles[1].solution in shown(response)
    assert "<b>Set</b> & co" in words(response)
    assert "Credit: <i>Yürekli</i>" in words(response)
    assert "no puzzle number 4" in words(client.get("/worksheet/", query | {"first": 4}))


def test_a_contest_is_printed_after_its_close_and_for_its_club_alone(client):
    school = School()
    contest, cancelled = (school.hold().removeprefix("contests/") for _ in range(2))
    pupil, address = school.enrol("Ada").client, f"/worksheet/?contest={contest}"
    school.teacher.post(f"contests/{cancelled}/cancel")
    assert school.teacher.client.get(address).status_code == 409
    assert "Friday cup" not in words(pupil.get("/worksheet/"))

    with time_machine.travel(timezone.now() + timedelta(minutes=61)):
        assert client.get(address).status_code == 404
        assert "Friday cup" not in words(client.get("/worksheet/"))
        assert pupil.get(f"/worksheet/?contest={cancelled}").status_code == 409
        assert words(pupil.get("/worksheet/")).count("Friday cup") == 1
        assert address in links(pupil.get(f"/contests/{contest}/"))
        response = pupil.get(address, follow=True)

    disclosed = Puzzle.objects.filter(disclosed=True)
    assert [each.solution in shown(response) for each in disclosed] == [True, True]


def test_the_play_page_offers_to_print_any_puzzle_but_a_secret_one():
    player, (puzzle,) = make_player(), stock_kind(1)
    client, daily = client_for(player), make_daily()
    free = make_attempt(player, puzzle)
    ranked = make_attempt(player, daily.puzzle, Mode.DAILY, daily=daily, on_the_day=True)
    assert f"/worksheet/?puzzle={puzzle.code}" in links(client.get(f"/play/{free.pk}/"))
    assert daily.puzzle.code not in client.get(f"/play/{ranked.pk}/").text


@pytest.mark.parametrize(
    ("query", "status", "cause"),
    [
        ("puzzle=nothing", 404, "no puzzle with this code"),
        ("puzzle=a&per_page=3", 400, "per_page: "),
        ("puzzle=a&paper=a3", 400, "paper: "),
        ("puzzle=a.b", 400, "“a.b” is not a share code"),
        ("contest=7", 400, "contest: "),
        ("&".join(f"puzzle={number}" for number in range(49)), 400, "48 puzzles at most"),
    ],
)
def test_a_bad_address_says_what_is_wrong(client, query, status, cause):
    response = client.get(f"/worksheet/?{query}")
    assert response.status_code == status
    assert cause in words(response)
