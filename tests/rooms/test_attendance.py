"""Nobody is entered in a race, or rated, without being there."""

import json
from datetime import timedelta
from operator import call

import pytest

from accounts.deletion import delete_player
from accounts.merge import merge_guest
from puzzles.rooms import lobby
from puzzles.rooms.locks import read_room
from puzzles.rooms.models import OPEN_WITHIN, Entry, Game, Rating
from puzzles.rooms.presence import LEASE, attend
from puzzles.rooms.snapshots import GRACE
from puzzles.rooms.tasks import tend_rooms
from tests.concurrency import at_once
from tests.factories import client_for, make_guest, make_player, make_puzzle
from tests.rooms.helpers import (
    act,
    attempt_of,
    finish,
    guests,
    let_pass,
    make_game,
    make_room,
    players,
    records,
    run_out_of_time,
    seen_by,
    start_next,
    statuses,
    stock_rooms,
)
from tests.support.players import new_move

pytestmark = pytest.mark.django_db

WAYS_TO_OPEN = {
    "attempt": lambda api, url, attempt: api.get(url),
    "log": lambda api, url, attempt: api.get(f"{url}moves/"),
    "move": lambda api, url, attempt: api.post(f"{url}moves/", {"moves": [new_move()]}),
    "empty batch": lambda api, url, attempt: api.post(f"{url}moves/", {"moves": []}),
    "submit": lambda api, url, attempt: api.post(f"{url}submit/", {"marks": attempt.board.marks}),
    "export": lambda api, url, attempt: api.get("/api/v1/me/export/"),
}


def open_board(player, code, way="attempt"):
    attempt = attempt_of(player, code)
    response = WAYS_TO_OPEN[way](client_for(player), f"/api/v1/attempts/{attempt.pk}/", attempt)
    assert response.status_code == 200


def test_a_race_ends_unrated_a_minute_after_the_start_if_the_rival_never_opened_it():
    host, away = players(2)
    code = make_game("race", host, away, unopened=[away])
    finish(host, code)
    let_pass(code, OPEN_WITHIN - timedelta(seconds=10))
    assert statuses(code) == ["solved", "playing"]

    let_pass(code, timedelta(seconds=10))

    room = seen_by(host, code)
    assert (room["state"], room["game"]["rated"], records()) == ("finished", False, [])
    assert attempt_of(away, code).closed
    open_board(away, code)
    assert statuses(code) == ["solved", "absent"]
    start_next(host, code)
    assert seen_by(away, code)["game"]["number"] == 2


def test_those_who_opened_a_race_are_rated_among_themselves():
    winner, loser, away = players(3)
    code = make_game("race", winner, loser, away, unopened=[away])
    finish(winner, code)

    run_out_of_time(code)

    entries = seen_by(winner, code)["game"]["entries"]
    assert [entry["rated"] for entry in entries] == [True, True, False]
    assert records() == [(1, 1), (1, 0)]
    stored = Entry.objects.order_by("attempt__seat").values_list("status", flat=True)
    assert list(stored) == ["solved", "timed_out", "absent"]


@pytest.mark.parametrize("way", WAYS_TO_OPEN)
def test_a_racer_who_had_the_board_in_any_way_and_went_offline_is_waited_for_and_rated(way):
    host, rival = players(2)
    code = make_game("race", host, rival, unopened=[rival])
    open_board(rival, code, way)
    finish(host, code)

    let_pass(code, 5 * OPEN_WITHIN)
    assert statuses(code) == ["solved", "playing"]

    run_out_of_time(code)
    assert (seen_by(host, code)["state"], records()) == ("finished", [(1, 1), (1, 0)])


@pytest.mark.django_db(transaction=True)
def test_a_move_by_socket_opens_a_race_and_a_socket_alone_does_not(open_socket):
    host, mover, idler = players(3)
    code = make_game("race", host, mover, idler, unopened=[mover, idler])

    open_socket(idler, code)
    open_socket(mover, code).store(new_move())

    let_pass(code, OPEN_WITHIN)
    assert statuses(code) == ["playing", "playing", "absent"]


def test_no_page_shows_a_racer_the_clues_or_counts_as_opening_them():
    host, away = players(2)
    code = make_game("race", host, away, unopened=[away])
    attempt = attempt_of(away, code)
    clues = json.dumps(attempt.puzzle.grid).replace(" ", "")
    pages = ["/", "/progress/", "/ladder/tapa/", f"/play/{attempt.pk}/", f"/review/{attempt.pk}/"]

    for path in [*pages, "/api/v1/attempts/", "/api/v1/progress/", f"/api/v1/rooms/{code}/"]:
        page = client_for(away).get(path, follow=True)
        assert page.status_code == 200
        assert clues not in page.text.replace("&quot;", '"').replace(" ", ""), path

    let_pass(code, OPEN_WITHIN)
    assert statuses(code) == ["playing", "absent"]


def test_asking_for_the_board_during_the_countdown_does_not_open_it():
    host, away = players(2)
    stock_rooms()
    code = make_room("race", host, away)
    act(host, code, "start")

    assert client_for(away).get(f"/api/v1/attempts/{attempt_of(away, code).pk}/").status_code == 409

    let_pass(code, 2 * OPEN_WITHIN)
    assert (seen_by(host, code)["state"], statuses(code)) == ("finished", ["absent"] * 2)


def test_a_latecomer_may_play_and_is_waited_for_but_is_not_rated():
    host, late = players(2)
    code = make_game("race", host, late, unopened=[late])
    let_pass(code, OPEN_WITHIN)
    assert statuses(code) == ["playing", "absent"]

    open_board(late, code)
    finish(host, code)
    assert statuses(code) == ["solved", "playing"]

    finish(late, code)
    assert (seen_by(host, code)["state"], records()) == ("finished", [])


def test_leaving_a_race_without_having_opened_it_is_no_loss():
    host, rival = players(2)
    code = make_game("race", host, rival, unopened=[rival])

    act(rival, code, "leave")
    open_board(rival, code)
    finish(host, code)

    assert (seen_by(host, code)["state"], records()) == ("finished", [])


def test_a_race_with_only_absent_racers_left_ends_with_nobody_looking():
    winner, loser, away = players(3)
    code = make_game("race", winner, loser, away, unopened=[away])
    finish(winner, code)
    finish(loser, code)
    let_pass(code, OPEN_WITHIN)

    tend_rooms()

    assert records() == [(1, 1), (1, 0)]


def test_sockets_are_woken_at_the_moment_when_a_racer_becomes_absent():
    host, away = guests(2)

    snapshot = read_room(make_game("race", host, away, unopened=[away]))

    assert snapshot.next_change == snapshot.game.started_at + OPEN_WITHIN


def test_a_guest_who_signs_in_keeps_their_board_over_a_seat_that_nobody_opened():
    guest, (account, rival) = make_guest(), players(2)
    code = make_game("race", rival, account, guest, unopened=[account])
    opened = attempt_of(guest, code)

    merge_guest(guest.pk, account)

    assert attempt_of(account, code) == opened


def test_the_lobby_says_whether_the_next_game_will_be_rated():
    host, rival = players(2)
    code = make_room("race", host, make_guest())
    assert not seen_by(host, code)["rated"]

    lobby.join(rival, code)
    assert seen_by(host, code)["rated"]

    attend(rival, code)
    let_pass(code, LEASE + GRACE)
    assert not seen_by(host, code)["rated"]
    assert not seen_by(host, make_room("coop", host, rival))["rated"]
    brought = lobby.open_room_on(host, "race", make_puzzle()).code
    assert not act(rival, brought, "join").json()["rated"]


@pytest.mark.parametrize("kind", ["race", "coop"])
def test_a_removed_player_is_not_shown_as_having_resigned(kind):
    host, pest, quitter = guests(3)
    code = make_game(kind, host, pest, quitter)

    act(host, code, "remove", {"member": seen_by(pest, code)["you"]["id"]})
    act(quitter, code, "resign")
    finish(host, code)

    assert statuses(code) == ["solved", "removed", "resigned"]


def test_an_absent_racer_can_be_removed_and_then_cannot_come_late():
    host, away = players(2)
    code = make_game("race", host, away, unopened=[away])
    let_pass(code, OPEN_WITHIN)

    act(host, code, "remove", {"member": seen_by(away, code)["you"]["id"]})

    assert statuses(code) == ["playing", "removed"]
    assert attempt_of(away, code).closed


@pytest.mark.parametrize("solved_first", [True, False])
def test_a_winner_gains_the_same_whether_the_loser_resigns_or_deletes_their_account(solved_first):
    gains = []
    for give_up in (
        lambda loser, code: act(loser, code, "resign"),
        lambda loser, _: delete_player(loser),
    ):
        winner, loser = players(2)
        Rating.objects.create(player=loser, genre="tapa", mu=40, sigma=2, points=2360)
        code = make_game("race", winner, loser)
        if solved_first:
            finish(winner, code)
        give_up(loser, code)
        finish(winner, code)
        game = seen_by(winner, code)["game"]
        assert game["rated"]
        gains.append(game["entries"][0]["rating_change"])

    assert gains[0] == gains[1] > 0


def test_an_account_deleted_before_it_opened_the_race_gives_nobody_a_win():
    host, away = players(2)
    code = make_game("race", host, away, unopened=[away])

    delete_player(away)
    finish(host, code)

    assert (seen_by(host, code)["state"], records()) == ("finished", [])


@pytest.mark.django_db(transaction=True)
def test_a_solve_and_two_deletions_at_once_give_one_rated_win():
    winner, *losers = [make_player() for _ in range(3)]
    code = make_game("race", winner, *losers)
    deletions = [lambda loser=loser: delete_player(loser) for loser in losers]

    at_once(call, [lambda: finish(winner, code), *deletions])

    assert (seen_by(winner, code)["state"], records()) == ("finished", [(1, 1)])
    assert len(Game.objects.get().forfeits) == 2
