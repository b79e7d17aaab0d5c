from datetime import timedelta
from uuid import uuid4

import pytest

from accounts.models import User
from puzzles.catalog.clock import today
from puzzles.play.models import Mode
from tests.factories import client_for, make_attempt, make_daily, make_guest, make_puzzle, solve

pytestmark = pytest.mark.django_db


def test_viewing_a_daily_makes_no_player_and_shows_no_clues(client):
    make_daily()
    response = client.get("/daily/shakashaka/")
    assert "attempt_data" not in response.context
    assert "csrftoken" in response.cookies
    assert not User.objects.exists()


def test_only_dailies_of_the_past_have_a_dated_page(client):
    tomorrow = make_daily(days_ago=-1).date
    assert client.get(f"/daily/shakashaka/{today()}/").url == "/daily/shakashaka/"
    for day in (tomorrow, today() - timedelta(days=9), "2026-02-31"):
        assert client.get(f"/daily/shakashaka/{day}/").status_code == 404
    assert client.get("/daily/sudoku/").status_code == 404


def test_a_game_page_is_its_players_alone_and_holds_no_solution():
    attempt = make_attempt(make_guest())
    page = client_for(attempt.player).get(f"/play/{attempt.pk}/")
    assert page.status_code == 200
    assert not any(row in page.text for row in attempt.puzzle.solution if set(row) & set("1234"))
    assert client_for(make_guest()).get(f"/play/{attempt.pk}/").status_code == 404
    assert client_for(attempt.player).get(f"/play/{uuid4()}/").status_code == 404


def test_new_puzzle_keeps_to_the_size_and_difficulty_or_the_technique():
    player = make_guest()
    puzzle = make_puzzle("tapa", "6x6", "easy")
    free = make_attempt(player, puzzle)
    practice = make_attempt(player, puzzle, Mode.PRACTICE, technique="ring")

    def another(attempt):
        return client_for(player).get(f"/play/{attempt.pk}/").context["another"]

    assert another(free) == {"genre": "tapa", "mode": "free", "size": "6x6", "difficulty": "easy"}
    assert another(practice) == {"genre": "tapa", "mode": "practice", "technique": "ring"}


def test_the_rules_lie_open_until_a_player_has_solved_the_genre():
    attempt = make_attempt(make_guest())
    client = client_for(attempt.player)
    assert client.get("/daily/shakashaka/").context["newcomer"]
    solve(attempt)
    assert not client.get("/daily/shakashaka/").context["newcomer"]
    assert client.get("/daily/tapa/").context["newcomer"]
