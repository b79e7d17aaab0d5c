import pytest

from puzzles.play.models import Mode, Stall
from tests.factories import client_for, make_attempt, make_player, make_puzzle, play_through, solve
from tests.frontend.history import add_history
from tests.frontend.pages import json_attributes, links, words

pytestmark = pytest.mark.django_db


def test_a_newcomer_is_told_what_will_appear(client):
    assert "Nothing solved yet" in words(client.get("/progress/"))


def test_progress_shows_streaks_records_and_games_to_open(player, ada):
    solved = add_history(player, days=[0, 1, 3, 4, 5])
    response = ada.get("/progress/")
    assert "Current streak 2 Best streak 3 Solved 12" in words(response)
    assert "8×8 medium 5 1:30 1:33" in words(response)
    assert f"/review/{solved.pk}/" in links(response)
    assert {f"/play/{game.pk}/" for game in player.attempts.unfinished()} <= links(response)


def test_co_op_solves_are_counted_but_not_timed(player, ada):
    solve(make_attempt(player, mode=Mode.COOP))
    assert "7×7 easy 1 co-op only" in words(ada.get("/progress/"))


def test_the_costliest_techniques_come_first_and_can_be_practised(player, ada):
    attempt = solve(make_attempt(player, make_puzzle("tapa")))
    for technique, seconds in [("ring", 20), ("bridge", 30), ("bridge", 45)]:
        Stall.objects.create(attempt=attempt, technique=technique, duration_ms=1000 * seconds)
    response = ada.get("/progress/")
    assert "Tapa · 1:15 in 2 stalls" in words(response)
    assert json_attributes(response, "data-start") == [
        {"genre": "tapa", "mode": "practice", "technique": name} for name in ("bridge", "ring")
    ]


def test_a_costly_pattern_is_named_and_drawn_with_its_drills(player, ada):
    attempt = solve(make_attempt(player, make_puzzle("tapa")))
    Stall.objects.create(attempt=attempt, technique="what-if", pattern="barrier", duration_ms=9000)
    response = ada.get("/progress/")
    assert "Clue as a barrier" in words(response)
    assert [hint["pattern"] for hint in json_attributes(response, "data-hint")] == ["barrier"]
    assert "/drills/tapa/barrier/" in links(response)


def test_a_review_explains_each_stall(player, ada):
    attempt = play_through(make_attempt(player), pauses={2: 40, 9: 75})
    response = ada.get(f"/review/{attempt.pk}/")
    stalls = response.context["replay"]["stalls"]
    assert [(stall["seq"], stall["duration_ms"]) for stall in stalls] == [(2, 40_000), (9, 75_000)]
    assert all(stall["hint"]["text"] in words(response) for stall in stalls)
    patterns = [stall["pattern"] for stall in stalls]
    assert [hint["pattern"] for hint in json_attributes(response, "data-hint")] == patterns
    assert {f"/drills/shakashaka/{name}/" for name in patterns} <= links(response)


def test_a_steady_solve_has_no_stalls(player, ada):
    attempt = play_through(make_attempt(player))
    assert "No stalls" in words(ada.get(f"/review/{attempt.pk}/"))


def test_an_unsolved_game_is_played_rather_than_reviewed(player, ada):
    attempt = make_attempt(player)
    assert ada.get(f"/review/{attempt.pk}/").url == f"/play/{attempt.pk}/"


def test_nobody_else_can_review_a_solve(player, client):
    path = f"/review/{solve(make_attempt(player)).pk}/"
    assert client.get(path).status_code == 404
    assert client_for(make_player()).get(path).status_code == 404
