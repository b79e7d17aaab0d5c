import pytest

from accounts.merging import merge_guest
from puzzles.catalog.clock import today
from puzzles.play.models import Attempt, Board, Mode, Move
from puzzles.play.streaks import streak_of
from tests.factories import (
    backdate,
    client_for,
    make_attempt,
    make_daily,
    make_daily_attempt,
    make_guest,
    make_player,
    make_puzzle,
    solve,
)
from tests.play.requests import hint, move, read, refusal, send, start


@pytest.fixture
def guest(db):
    return make_guest()


@pytest.fixture
def daily(db):
    return make_daily()


def test_every_game_moves_over_with_its_id_and_board(guest, player, api, daily):
    solved = solve(make_daily_attempt(guest, daily))
    unfinished = make_attempt(guest)
    send(client_for(guest), unfinished, move())

    merge_guest(guest.pk, player)

    assert read(api, unfinished).json()["seq"] == 1
    assert read(api, solved, "result/").json()["standing"]["rank"] == 1
    assert streak_of(player).current == 1


@pytest.mark.parametrize("guest_solves", [True, False])
def test_a_daily_that_both_played_keeps_the_solve_the_earlier_start_and_the_hints(
    guest, player, api, daily, guest_solves
):
    solver, scout = (guest, player) if guest_solves else (player, guest)
    trial = make_daily_attempt(scout, daily)
    backdate(trial, 600)
    hint(client_for(scout), trial)
    solved = solve(make_daily_attempt(solver, daily), seconds=20)

    merge_guest(guest.pk, player)

    kept = start(api).json()
    assert (kept["id"], kept["solved"], kept["hints_used"]) == (str(solved.pk), True, 1)
    assert kept["elapsed_ms"] >= 600_000
    assert api.get(f"/api/v1/dailies/shakashaka/{today()}/leaderboard/").json()["total"] == 0
    assert api.get("/api/v1/progress/").json()["unfinished"] == []


def test_the_fuller_board_stays_the_daily_and_the_other_gives_no_hints(guest, player, api, daily):
    fuller, other = make_daily_attempt(guest, daily), make_daily_attempt(player, daily)
    send(client_for(guest), fuller, move(), move())

    merge_guest(guest.pk, player)

    assert start(api).json()["id"] == str(fuller.pk)
    assert send(api, other, move()).status_code == 200
    assert refusal(hint(api, other)) == (403, "no_hints_left")


def test_a_level_solved_on_a_board_that_the_account_had_solved_still_counts(guest, player, api):
    puzzle = make_puzzle()
    solve(make_attempt(player, puzzle))
    solve(make_attempt(guest, puzzle, Mode.LEVEL, level=1))

    merge_guest(guest.pk, player)

    assert api.get("/api/v1/progress/").json()["solved"] == 2
    assert api.get("/api/v1/levels/shakashaka/").json()[1]["state"] == "open"


def test_the_export_holds_each_game_and_its_moves(api, attempt):
    solve(attempt)

    [exported] = api.get("/api/v1/me/export/").json()["attempts"]

    assert (exported["grid"], exported["marks"]) == (attempt.puzzle.grid, attempt.puzzle.solution)
    assert [m["kind"] for m in exported["moves"]] == ["submit"]


def test_deleting_a_player_takes_their_boards_but_not_a_shared_one(player, attempt):
    solve(attempt)
    mine = make_attempt(player, mode=Mode.COOP, seat=1)
    theirs = make_attempt(make_player(), mine.puzzle, Mode.COOP, seat=2, board=mine.board)

    player.delete()

    assert (Attempt.objects.get(), Board.objects.get()) == (theirs, theirs.board)
    assert not Move.objects.exists()
