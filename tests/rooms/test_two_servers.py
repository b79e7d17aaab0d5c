"""Two server processes, which share nothing but the database and a real Redis."""

from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import WebSocketException

from puzzles.rooms.locks import read_room
from tests.factories import solution_changes
from tests.rooms.helpers import guests, host_of, make_game
from tests.rooms.sockets import Replica, Socket
from tests.support.players import new_move
from tests.support.servers import Web, database_url_of_tests, production_environment
from tests.support.services import Redis
from tests.support.waiting import wait_until


def hears(listener, speaker):
    """Whether a move gets from one to the other live."""
    move = new_move()
    speaker.socket.store(move)
    with suppress(TimeoutError):
        while move["id"] not in str(frame := listener.socket.read(timeout=0.5)):
            listener.take([frame])
        listener.take([frame])
        return True
    return False


@pytest.mark.django_db(transaction=True)
def test_players_on_two_servers_share_a_room_and_carry_on_after_redis_restarts():
    players = guests(2)
    code = make_game("coop", *players)
    changes = solution_changes(read_room(code).game.puzzle)
    with ExitStack() as stack:
        redis = stack.enter_context(Redis())
        env = production_environment(database_url_of_tests(), redis.url)
        servers = [stack.enter_context(Web("shakaserver", "serve", env=env)) for _ in players]
        ann, bob = (
            Replica(web.url, code, each) for web, each in zip(servers, players, strict=True)
        )
        stack.callback(ann.disconnect)
        stack.callback(bob.disconnect)

        ann.socket.store(new_move(changes[0]))
        bob.take([bob.socket.wait_for("moves")])
        assert bob.seq == 1

        redis.kill()
        assert ann.socket.store(new_move(changes[1]))["seq"] == 2
        assert bob.http.post(bob.path, json={"moves": [new_move(changes[2])]}).json()["seq"] == 3
        with pytest.raises(WebSocketException):
            Socket(ann.url, code, ann.cookie)

        redis.start()
        wait_until(lambda: hears(bob, ann))
        wait_until(lambda: hears(ann, bob))
        assert ann.marks == bob.marks == tuple(read_room(code).entries[0].attempt.board.marks)
        assert "".join(ann.marks).count("#") == 3

        ann.disconnect()
        ann.connect()
        solution = {"marks": read_room(code).game.puzzle.solution}
        assert bob.http.post(bob.path.replace("moves", "submit"), json=solution).json()["solved"]
        ann.socket.wait_for_room(lambda room: room["state"] == "finished")
        assert host_of(code) == players[0]
