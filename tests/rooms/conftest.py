import pytest

from tests.rooms.sockets import Socket, cookie_of


@pytest.fixture
def open_socket(server_url):
    sockets = []

    def open_one(player, code, cookie=None, origin=None):
        sockets.append(Socket(server_url, code, cookie or cookie_of(player), origin))
        return sockets[-1]

    yield open_one
    for socket in sockets:
        socket.close()
