import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from accounts.merge import merge_guest
from puzzles.play.models import Move
from puzzles.rooms import lobby
from puzzles.rooms.sockets import frames
from tests.factories import client_for, make_player, solution_changes
from tests.rooms.helpers import attempt_of, guests, make_game, make_room
from tests.support.cookies import SESSION_COOKIE
from tests.support.players import new_move


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closing:
        socket.wait_for()
    return closing.value.rcvd.code


@pytest.fixture
def frozen_allowances(monkeypatch):
    """No allowance refills, however slowly the test runs."""
    monkeypatch.setattr(frames, "monotonic", lambda: 0)


def test_only_a_member_on_one_of_our_pages_may_connect(open_socket):
    host, stranger = guests(2)
    code = make_room("race", host)

    for player, room, origin in [
        (None, code, None),
        (stranger, code, None),
        (host, "nosuchroom", None),
        (host, code, "https://elsewhere.example"),
    ]:
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(player, room, origin=origin)
    assert open_socket(host, code).room["you"]["is_host"]


def test_a_removed_player_is_told_and_cut_off(open_socket):
    host, pest = guests(2)
    code = make_room("coop", host, pest)
    socket = open_socket(pest, code)

    lobby.remove(host, code, socket.room["you"]["id"])

    assert socket.wait_for("error")["code"] == "removed"
    assert close_code(socket) == 4403


def test_a_socket_does_not_outlive_its_sign_in(open_socket):
    account, (guest, newcomer) = make_player(), guests(2)
    code = make_room("coop", account, guest)
    client = client_for(account)
    signed_in = open_socket(
        account, code, cookie=f"{SESSION_COOKIE}={client.cookies[SESSION_COOKIE].value}"
    )
    as_guest = open_socket(guest, code)

    client.logout()
    merge_guest(guest.pk, make_player())
    lobby.join(newcomer, code)

    assert (close_code(signed_in), close_code(as_guest)) == (4403, 4403)


def test_each_malformed_frame_gets_an_error_and_harms_nobody(open_socket):
    ann, bob = guests(2)
    code = make_game("coop", ann, bob)
    ours, theirs = open_socket(ann, code), open_socket(bob, code)
    good = new_move(solution_changes(attempt_of(ann, code).puzzle)[0])
    moves = {"type": "moves", "attempt": ours.room["attempt"]}
    cases = [
        (b"\x00", "text frame"),
        ("{", "not JSON"),
        ("[" * 50_000, "not JSON"),
        ("1" * 5_000, "not JSON"),
        ("[]", "is an object"),
        (" " * (frames.MAX_FRAME_BYTES + 1), "at most 64 KiB"),
        ({"type": ["ping"]}, "is an object"),
        ({"type": "room.changed"}, "is one of moves"),
        ({"type": "ping", "ref": {}}, "whole number"),
        ({"type": "cursor", "cell": [0, "1"]}, "[row, col]"),
        ({"type": "cursor", "cell": [0, 6]}, "outside"),
        ({"type": "react", "reaction": "<b>"}, "is one of wave"),
        ({"type": "react", "reaction": []}, "is one of wave"),
        (moves, "required"),
        (moves | {"moves": [{"id": "\ud800", "cells": []}]}, "UUID"),
        (moves | {"moves": [good, new_move((99, 0, "o"))]}, "outside"),
        (moves | {"moves": [good, new_move((*good["cells"][0][:2], "\ud800"))]}, "mark"),
    ]

    for frame, cause in cases:
        ours.connection.send(json.dumps(frame) if isinstance(frame, dict) else frame)
        assert cause in ours.wait_for("error", "stored", "pong")["detail"]

    assert {frame["type"] for frame in theirs.drain()} <= {"room", "pong"}
    assert ours.store(good)["seq"] == 1


def test_a_spectator_can_neither_move_nor_point(open_socket):
    ann, bob, spectator = guests(3)
    code = make_game("coop", ann, bob)
    lobby.join(spectator, code)
    socket = open_socket(spectator, code)

    socket.send("moves", attempt=str(attempt_of(ann, code).pk), moves=[new_move()])
    socket.send("cursor", cell=[0, 0])

    assert [socket.wait_for("error")["code"] for _ in range(2)] == ["not_playing"] * 2
    assert not Move.objects.exists()


@pytest.mark.usefixtures("frozen_allowances")
def test_reactions_are_rationed(open_socket):
    ann, bob = guests(2)
    code = make_room("race", ann, bob)
    ours, theirs = open_socket(ann, code), open_socket(bob, code)

    for _ in range(6):
        ours.send("react", reaction="party")

    assert ours.wait_for("error")["code"] == "throttled"
    assert sum(frame["type"] == "reaction" for frame in theirs.drain()) == 5


@pytest.mark.usefixtures("frozen_allowances")
def test_a_flood_is_refused_and_then_cut_off_while_others_play_on(open_socket):
    ann, bob = guests(2)
    code = make_game("coop", ann, bob)
    ours, theirs = open_socket(ann, code), open_socket(bob, code)

    for _ in range(90 + 101):
        ours.send("cursor", cell=[0, 0])

    assert close_code(ours) == 4429
    assert sum(frame["type"] == "cursor" for frame in theirs.drain()) == 90
    assert theirs.store(new_move())["seq"] == 1


@pytest.mark.usefixtures("frozen_allowances")
def test_a_players_sockets_are_few_and_share_one_allowance_of_work(open_socket, monkeypatch):
    monkeypatch.setattr(frames, "MAX_SOCKETS_EACH", 2)
    ann, bob = guests(2)
    code = make_game("coop", ann, bob)
    first, second = open_socket(ann, code), open_socket(ann, code)
    with pytest.raises(InvalidStatus):
        open_socket(ann, code)

    answers = []
    for socket in (first, second, open_socket(bob, code)):
        socket.send("moves", attempt=socket.room["attempt"], moves=[new_move()], pad="x" * 60_000)
        answers.append(socket.wait_for("stored", "error").get("code"))

    assert answers == [None, "throttled", None]


def test_an_allowance_refills_up_to_its_burst(monkeypatch):
    clock = [0]
    monkeypatch.setattr(frames, "monotonic", lambda: clock[0])
    allowance = frames.Allowance(per_second=2, burst=3)

    def spendable_at(seconds):
        clock[0] = seconds
        return sum(allowance.spend() for _ in range(10))

    assert [spendable_at(seconds) for seconds in (0, 1, 100)] == [3, 2, 3]
