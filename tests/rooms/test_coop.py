from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from puzzles.catalog.models import Pool
from puzzles.engine.board import BLANK, DOT
from puzzles.play.moves import Gesture, store_moves
from puzzles.play.progress import progress_of
from puzzles.rooms import games, lobby
from puzzles.rooms.locks import read_room
from puzzles.rooms.models import Rating
from puzzles.rooms.results import reopen
from puzzles.rooms.snapshots import room_code_of
from tests.factories import client_for, make_attempt, make_guest, make_player, solution_changes
from tests.rooms.helpers import (
    act,
    attempt_of,
    finish,
    guests,
    make_game,
    make_room,
    refusal,
    seen_by,
    stock_rooms,
)

pytestmark = pytest.mark.django_db


def move(player, code, changes, **more):
    gesture = Gesture(uuid4(), changes, **more)
    store_moves(player, attempt_of(player, code).pk, [gesture])
    return gesture


def test_the_server_orders_moves_whatever_clients_say_and_applies_a_resent_one_once():
    ann, bob = guests(2)
    code = make_game("coop", ann, bob)
    row, col, mark = solution_changes(attempt_of(ann, code).puzzle)[0]

    first = move(ann, code, [(row, col, mark)])
    move(bob, code, [(row, col, DOT)], age_ms=3_600_000)
    board = store_moves(ann, attempt_of(ann, code).pk, [first])

    assert (board.seq, board.marks[row][col]) == (2, DOT)


def test_undo_reaches_everyone_and_spares_cells_that_others_have_changed():
    ann, bob = guests(2)
    code = make_game("coop", ann, bob)
    one, two = solution_changes(attempt_of(ann, code).puzzle)[:2]
    stroke = move(ann, code, [one, two])
    move(bob, code, [(*two[:2], DOT)])

    move(ann, code, [(*one[:2], BLANK), (*two[:2], BLANK)], undoes=stroke.id)

    marks = attempt_of(bob, code).board.marks
    assert (marks[one[0]][one[1]], marks[two[0]][two[1]]) == (BLANK, DOT)


def test_the_result_shows_who_placed_each_mark():
    ann, bob = guests(2)
    code = make_game("coop", ann, bob)
    first, *rest = changes = solution_changes(attempt_of(ann, code).puzzle)
    move(ann, code, changes[:3])
    move(ann, code, [(*first[:2], BLANK)])
    move(bob, code, [first, *rest[2:]])

    finish(ann, code)

    game = seen_by(bob, code)["game"]
    authors = "".join(game["authors"])
    assert (authors.count("1"), authors.count("2")) == (2, len(changes) - 2)
    assert [entry["moves"] for entry in game["entries"]] == [2, 1]


def test_marks_that_are_wiped_and_put_back_keep_their_author():
    ann, bob = guests(2)
    code = make_game("coop", ann, bob)
    changes = solution_changes(attempt_of(ann, code).puzzle)
    move(ann, code, changes[:3])
    move(bob, code, [(row, col, BLANK) for row, col, _ in changes[:3]])
    move(bob, code, changes[:3])

    finish(bob, code)

    authors = "".join(seen_by(bob, code)["game"]["authors"])
    assert (authors.count("1"), authors.count("2")) == (3, len(changes) - 3)


def test_a_reset_that_is_undone_leaves_the_others_their_undo_and_redo():
    ann, bob = guests(2)
    code = make_game("coop", ann, bob)
    row, col, mark = solution_changes(attempt_of(ann, code).puzzle)[0]
    marked, blank = [(row, col, mark)], [(row, col, BLANK)]
    stroke = move(ann, code, marked)
    reset = move(bob, code, blank)
    move(bob, code, marked, undoes=reset.id)

    move(ann, code, blank, undoes=stroke.id)
    assert attempt_of(ann, code).board.marks[row][col] == BLANK

    move(ann, code, marked, undoes=stroke.id)
    assert attempt_of(ann, code).board.marks[row][col] == mark


def test_a_player_who_left_comes_back_to_their_seat_and_shares_the_solve():
    ann, bob, late = guests(3)
    code = make_game("coop", ann, bob)
    attempt = attempt_of(ann, code)
    lobby.leave(ann, code)
    lobby.join(late, code)

    room = act(ann, code, "join").json()
    move(ann, code, solution_changes(attempt.puzzle)[:1])
    finish(bob, code)

    assert (room["you"]["seat"], room["attempt"]) == (1, str(attempt.pk))
    assert [each["name"] for each in room["spectators"]] == [late.display_name]
    assert attempt_of(ann, code).solved


def test_a_board_that_was_solved_meanwhile_is_not_reopened():
    ann, bob = guests(2)
    code = make_game("coop", ann, bob)
    lobby.leave(ann, code)
    entry = read_room(code).entry_of(ann)
    finish(bob, code)

    reopen(entry)

    assert read_room(code).status_of(read_room(code).entry_of(ann)) == "resigned"


def test_a_solve_counts_in_the_history_of_all_who_stayed_and_on_no_ladder():
    ann, bob, quitter = make_player(), make_player(), make_player()
    code = make_game("coop", ann, bob, quitter)
    lobby.leave(quitter, code)

    finish(bob, code)

    assert [progress_of(player).solved for player in (ann, bob, quitter)] == [1, 1, 0]
    assert seen_by(ann, code)["standings"] == []
    assert not Rating.objects.exists()


def test_a_spectator_reads_the_log_and_a_stranger_does_not():
    ann, bob, spectator = guests(3)
    code = make_game("coop", ann, bob)
    lobby.join(spectator, code)
    for change in solution_changes(attempt_of(ann, code).puzzle)[:2]:
        move(bob, code, [change])
    url = f"/api/v1/rooms/{code}/moves/?after=1"

    log = client_for(spectator).get(url).json()

    assert [(each["seq"], each["seat"]) for each in log["moves"]] == [(2, 2)]
    assert refusal(client_for(make_guest()).get(url)) == (403, "not_member")


def test_the_host_can_give_up_a_board_for_everyone():
    ann, bob = guests(2)
    code = make_game("coop", ann, bob)
    attempt = attempt_of(bob, code)
    assert room_code_of(attempt) == code

    assert act(ann, code, "end").json()["state"] == "finished"

    assert attempt_of(bob, code).closed
    assert room_code_of(attempt) is None


def test_the_puzzle_is_new_to_all_and_repeats_only_when_the_pool_has_stopped():
    ann, bob = guests(2)
    old, new = stock_rooms(2)
    make_attempt(bob, old)
    code = make_room("coop", ann, bob)

    games.start(ann, code)
    assert attempt_of(ann, code).puzzle == new

    games.end(ann, code)
    Pool.objects.update(paused=True)
    games.start(ann, code)
    assert attempt_of(ann, code).puzzle == old


def test_a_solo_move_sends_no_event(django_capture_on_commit_callbacks):
    attempt = make_attempt(make_guest())

    with django_capture_on_commit_callbacks() as events:
        store_moves(attempt.player, attempt.pk, [Gesture(uuid4(), [])])

    assert events == []


@pytest.mark.parametrize("kind", ["race", "coop"])
def test_a_move_in_a_room_takes_no_more_queries_than_a_solo_one(kind, django_assert_num_queries):
    ann, bob = guests(2)
    solo, shared = make_attempt(ann), attempt_of(ann, make_game(kind, ann, bob))
    # A race's first move also checks that its board counts as opened.
    store_moves(ann, shared.pk, [Gesture(uuid4(), [])])
    with CaptureQueriesContext(connection) as baseline:
        store_moves(ann, solo.pk, [Gesture(uuid4(), solution_changes(solo.puzzle)[:1])])
    changes = solution_changes(shared.puzzle)[:1]

    with django_assert_num_queries(len(baseline)):
        store_moves(ann, shared.pk, [Gesture(uuid4(), changes)])
