import json
from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from puzzles.catalog.models import Pool, Puzzle
from puzzles.engine.board import DOT, Difficulty, Size, open_cells
from puzzles.engine.guide import Kind
from puzzles.play.moves import Gesture, store_moves
from puzzles.rooms import games, lobby
from tests.factories import client_for, make_attempt, make_guest, solution_changes
from tests.rooms.helpers import (
    CHOICES,
    act,
    attempt_of,
    finish,
    guests,
    let_pass,
    make_game,
    make_room,
    names,
    refusal,
    run_out_of_time,
    seen_by,
    start_next,
    stock_rooms,
)

pytestmark = pytest.mark.django_db


def mark(player, code, changes):
    store_moves(player, attempt_of(player, code).pk, [Gesture(uuid4(), changes)])


def boards_seen_by(player, code):
    return [entry["marks"] for entry in seen_by(player, code)["game"]["entries"]]


def test_no_clue_is_sent_until_the_countdown_ends_by_itself(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    host, friend = guests(2)
    [puzzle], code, client = stock_rooms(), make_room("race", host, friend), client_for(host)

    room = act(host, code, "start").json()
    url = f"/api/v1/attempts/{room['attempt']}/"
    time_machine.shift(2.9)

    assert (room["state"], room["game"]["grid"]) == ("countdown", None)
    assert refusal(client.get(url)) == (409, "not_started")
    assert refusal(client.get(f"{url}moves/")) == (409, "not_started")
    time_machine.shift(0.1)
    assert seen_by(host, code)["state"] == "playing"
    assert client.get(url).json()["grid"] == [list(row) for row in puzzle.grid]


def test_the_puzzle_is_served_nowhere_else_until_the_race_is_over():
    host, friend = guests(2)
    code = make_game("race", host, friend)
    puzzle, other = attempt_of(host, code).puzzle, client_for(make_guest())
    free, shared = {"mode": "free", **CHOICES}, {"mode": "puzzle", "puzzle": puzzle.code}

    assert other.post("/api/v1/attempts/", free).status_code == 503
    assert refusal(other.post("/api/v1/attempts/", shared)) == (403, "puzzle_held")
    assert not attempt_of(host, code).shareable

    finish(host, code)
    games.resign(friend, code)
    assert other.post("/api/v1/attempts/", shared).status_code == 201


def test_a_paused_pool_gives_a_race_a_puzzle_that_none_of_its_players_has_seen():
    host, friend = guests(2)
    seen_by_host, seen_by_friend, new = stock_rooms(3)
    make_attempt(host, seen_by_host)
    make_attempt(friend, seen_by_friend)
    Puzzle.objects.update(drawn_at=timezone.now())
    Pool.objects.update(paused=True)
    code = make_room("race", host, friend)

    games.start(host, code)

    assert attempt_of(host, code).puzzle == new
    assert list(Puzzle.objects.secret()) == [new]
    run_out_of_time(code)
    assert refusal(act(host, code, "start")) == (503, "pool_stopped")


def test_a_race_has_no_hints():
    host, friend = guests(2)
    attempt = attempt_of(host, make_game("race", host, friend))

    response = client_for(host).post(f"/api/v1/attempts/{attempt.pk}/hint/")

    assert refusal(response) == (403, "no_hints_left")


def test_progress_is_the_same_for_right_marks_and_wrong_ones():
    right, wrong = guests(2)
    code = make_game("race", right, wrong)
    puzzle = attempt_of(right, code).puzzle
    changes = solution_changes(puzzle)[:5]

    mark(right, code, changes)
    mark(wrong, code, [(row, col, DOT) for row, col, _ in changes])

    share = round(5 / len(list(open_cells(puzzle.grid))), 3)
    assert [entry["progress"] for entry in seen_by(right, code)["game"]["entries"]] == [share] * 2


def test_boards_are_shown_to_finishers_and_to_everyone_else_only_at_the_end():
    winner, racer, quitter, spectator, stranger = guests(5)
    code = make_game("race", winner, racer, quitter)
    lobby.join(spectator, code)
    games.resign(quitter, code)
    finish(winner, code)
    solution = list(attempt_of(winner, code).puzzle.solution)

    assert boards_seen_by(winner, code)[0] == solution
    assert None not in boards_seen_by(winner, code)
    for player in (racer, quitter, spectator, stranger, None):
        assert json.dumps(solution) not in json.dumps(seen_by(player, code))
        assert boards_seen_by(player, code) == [None] * 3
        assert seen_by(player, code)["game"]["grid"] is None
    assert client_for(spectator).get(f"/api/v1/rooms/{code}/moves/").status_code == 404

    finish(racer, code)
    assert boards_seen_by(spectator, code)[0] == solution
    assert boards_seen_by(stranger, code) == [None] * 3


def test_standings_follow_the_order_of_accepted_boards():
    first, second, third = guests(3)
    code = make_game("race", third, second, first)
    attempt = attempt_of(third, code)
    client_for(third).post(f"/api/v1/attempts/{attempt.pk}/submit/", {"marks": attempt.board.marks})

    finish(first, code)
    finish(second, code)
    assert seen_by(first, code)["state"] == "playing"
    finish(third, code)

    room = seen_by(first, code)
    assert room["state"] == "finished"
    assert names(room["standings"]) == names([first, second, third])
    assert [finisher["place"] for finisher in room["standings"]] == [1, 2, 3]


def test_a_reload_restores_seat_board_and_clock():
    host, friend = guests(2)
    code = make_game("race", host, friend)
    before = seen_by(friend, code)
    mark(friend, code, solution_changes(attempt_of(friend, code).puzzle)[:3])
    let_pass(code, timedelta(seconds=40))

    room = act(friend, code, "join").json()
    attempt = client_for(friend).get(f"/api/v1/attempts/{room['attempt']}/").json()

    assert (room["attempt"], room["you"]) == (before["attempt"], before["you"])
    assert "".join(attempt["marks"]).count("#") == 3
    assert attempt["elapsed_ms"] >= 40_000


def test_the_time_limit_ends_a_race_with_no_worker_and_no_socket():
    host, friend = guests(2)
    code = make_game("race", host, friend)
    finish(host, code)
    attempt = attempt_of(friend, code)

    run_out_of_time(code)

    late = {"marks": attempt.puzzle.solution}
    response = client_for(friend).post(f"/api/v1/attempts/{attempt.pk}/submit/", late)
    assert refusal(response) == (409, "board_closed")
    room = client_for(friend).get(f"/api/v1/rooms/{code}/").json()
    assert room["state"] == "finished"
    assert [entry["status"] for entry in room["game"]["entries"]] == ["solved", "timed_out"]


@pytest.mark.parametrize("action", ["resign", "leave"])
def test_giving_up_closes_only_that_players_board(action):
    host, friend = guests(2)
    code = make_game("race", host, friend)

    room = act(friend, code, action).json()

    assert room["state"] == "playing"
    assert [entry["status"] for entry in room["game"]["entries"]] == ["playing", "resigned"]
    assert (attempt_of(host, code).closed, attempt_of(friend, code).closed) == (False, True)


def test_a_finisher_who_resigns_keeps_their_place_and_a_spectator_has_nothing_to_resign():
    host, friend, spectator = guests(3)
    code = make_game("race", host, friend)
    lobby.join(spectator, code)
    finish(host, code)

    assert names(act(host, code, "resign").json()["standings"]) == names([host])
    assert refusal(act(spectator, code, "resign")) == (409, "not_playing")
    assert refusal(act(host, code, "end")) == (409, "game_running")


def test_one_start_takes_everyone_to_a_new_puzzle():
    host, friend = guests(2)
    code = make_game("race", host, friend)
    first = attempt_of(friend, code)
    run_out_of_time(code)

    start_next(host, code)

    assert attempt_of(friend, code).puzzle == attempt_of(host, code).puzzle != first.puzzle
    assert seen_by(friend, code)["standings"] == []


@pytest.mark.parametrize(
    ("side", "difficulty", "minutes"), [(5, "easy", 10), (10, "hard", 40), (50, "expert", 60)]
)
def test_the_time_limit_grows_with_the_puzzle(side, difficulty, minutes):
    kind = Kind(Size(side, side), Difficulty(difficulty))

    assert games.time_limit(kind) == timedelta(minutes=minutes)


def test_a_racer_who_left_comes_back_only_to_watch():
    ann, bob = guests(2)
    code = make_game("race", ann, bob)
    act(bob, code, "leave")

    room = act(bob, code, "join").json()

    assert room["you"]["seat"] is None
    assert attempt_of(bob, code).closed
