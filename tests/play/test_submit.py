import json

import pytest

from puzzles.engine.board import apply_changes
from puzzles.play.models import Attempt, Move
from tests.concurrency import at_once
from tests.factories import (
    backdate,
    client_for,
    make_attempt,
    make_player,
    make_puzzle,
    solution_changes,
)
from tests.play.requests import hint, read, submit


def test_a_right_board_is_logged_as_the_last_move_and_timed_by_the_server(player, api, genre_name):
    attempt = make_attempt(player, make_puzzle(genre_name))
    backdate(attempt, 300)

    verdict = submit(api, attempt).json()

    assert (verdict["solved"], verdict["violations"]) == (True, [])
    assert verdict["attempt"]["marks"] == attempt.puzzle.solution
    assert 300_000 <= verdict["attempt"]["elapsed_ms"] == read(api, attempt).json()["elapsed_ms"]
    assert [m["kind"] for m in read(api, attempt, "moves/").json()["moves"]] == ["submit"]


def test_a_wrong_board_is_told_its_violations_and_changes_nothing(player, api, genre_name):
    attempt = make_attempt(player, make_puzzle(genre_name))
    almost = apply_changes(attempt.board.marks, solution_changes(attempt.puzzle)[1:])

    verdict = submit(api, attempt, almost).json()

    assert not verdict["solved"]
    assert {v["rule"] for v in verdict["violations"]} <= attempt.puzzle.rules.rules.keys()
    assert verdict["violations"][0]["cells"]
    assert read(api, attempt).json()["marks"] == attempt.board.marks


@pytest.mark.parametrize(
    ("marks", "cause"),
    [
        ("text", "a list of strings"),
        ([1234567] * 7, "a list of strings"),
        ([], "0 rows"),
        (["."] * 7, "is 7 wide"),
        (["......."] * 7, "is a clue"),
    ],
)
def test_malformed_marks_are_told_their_cause(api, attempt, marks, cause):
    response = submit(api, attempt, marks)

    assert response.status_code == 400
    assert cause in response.json()["detail"]


def test_twenty_simultaneous_submits_make_one_solve(transactional_db):
    attempt = make_attempt(make_player())

    responses = at_once(lambda api: submit(api, attempt), map(client_for, [attempt.player] * 20))

    assert all(response.json()["solved"] for response in responses)
    assert {r.json()["attempt"]["elapsed_ms"] for r in responses} == {
        Attempt.objects.get().solve_ms
    }
    assert Move.objects.count() == 1


def test_no_response_holds_an_unsolved_attempts_solution(api, attempt):
    telling_row = max(attempt.puzzle.solution, key=lambda row: sum(map(str.isdigit, row)))
    responses = [
        *(read(api, attempt, part) for part in ("", "moves/", "result/", "review/")),
        submit(api, attempt, attempt.board.marks),
        hint(api, attempt),
        api.get("/api/v1/progress/"),
        api.get("/api/v1/me/export/"),
    ]

    assert f'"{telling_row}"' not in json.dumps([response.json() for response in responses])
