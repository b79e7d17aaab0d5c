import json
from datetime import timedelta

from django.utils import timezone

from puzzles.play.models import Move
from puzzles.rooms import consumers, games, lobby, presence
from puzzles.rooms.locks import read_room
from puzzles.rooms.sockets import base, queries
from tests.factories import client_for, solution_changes
from tests.rooms.helpers import (
    attempt_of,
    finish,
    guests,
    make_game,
    make_room,
    names,
    seen_by,
    start_next,
    stock_rooms,
)
from tests.support.players import new_move
from tests.support.waiting import wait_until


def changes_in(code):
    return solution_changes(read_room(code).game.puzzle)


def presences(room):
    return [player["presence"] for player in room["players"]]


def test_the_lobby_shows_people_as_they_come_and_go(open_socket, monkeypatch):
    monkeypatch.setattr(presence, "LINGER", timedelta(milliseconds=50))
    host, friend = guests(2)
    code = make_room("race", host)
    ours = open_socket(host, code)

    lobby.join(friend, code)
    room = ours.wait_for_room(lambda room: presences(room) == ["online", "joined"])
    theirs = open_socket(friend, code)
    ours.wait_for_room(lambda room: presences(room) == ["online", "online"])
    theirs.close()

    ours.wait_for_room(lambda room: presences(room) == ["online", "away"])
    assert names(room["players"]) == names([host, friend])


def test_closing_one_of_two_tabs_leaves_a_player_online(open_socket, monkeypatch):
    departures = []
    monkeypatch.setattr(
        consumers, "depart", lambda member: departures.append(presence.depart(member))
    )
    host, friend = guests(2)
    code = make_room("race", host, friend)
    first, _ = open_socket(host, code), open_socket(host, code)

    first.close()

    wait_until(lambda: departures)
    wait_until(lambda: read_room(code).host.present_until > timezone.now() + presence.LINGER)
    assert presences(seen_by(friend, code))[0] == "online"


def test_the_end_of_the_countdown_is_announced_without_a_clue(open_socket, monkeypatch):
    monkeypatch.setattr(games, "COUNTDOWN", timedelta(seconds=0.5))
    host, friend = guests(2)
    code = make_room("race", host, friend)
    [puzzle], socket = stock_rooms(), open_socket(friend, code)

    games.start(host, code)

    assert socket.wait_for_room(lambda room: room["state"] == "playing")["attempt"]
    assert json.dumps(puzzle.grid) not in json.dumps(socket.heard)


def test_a_move_is_stored_before_it_is_acknowledged_and_reaches_everyone(open_socket):
    ann, bob, spectator = guests(3)
    code = make_game("coop", ann, bob)
    lobby.join(spectator, code)
    sockets = [open_socket(player, code) for player in (ann, bob, spectator)]
    move = new_move(changes_in(code)[0])

    receipt = sockets[1].store(move)

    assert (receipt["ref"], receipt["seq"], str(Move.objects.get().client_id)) == (1, 1, move["id"])
    listed = client_for(ann).get(f"/api/v1/rooms/{code}/moves/").json()["moves"]
    assert sockets[0].wait_for("moves")["moves"] == sockets[2].wait_for("moves")["moves"] == listed
    assert sockets[1].store(move)["seq"] == 1


def test_a_move_sent_over_http_reaches_the_sockets(open_socket):
    ann, bob = guests(2)
    code = make_game("coop", ann, bob)
    socket, move = open_socket(ann, code), new_move(changes_in(code)[0])

    client_for(bob).post(f"/api/v1/attempts/{attempt_of(bob, code).pk}/moves/", {"moves": [move]})

    assert socket.wait_for("moves")["moves"][0]["id"] == move["id"]


def test_a_racers_marks_go_only_to_those_who_have_finished(open_socket):
    winner, racer, rival, spectator = guests(4)
    code = make_game("race", winner, racer, rival)
    lobby.join(spectator, code)
    sockets = {player: open_socket(player, code) for player in (winner, racer, rival, spectator)}
    finish(winner, code)
    for socket in sockets.values():
        socket.wait_for_room(lambda room: room["standings"])
        socket.drain()

    receipt = sockets[racer].store(new_move(changes_in(code)[0]))

    assert sockets[winner].wait_for("progress")["marks"] == receipt["marks"]
    for player in (rival, spectator):
        frame = sockets[player].wait_for("progress")
        assert (frame["seat"], frame["marks"]) == (2, None)
        assert 0 < frame["progress"] < 0.1
        assert "#" not in json.dumps(sockets[player].heard)


def test_a_socket_follows_its_room_to_the_next_puzzle_and_refuses_the_last_ones_moves(open_socket):
    ann, bob = guests(2)
    code = make_game("coop", ann, bob)
    ours, theirs = open_socket(ann, code), open_socket(bob, code)
    old_attempt = ours.room["attempt"]
    finish(bob, code)
    start_next(ann, code)
    for socket in (ours, theirs):
        socket.wait_for_room(lambda room: room["game"]["number"] == 2)
        socket.drain()
    move = new_move(changes_in(code)[0])

    ours.send("moves", attempt=old_attempt, moves=[move])
    assert ours.wait_for("stored", "error")["code"] == "bad_frame"

    ours.store(move)
    assert theirs.wait_for("moves")["game"] == 2


def test_cursors_and_reactions_are_passed_on_and_never_stored(open_socket):
    ann, bob = guests(2)
    code = make_game("coop", ann, bob)
    ours, theirs = open_socket(ann, code), open_socket(bob, code)

    ours.send("cursor", cell=[1, 2], seat=2)
    ours.send("react", reaction="wave")

    assert theirs.wait_for("cursor") == {"type": "cursor", "seat": 1, "cell": [1, 2]}
    assert theirs.wait_for("reaction")["member"] == ours.room["you"]["id"]
    assert not Move.objects.exists()


def test_a_change_is_read_once_and_each_socket_is_shown_its_own_side(open_socket, monkeypatch):
    players = guests(3)
    code = make_game("race", *players)
    sockets = [open_socket(player, code) for player in players]
    finish(players[0], code)
    for socket in sockets:
        socket.wait_for_room(lambda room: room["standings"])
    readings, look_again = [], queries.look_again

    def counted(code, session_keys):
        readings.append(session_keys)
        return look_again(code, session_keys)

    monkeypatch.setattr(queries, "look_again", counted)

    lobby.join(guests(1)[0], code)

    rooms = [socket.wait_for_room(lambda room: room["spectators"]) for socket in sockets]
    assert {len(session_keys) for session_keys in readings} == {3}
    assert len(readings) < 3
    assert [room["game"]["grid"] is not None for room in rooms] == [True, False, False]
    for seat, (player, room) in enumerate(zip(players, rooms, strict=True), 1):
        assert (room["you"]["seat"], room["attempt"]) == (seat, str(attempt_of(player, code).pk))
        assert [entry["seat"] for entry in room["game"]["entries"] if entry["is_you"]] == [seat]


def test_a_client_that_reads_nothing_is_cut_off_once_its_backlog_is_full(monkeypatch):
    monkeypatch.setattr(base, "LONGEST_BACKLOG", 2)
    socket = base.SturdyConsumer()
    socket.is_open = True

    for is_open in (True, True, False):
        socket.send_frame({"type": "pong"})
        assert socket.is_open == is_open


def test_the_heartbeat_makes_up_for_a_lost_event(open_socket, monkeypatch):
    monkeypatch.setattr(queries, "HEARTBEAT", timedelta(milliseconds=100))
    monkeypatch.setattr("puzzles.rooms.events.publish", lambda group, event: None)
    ann, bob = guests(2)
    code = make_game("coop", ann, bob)
    ours, theirs = open_socket(ann, code), open_socket(bob, code)

    receipt = ours.store(new_move(changes_in(code)[0]))

    room = theirs.wait_for_room(lambda room: room["game"]["entries"][1]["seq"] == 1)
    assert room["game"]["entries"][1]["marks"] == receipt["marks"]
