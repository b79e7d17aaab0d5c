import socket
from urllib.parse import urlsplit

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

CSRF = {"X-CSRFToken": "a" * 32, "Cookie": f"csrftoken={'a' * 32}"}


def post_in_chunks(url, *chunks):
    headers = CSRF | {"Content-Type": "application/json"}
    return httpx.post(f"{url}/api/v1/attempts/", content=iter(chunks), headers=headers)


def begin_request(url, length):
    connection = socket.create_connection(("127.0.0.1", urlsplit(url).port), timeout=30)
    head = f"POST /api/v1/attempts/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {length}\r\n\r\n"
    connection.sendall(head.encode())
    return connection


def test_a_body_of_unstated_length_reaches_the_view_whole(server_url):
    response = post_in_chunks(server_url, b'{"genre": "tapa",', b' "mode": "chess"}')

    assert list(response.json()["errors"]) == ["mode"]


def test_a_body_of_unstated_length_is_held_to_the_limit(server_url, settings):
    response = post_in_chunks(server_url, b" " * settings.MAX_BODY_BYTES, b"{}")

    assert response.status_code == 413


def test_an_oversized_body_is_refused_before_it_is_sent(server_url):
    with begin_request(server_url, length=10**9) as connection:
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_slow_senders_do_not_use_up_the_threads(server_url, settings):
    stalled = [begin_request(server_url, length=10) for _ in range(settings.WEB_THREADS + 1)]

    assert httpx.get(f"{server_url}/healthz", timeout=30).status_code == 200

    for connection in stalled:
        connection.close()


def test_a_socket_to_an_unknown_path_is_refused(server_url):
    with pytest.raises(InvalidStatus, match="403"):
        connect(server_url.replace("http", "ws") + "/ws/nothing/", origin=server_url)
