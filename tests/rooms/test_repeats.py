"""Pressing twice, or losing the reply, does the thing once."""

from uuid import uuid4

import pytest

from puzzles.rooms.models import Room
from tests.concurrency import at_once
from tests.factories import client_for, make_guest, make_puzzle
from tests.rooms.helpers import (
    CHOICES,
    act,
    finish,
    guests,
    make_game,
    make_room,
    refusal,
    seen_by,
    start_next,
    statuses,
    stock_rooms,
)

pytestmark = pytest.mark.django_db

ROOMS = "/api/v1/rooms/"


def act_on_game(player, code, action, number):
    return client_for(player).post(f"{ROOMS}{code}/{action}/?game={number}")


@pytest.mark.parametrize("brought", [False, True])
def test_a_repeated_id_opens_one_room_and_never_gives_away_another_players(brought):
    ann, bob = guests(2)
    wish = {"kind": "race", "id": uuid4()} | (
        {"puzzle": make_puzzle().code} if brought else CHOICES
    )

    codes = [client_for(each).post(ROOMS, wish).json()["code"] for each in (ann, ann, bob)]

    assert codes[0] == codes[1] != codes[2]


@pytest.mark.django_db(transaction=True)
def test_simultaneous_requests_with_one_id_open_one_room():
    host, wish = make_guest(), {"kind": "coop", "id": uuid4(), **CHOICES}

    codes = at_once(
        lambda api: api.post(ROOMS, wish).json()["code"], [client_for(host) for _ in range(4)]
    )

    assert codes == [Room.objects.get().code] * 4


def test_a_start_that_is_repeated_after_its_game_has_ended_starts_no_other():
    host, friend = guests(2)
    code = make_room("coop", host, friend)
    stock_rooms(2)
    act_on_game(host, code, "start", 1)
    finish(friend, code)

    assert act_on_game(host, code, "start", 1).json()["state"] == "finished"
    assert act_on_game(host, code, "start", 2).json()["game"]["number"] == 2


@pytest.mark.parametrize(("kind", "action"), [("race", "resign"), ("coop", "end")])
def test_giving_up_is_repeatable_and_never_reaches_the_next_game(kind, action):
    host, friend = guests(2)
    code = make_game(kind, host, friend)
    act(friend, code, "resign")
    assert [act_on_game(host, code, action, 1).status_code for _ in range(2)] == [200, 200]
    start_next(host, code)

    assert act_on_game(host, code, action, 1).status_code == 200

    assert statuses(code) == ["playing", "playing"]


def test_a_game_number_that_is_no_number_is_refused_by_name():
    host, friend = guests(2)

    response = act_on_game(host, make_room("race", host, friend), "start", "next")

    assert refusal(response)[0] == 400
    assert "game" in response.json()["detail"]


def test_removing_and_leaving_twice_succeed_both_times():
    host, pest, friend = guests(3)
    code = make_room("race", host, pest, friend)
    removal = {"member": seen_by(pest, code)["you"]["id"]}

    assert [act(host, code, "remove", removal).status_code for _ in range(2)] == [200, 200]
    assert [act(friend, code, "leave").status_code for _ in range(2)] == [200, 200]
    assert len(seen_by(host, code)["players"]) == 1
