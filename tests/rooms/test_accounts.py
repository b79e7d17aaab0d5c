"""Rooms go on when their people sign in or delete themselves."""

from importlib import import_module
from uuid import uuid4

import pytest

from accounts.deletion import delete_player
from accounts.merge import merge_guest
from accounts.signals import guest_merging
from puzzles.play.moves import Gesture, store_moves
from puzzles.play.progress import progress_of
from puzzles.rooms import lobby
from puzzles.rooms.models import Rating
from tests.factories import PASSWORD, client_for, make_guest, make_player, solution_changes
from tests.rooms.helpers import (
    GENRE,
    act,
    attempt_of,
    finish,
    guests,
    host_of,
    make_game,
    make_room,
    names,
    refusal,
    seen_by,
)

pytestmark = pytest.mark.django_db


@pytest.fixture(params=["rooms play", "play rooms"])
def either_app_order(request):
    """Connect the apps' receivers as this order in INSTALLED_APPS would."""
    for app in request.param.split():
        for member in vars(import_module(f"puzzles.{app}.receivers")).values():
            if guest_merging.disconnect(member):
                guest_merging.connect(member)


def make_a_move(player, attempt):
    changes = solution_changes(attempt.puzzle)[:1]
    return store_moves(player, attempt.pk, [Gesture(uuid4(), changes)])


def test_a_guest_who_signs_up_mid_race_keeps_seat_role_and_board_but_stays_unrated():
    guest, rival = make_guest(), make_player()
    code = make_game("race", guest, rival)
    client, before = client_for(guest), seen_by(guest, code)

    form = {"username": "ada", "password1": PASSWORD}
    assert client.post("/accounts/signup/", form, format="multipart").status_code == 302

    room = client.get(f"/api/v1/rooms/{code}/").json()
    assert room["attempt"] == before["attempt"]
    assert room["you"] == before["you"] | {"name": "ada", "display_name": "ada", "is_guest": False}
    finish(host_of(code), code)
    finish(rival, code)
    assert seen_by(rival, code)["state"] == "finished"
    assert not Rating.objects.exists()


def test_two_seats_in_a_lobby_become_one_that_keeps_the_role():
    guest, account, friend = make_guest(), make_player(), make_guest()
    code = make_room("race", guest, friend, account)

    merge_guest(guest.pk, account)

    assert names(seen_by(account, code)["players"]) == names([friend, account])
    assert host_of(code) == account


@pytest.mark.usefixtures("either_app_order")
def test_of_two_seats_in_a_race_the_one_with_work_on_it_races_on():
    guest, account, friend = make_guest(), make_player(), make_guest()
    code = make_game("race", friend, account, guest)
    worked_on = attempt_of(guest, code)
    make_a_move(guest, worked_on)

    merge_guest(guest.pk, account)

    room = seen_by(account, code)
    assert (room["attempt"], room["you"]["seat"]) == (str(worked_on.pk), 3)
    finish(account, code)
    finish(friend, code)
    assert seen_by(account, code)["state"] == "finished"


@pytest.mark.usefixtures("either_app_order")
def test_signing_in_from_a_second_seat_does_not_get_out_of_a_rated_race():
    guest, account, rival = make_guest(), make_player(), make_player()
    code = make_game("race", rival, account, guest)
    worked_on = attempt_of(guest, code)
    make_a_move(guest, worked_on)

    [notice] = merge_guest(guest.pk, account)

    assert notice.endswith("The one that you played as a guest counts.")
    assert attempt_of(account, code) == worked_on
    entries = seen_by(rival, code)["game"]["entries"]
    assert [(each["counted"], each["rated"]) for each in entries] == [
        (True, True),
        (False, False),
        (True, True),
    ]
    finish(rival, code)
    act(account, code, "resign")
    assert (account.ratings.get().races, account.ratings.get().wins) == (1, 0)


def test_a_guests_finished_board_wins_the_account_no_rated_race():
    guest, account, rival = make_guest(), make_player(), make_player()
    code = make_game("race", rival, account, guest)
    finish(guest, code)

    merge_guest(guest.pk, account)
    finish(rival, code)

    assert seen_by(rival, code)["state"] == "finished"
    assert (account.ratings.get().wins, rival.ratings.get().wins) == (0, 1)


def test_a_guests_board_does_not_take_back_the_accounts_rated_resignation():
    guest, account, rival = make_guest(), make_player(), make_player()
    code = make_game("race", rival, account, guest)
    make_a_move(guest, attempt_of(guest, code))
    act(account, code, "resign")

    merge_guest(guest.pk, account)
    finish(account, code)
    finish(rival, code)

    assert seen_by(rival, code)["state"] == "finished"
    assert (account.ratings.get().wins, rival.ratings.get().wins) == (0, 1)


def test_a_guests_board_is_not_rated_for_an_account_that_never_opened_its_own():
    guest, account, rival = make_guest(), make_player(), make_player()
    code = make_game("race", rival, account, guest, unopened=[account])
    make_a_move(guest, attempt_of(guest, code))

    merge_guest(guest.pk, account)
    finish(account, code)
    finish(rival, code)

    assert seen_by(rival, code)["state"] == "finished"
    assert not Rating.objects.exists()


@pytest.mark.parametrize("make_leaver", [make_guest, make_player])
def test_a_race_keeps_the_seat_of_a_racer_who_was_deleted(make_leaver):
    winner, leaver = make_player(), make_leaver()
    code = make_game("race", winner, leaver)

    delete_player(leaver)
    finish(winner, code)

    assert seen_by(winner, code)["game"]["deleted_seats"] == [2]


@pytest.mark.usefixtures("either_app_order")
def test_two_seats_at_a_coop_board_both_take_moves_and_count_as_one_solve():
    guest, account, friend = make_guest(), make_player(), make_guest()
    code = make_game("coop", friend, account, guest)
    attempts = [attempt_of(guest, code), attempt_of(account, code)]

    merge_guest(guest.pk, account)

    assert [make_a_move(account, attempt).seq for attempt in attempts] == [1, 2]
    finish(friend, code)
    assert progress_of(account).solved == 1


def test_signing_in_does_not_undo_a_removal():
    host, pest, account = make_guest(), make_guest(), make_player()
    code = make_room("coop", host, pest)
    lobby.remove(host, code, seen_by(pest, code)["you"]["id"])

    merge_guest(pest.pk, account)

    assert refusal(act(account, code, "join")) == (403, "removed")


@pytest.mark.parametrize("kind", ["race", "coop"])
def test_a_game_goes_on_when_its_host_deletes_their_account(kind):
    host, friend = make_player(), make_player()
    code = make_game(kind, host, friend)
    make_a_move(host, attempt_of(host, code))

    delete_player(host)
    finish(friend, code)

    room = seen_by(friend, code)
    assert (room["state"], room["you"]["is_host"]) == ("finished", True)
    assert host.username not in str(room)


def test_a_game_ends_when_all_its_players_are_deleted():
    *players, spectator = guests(3)
    code = make_game("coop", *players)
    lobby.join(spectator, code)

    for player in players:
        delete_player(player)

    room = seen_by(spectator, code)
    assert (room["state"], room["you"]["seat"], room["you"]["is_host"]) == ("finished", 1, True)


def test_the_export_holds_rooms_games_and_ratings_and_nobody_elses_name():
    ann, bob = make_player(), make_player("bob")
    code = make_game("race", ann, bob)
    finish(ann, code)
    act(bob, code, "resign")

    export = client_for(ann).get("/api/v1/me/export/").json()

    assert [(room["code"], room["kind"]) for room in export["rooms"]] == [(code, "race")]
    assert export["room_games"][0]["attempt"] == export["attempts"][0]["id"]
    assert [(each["genre"], each["wins"]) for each in export["ratings"]] == [(GENRE, 1)]
    assert "bob" not in str(export).replace(code, "")
