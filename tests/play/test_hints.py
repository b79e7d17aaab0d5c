from dataclasses import replace
from unittest.mock import patch
from uuid import uuid4

import pytest

from puzzles.engine.hints import next_hint, solve_path
from puzzles.play import attempts, hints, jobs
from puzzles.play.hints import take_hint
from puzzles.play.models import Mode, Move
from tests.concurrency import at_once
from tests.factories import (
    client_for,
    make_attempt,
    make_player,
    make_puzzle,
    solution_changes,
)
from tests.play.requests import hint, move, read, refusal, send, submit


def test_a_hint_is_placed_and_counted_before_it_is_answered(player, api, genre_name):
    attempt = make_attempt(player, make_puzzle(genre_name))

    taken = hint(api, attempt).json()

    row, col = taken["cell"]
    reloaded = read(api, attempt).json()
    assert reloaded["marks"][row][col] == taken["mark"]
    assert reloaded["hints_used"] == 1
    assert taken["technique"] in attempt.puzzle.techniques


def test_a_wrong_mark_is_corrected_before_anything_is_deduced(api, attempt):
    row, col, mark = solution_changes(attempt.puzzle)[-1]
    send(api, attempt, move((row, col, "o")))

    taken = hint(api, attempt).json()

    assert (taken["technique"], taken["cell"], taken["mark"]) == ("mistake", [row, col], mark)


def test_hints_alone_finish_a_board(api, attempt):
    while (response := hint(api, attempt)).status_code == 200:
        marks = response.json()["marks"]

    assert refusal(response) == (409, "nothing_to_hint")
    assert submit(api, attempt, marks).json()["solved"]


def test_simultaneous_requests_cannot_pass_the_allowance(transactional_db):
    attempt = make_attempt(make_player(), make_puzzle("tapa"))

    responses = at_once(lambda api: hint(api, attempt), map(client_for, [attempt.player] * 5))

    assert sorted(response.status_code for response in responses) == [200, 200, 200, 403, 403]
    assert len({str(r.json()["cell"]) for r in responses if r.status_code == 200}) == 3


def test_a_repeated_hint_id_gives_the_same_hint_even_past_the_allowance(player, api):
    attempt, ids = make_attempt(player, make_puzzle("tapa")), [str(uuid4()) for _ in range(3)]
    taken = [hint(api, attempt, id=hint_id).json() for hint_id in ids]

    again = hint(api, attempt, id=ids[0]).json()

    assert again == taken[0] | {"hints_used": 3, "hints_left": 0}
    assert read(api, attempt).json()["seq"] == 3


def test_simultaneous_hints_with_one_id_spend_one(transactional_db):
    attempt, hint_id = make_attempt(make_player(), make_puzzle("tapa")), str(uuid4())
    clients = map(client_for, [attempt.player] * 5)

    answers = [r.json() for r in at_once(lambda api: hint(api, attempt, id=hint_id), clients)]

    assert answers == [answers[0]] * 5
    assert (answers[0]["hints_left"], Move.objects.count()) == (2, 1)


def test_the_dots_round_a_zero_come_as_one_whole_hint(player, api):
    puzzle = make_puzzle(size="7x7", difficulty="easy", technique="clue-zero")
    game = make_attempt(player, puzzle)

    while (taken := hint(api, game, whole=True).json())["pattern"] != "clue-zero":
        pass

    [(row, col)] = [cell for cell in taken["because"] if puzzle.grid[cell[0]][cell[1]] == "0"]
    beside = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
    assert len(taken["placed"]) > 1
    assert {taken["marks"][r][c] for r, c in beside if 0 <= r < 7 and 0 <= c < 7} <= {"o", "#"}


def test_hints_follow_on_from_the_last_move_as_the_solve_path_does(player, api, genre_name):
    puzzle = make_puzzle(genre_name, "6x6", "medium")
    game = make_attempt(player, puzzle, hint_allowance=None)
    path = [list(step.cell) for step in solve_path(puzzle.rules, puzzle.clues, puzzle.answer)]

    assert [hint(api, game).json()["cell"] for _ in path] == path


@pytest.fixture
def also(attempt, monkeypatch):
    """Two further right marks, which every hint now gives for the same reason."""
    first = jobs.find_hint(hints.problem_of(attempt.puzzle), tuple(attempt.board.marks), None)
    others = [each for each in solution_changes(attempt.puzzle) if each[:2] != first.cell][:2]
    monkeypatch.setattr(jobs, "next_hint", lambda *args: replace(next_hint(*args), also=others))
    return [list(each) for each in others]


def test_a_whole_hint_is_one_hint_and_one_move_even_if_repeated(api, attempt, also):
    hint_id = str(uuid4())

    taken = hint(api, attempt, id=hint_id, whole=True).json()

    assert taken["placed"] == [[*taken["cell"], taken["mark"]], *also]
    assert all(taken["marks"][row][col] == mark for row, col, mark in also)
    assert (taken["hints_used"], taken["seq"]) == (1, 1)
    assert hint(api, attempt, id=hint_id).json() == taken


@pytest.mark.parametrize(("allowance", "whole"), [(None, False), (3, True)])
def test_a_hint_places_one_mark_unless_it_is_whole_and_unlimited(
    player, api, attempt, also, allowance, whole
):
    game = make_attempt(player, attempt.puzzle, hint_allowance=allowance)

    taken = hint(api, game, whole=whole).json()

    assert (taken["placed"], taken["also"]) == ([[*taken["cell"], taken["mark"]]], also)


def test_a_whole_hint_spares_a_cell_that_was_marked_while_it_was_worked_out(
    api, attempt, also, monkeypatch
):
    (row, col, _), work_out = also[0], jobs.next_hint

    def interrupted(*args):
        send(api, attempt, move((row, col, "o")))
        return work_out(*args)

    monkeypatch.setattr(jobs, "next_hint", interrupted)

    taken = hint(api, attempt, whole=True).json()

    assert (taken["marks"][row][col], taken["placed"][1:]) == ("o", also[1:])


def test_a_hint_is_sought_within_the_grade_and_near_the_players_own_last_move(player, api):
    ours = make_attempt(player, mode=Mode.COOP)
    theirs = make_attempt(make_player(), ours.puzzle, Mode.COOP, board=ours.board, seat=1)
    one, two, three, *_ = solution_changes(ours.puzzle)
    send(api, ours, move(one, two), move())
    send(client_for(theirs.player), theirs, move(three))

    with patch.object(jobs, "next_hint", wraps=next_hint) as engine:
        hint(api, ours)

    assert engine.call_args.args[-2:] == (two[:2], "easy")


def test_a_hint_cannot_take_the_id_of_a_move(api, attempt):
    send(api, attempt, first := move())

    assert refusal(hint(api, attempt, id=first["id"])) == (400, "invalid")


def test_a_hint_needs_no_json_body(api, attempt):
    assert api.post(f"/api/v1/attempts/{attempt.pk}/hint/", format="multipart").status_code == 200


def test_every_hint_of_a_hard_board_can_be_read_again_after_later_moves(player, api, genre_name):
    puzzle = make_puzzle(genre_name, "6x6", "hard")
    attempt, chains = make_attempt(player, puzzle, hint_allowance=None), 0
    assert refusal(read(api, attempt, "hint/")) == (404, "not_found")

    while (response := hint(api, attempt)).status_code == 200:
        send(api, attempt, move())
        assert read(api, attempt, "hint/").json() == response.json()
        chains += len(response.json()["chains"])

    assert chains


@pytest.mark.parametrize("terms", [{"mode": Mode.RACE}, {"mode": Mode.DAILY, "on_the_day": True}])
def test_a_second_board_gives_no_hints_while_its_player_competes(player, api, attempt, terms):
    contest = make_attempt(player, attempt.puzzle, **terms)

    assert refusal(hint(api, attempt)) == (403, "no_hints_left")
    submit(api, contest)
    assert hint(api, attempt).status_code == 200


def test_a_hint_reads_its_attempt_before_and_under_the_lock_and_a_repeat_reads_it_once(
    player, attempt, django_assert_num_queries
):
    hint_id = uuid4()

    for total, reads in ((15, 2), (3, 1)):
        spy = patch.object(attempts, "select_in_full", wraps=attempts.select_in_full)
        with django_assert_num_queries(total), spy as select:
            take_hint(player, attempt.pk, hint_id)

        assert select.call_count == reads
