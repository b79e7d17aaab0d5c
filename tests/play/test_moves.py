from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from puzzles.engine.board import open_cells
from puzzles.play import moves
from puzzles.play.models import Board, Mode
from tests.concurrency import at_once
from tests.factories import backdate, client_for, make_attempt, make_player, solve
from tests.play.requests import move, read, refusal, send


@pytest.fixture
def cells(attempt):
    return list(open_cells(attempt.puzzle.clues))


def mark_at(response, cell):
    return response.json()["marks"][cell[0]][cell[1]]


def test_moves_are_numbered_and_applied_in_order(api, attempt, cells):
    response = send(api, attempt, move((*cells[0], "1")), move((*cells[0], "2"), (*cells[1], "o")))

    assert response.json()["seq"] == 2
    assert [mark_at(read(api, attempt), cell) for cell in cells[:3]] == ["2", "o", "."]


def test_saving_takes_three_statements(player, attempt, cells, django_assert_num_queries):
    with django_assert_num_queries(5):  # The transaction adds two.
        moves.store_moves(player, attempt.pk, [moves.Gesture(uuid4(), [(*cells[0], "1")])])


def test_a_repeated_id_changes_nothing(api, attempt, cells):
    first = move((*cells[0], "1"))
    send(api, attempt, first, move((*cells[0], "2")))

    response = send(api, attempt, first)

    assert (response.json()["seq"], mark_at(response, cells[0])) == (2, "2")


def test_an_id_repeated_within_a_batch_applies_once(api, attempt, cells):
    twice = move((*cells[0], "1"))

    assert send(api, attempt, twice, twice).json()["seq"] == 1


def test_a_stale_tab_adds_its_move_and_erases_nothing(player, api, attempt, cells):
    stale_tab = client_for(player)
    send(api, attempt, move((*cells[0], "1")))

    response = send(stale_tab, attempt, move((*cells[1], "2")))

    assert [mark_at(response, cell) for cell in cells[:2]] == ["1", "2"]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ([7, 0, "1"], "outside the 7x7 board"),
        ([-1, 0, "1"], "outside the 7x7 board"),
        ([0, 0], "[row, col, mark]"),
        ([True, 0, "1"], "[row, col, mark]"),
        ([0, 0, 1], "[row, col, mark]"),
    ],
)
def test_a_malformed_cell_is_named_and_its_whole_batch_refused(api, attempt, cells, cell, cause):
    response = send(api, attempt, move((*cells[0], "1")), move(cell))

    assert response.status_code == 400
    assert cause in response.json()["detail"]
    assert read(api, attempt).json()["seq"] == 0


@pytest.mark.parametrize("mark", ["5", "#", "", "12"])
def test_a_mark_outside_the_genre_is_refused(api, attempt, cells, mark):
    response = send(api, attempt, move((*cells[0], mark)))

    assert response.status_code == 400
    assert "the marks are . o 1 2 3 4" in response.json()["detail"]


def test_a_clue_cannot_be_marked(api, attempt, cells):
    clue = next((r, c) for r in range(7) for c in range(7) if (r, c) not in cells)

    assert "is a clue" in send(api, attempt, move((*clue, "1"))).json()["detail"]


def test_a_batch_over_the_limit_is_refused(api, attempt):
    batch = [move() for _ in range(moves.MAX_MOVES_PER_BATCH + 1)]

    assert send(api, attempt, *batch).status_code == 400
    assert send(api, attempt, *batch[1:]).json()["seq"] == moves.MAX_MOVES_PER_BATCH


def test_a_board_at_its_move_limit_can_still_be_solved(api, attempt):
    Board.objects.update(seq=moves.MAX_MOVES_PER_BOARD)

    assert refusal(send(api, attempt, move())) == (409, "too_many_moves")
    assert solve(attempt).solved


def test_a_log_is_capped_by_its_cells_too(api, attempt, cells):
    Board.objects.update(cells_logged=moves.MAX_CELLS_PER_BOARD - 3)
    pair = [(*cells[0], "1")] * 2

    assert send(api, attempt, move(*pair)).status_code == 200
    assert refusal(send(api, attempt, move(*pair))) == (409, "too_many_moves")


def test_a_solved_board_acknowledges_old_moves_and_refuses_new_ones(api, attempt, cells):
    old = move((*cells[0], "o"))
    send(api, attempt, old)
    solve(attempt)

    assert send(api, attempt, old).json()["solved"]
    assert refusal(send(api, attempt, move((*cells[0], "1")))) == (409, "board_closed")


def test_a_board_past_its_time_limit_is_closed(player, api):
    attempt = make_attempt(player, closes_at=timezone.now())

    assert refusal(send(api, attempt, move())) == (409, "board_closed")


def test_nothing_of_an_attempt_is_shown_before_its_start(player, api):
    attempt = make_attempt(player, started_at=timezone.now() + timedelta(minutes=1))

    assert refusal(read(api, attempt)) == (409, "not_started")
    assert refusal(send(api, attempt, move())) == (409, "not_started")
    assert api.get("/api/v1/attempts/").json()["results"] == []
    assert api.get("/api/v1/me/export/").json()["attempts"] == []


def test_the_log_is_read_from_any_number(api, attempt, cells):
    batch = [move((*cell, "o")) for cell in cells[:3]]
    send(api, attempt, *batch)

    log = read(api, attempt, "moves/?after=1").json()

    assert [(m["seq"], m["id"], m["cells"]) for m in log["moves"]] == [
        (2, batch[1]["id"], batch[1]["cells"]),
        (3, batch[2]["id"], batch[2]["cells"]),
    ]


def test_a_clients_clock_paces_the_log_but_cannot_reorder_it(api, attempt):
    backdate(attempt, 100)
    send(api, attempt, *(move(age_ms=age) for age in (10**18, 60_000, 90_000, -5)))

    times = [m["at_ms"] for m in read(api, attempt, "moves/").json()["moves"]]

    assert times[0] == 0
    assert 40_000 <= times[1] == times[2] == times[3] - 60_000


def test_undo_leaves_the_cells_that_a_partner_changed_since(player, api, attempt, cells):
    mine = make_attempt(player, attempt.puzzle, Mode.COOP, seat=1)
    theirs = make_attempt(make_player(), attempt.puzzle, Mode.COOP, seat=2, board=mine.board)
    stroke = move((*cells[0], "1"), (*cells[1], "1"))
    send(api, mine, stroke)
    send(client_for(theirs.player), theirs, move((*cells[1], "3")))

    response = send(api, mine, move((*cells[0], "."), (*cells[1], "."), undoes=stroke["id"]))

    assert [mark_at(response, cell) for cell in cells[:2]] == [".", "3"]


def test_simultaneous_batches_are_all_kept_and_each_id_applies_once(transactional_db):
    attempt = make_attempt(make_player())
    cells = list(open_cells(attempt.puzzle.clues))[:6]
    shared = move((*cells[0], "1"))
    tabs = [(client_for(attempt.player), move((*cell, "o"))) for cell in cells[1:]]

    at_once(lambda tab: send(tab[0], attempt, shared, tab[1]), tabs)

    log = read(tabs[0][0], attempt, "moves/")
    assert [m["seq"] for m in log.json()["moves"]] == [1, 2, 3, 4, 5, 6]
    assert [mark_at(log, cell) for cell in cells] == ["1", *"ooooo"]
