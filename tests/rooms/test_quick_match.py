from uuid import uuid4

import pytest

from accounts.merge import merge_guest
from puzzles.rooms.models import Ticket
from puzzles.rooms.quick_match import COLLECT_WITHIN, PATIENCE
from puzzles.rooms.tasks import tend_rooms
from tests.factories import client_for, make_player, stock
from tests.rooms.helpers import act, guests, names, refusal, seen_by, statuses

pytestmark = pytest.mark.django_db

URL = "/api/v1/quick-match/"


def ask(player, genre="tapa", **more):
    return client_for(player).post(URL, {"genre": genre, **more}).json()["room"]


def test_two_who_wait_for_the_same_genre_share_a_race_room():
    ann, bob, other = guests(3)
    assert [ask(ann), ask(ann), ask(other, "shakashaka")] == [None] * 3

    code = ask(bob)

    assert ask(ann) == code
    room = seen_by(ann, code)
    assert (room["kind"], room["genre"], room["quick"]) == ("race", "tapa", True)
    assert names(room["players"]) == names([bob, ann])
    assert ask(ann) is None, "a match is handed over once"


def test_nobody_is_paired_with_someone_who_stopped_asking(time_machine):
    silent, cancelled, switched, newcomer = guests(4)
    ask(silent)
    time_machine.move_to(2 * PATIENCE)
    assert ask(cancelled) is None
    assert client_for(cancelled).delete(URL).status_code == 204
    assert ask(switched) is None
    ask(switched, "shakashaka")

    assert ask(newcomer) is None

    time_machine.shift(2 * COLLECT_WITHIN)
    tend_rooms()
    assert not Ticket.objects.exists()


def test_a_matched_race_starts_only_with_the_other_player_there():
    ann, bob = guests(2)
    stock("tapa")
    ask(ann)
    code = ask(bob)

    assert refusal(act(bob, code, "start")) == (409, "too_few_players")
    act(ann, code, "presence")
    assert act(bob, code, "start").json()["state"] == "countdown"


def test_a_match_survives_signing_in():
    (ann, bob), account = guests(2), make_player()
    ask(ann)
    code = ask(bob)

    merge_guest(ann.pk, account)

    assert ask(account) == code


def test_a_search_whose_answer_was_lost_is_told_the_same_room_and_a_new_search_is_not():
    (ann, bob), (anns, bobs) = guests(2), (uuid4(), uuid4())
    ask(ann, id=anns)
    code = ask(bob, id=bobs)

    assert [ask(bob, id=bobs), ask(ann, id=anns), ask(ann, id=anns)] == [code] * 3

    act(ann, code, "presence")
    assert ask(ann, id=uuid4()) is None
    assert names(seen_by(bob, code)["players"]) == names([bob, ann])


@pytest.mark.parametrize("how", ["stops", "stops with the answer lost", "switches genre"])
def test_a_player_who_stops_just_as_they_are_paired_leaves_the_room(how):
    (ann, bob), search = guests(2), uuid4()
    ask(ann, id=search)
    code = ask(bob)
    if how == "stops with the answer lost":
        ask(ann, id=search)

    if how == "switches genre":
        assert ask(ann, "shakashaka", id=search) is None
    else:
        assert [client_for(ann).delete(URL).status_code for _ in range(2)] == [204, 204]

    assert names(seen_by(bob, code)["players"]) == names([bob])


def test_a_quick_match_host_cannot_remove_the_stranger_until_the_race_is_over():
    stranger, host = guests(2)
    stock("tapa")
    ask(stranger)
    code = ask(host)
    removal = {"member": act(stranger, code, "presence").json()["you"]["id"]}
    act(host, code, "start")

    assert refusal(act(host, code, "remove", removal)) == (409, "game_running")
    assert statuses(code) == ["playing", "playing"]

    act(stranger, code, "resign")
    assert act(host, code, "remove", removal).status_code == 200
    assert statuses(code) == ["playing", "resigned"]
