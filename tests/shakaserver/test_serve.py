"""`shakaserver serve` with two processes, behind a proxy at 127.0.0.1."""

import re
import sys
import threading
from contextlib import suppress

import httpx
import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests import factories
from tests.support.cookies import SESSION_COOKIE
from tests.support.processes import frozen
from tests.support.servers import Web, database_url_of_tests, manage, production_environment
from tests.support.services import Redis

pytestmark = pytest.mark.django_db(transaction=True)

HTTPS = {"X-Forwarded-Proto": "https"}


@pytest.fixture(scope="module")
def web(django_db_setup):
    with Redis() as redis:
        behind_proxy = {"SHAKA_PLAIN_HTTP": "", "SHAKA_TRUSTED_PROXIES": "127.0.0.1"}
        env = production_environment(database_url_of_tests(), redis.url, **behind_proxy)
        with Web("shakaserver", "serve", "--workers", 2, env=env) as server:
            server.redis = redis
            yield server
            assert server.stop() == 0


def figure(web, pattern):
    return sum(map(float, re.findall(rf"^{pattern} (\S+)$", web.metrics(), re.MULTILINE)))


def web_processes(web):
    found = []
    for child in web.family()[0].children():
        with suppress(psutil.NoSuchProcess):
            if "--multiprocessing-fork" in child.cmdline():
                found.append(child)
    return found


def open_socket(web, origin):
    client = factories.client_for(factories.make_player())
    kind = {"genre": "tapa", "size": "6x6", "difficulty": "easy"}
    code = client.post("/api/v1/rooms/", {"kind": "coop", **kind}).json()["code"]
    cookie = {"Cookie": f"{SESSION_COOKIE}={client.cookies[SESSION_COOKIE].value}"}
    address = f"ws://127.0.0.1:{web.port}/ws/rooms/{code}/"
    return connect(address, origin=origin, additional_headers=cookie, open_timeout=30)


def test_plain_http_is_redirected_and_https_gets_secure_cookies(web):
    assert web.get("/").headers["Location"] == f"https://127.0.0.1:{web.port}/"

    response = web.get("/", HTTPS)

    assert "Secure" in response.headers["Set-Cookie"]
    assert "max-age=31536000" in response.headers["Strict-Transport-Security"]


def test_the_proxy_is_believed_about_the_client_but_the_client_is_not(web):
    web.get("/api/v1/me/", HTTPS | {"X-Forwarded-For": "192.0.2.1, 192.0.2.2"})

    assert web.redis.client.keys("*address:192.0.2.2:*")
    assert not web.redis.client.keys("*192.0.2.1*")


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
def test_forwarded_headers_from_anyone_else_are_ignored(web):
    with httpx.Client(transport=httpx.HTTPTransport(local_address="127.0.0.2")) as stranger:
        assert stranger.get(web.url, headers=HTTPS, timeout=30).is_redirect


def test_request_metrics_add_up_over_the_processes(web):
    for process in web.wait_until(lambda: len(found := web_processes(web)) == 2 and found):
        # With one process paused, the other must take the requests.
        with frozen([process]):
            for _ in range(3):
                web.get("/api/v1/genres/", HTTPS).raise_for_status()

    assert figure(web, r'shaka_request_seconds_count\{.*view="api:genres".*\}') == 6


def test_a_socket_from_another_sites_page_is_refused(web):
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(web, origin="https://elsewhere.example")


def test_sockets_are_counted_until_they_close_or_their_process_dies(web):
    with open_socket(web, web.url), open_socket(web, web.url) as second:
        assert figure(web, "shaka_open_sockets") == 2
        second.close()
        web.wait_until(lambda: figure(web, "shaka_open_sockets") == 1)

        for process in web_processes(web):
            process.kill()

        web.wait_until(lambda: web.answers() and figure(web, "shaka_open_sockets") == 0)


def test_a_web_process_that_dies_during_a_ping_is_replaced_and_logged_at_once(web):
    victim, _ = web.wait_until(lambda: len(found := web_processes(web)) == 2 and found)

    # The parent pings twice a second, and waits up to 30 s for each answer.
    victim.suspend()
    threading.Timer(1.5, victim.kill).start()

    web.wait_until(lambda: f"process {victim.pid} ended with status -9" in web.output, timeout=20)
    web.wait_until(lambda: len(web_processes(web)) == 2)


def test_serve_refuses_a_database_that_needs_migrating(web, tmp_path):
    env = web.env | {"DATABASE_URL": f"sqlite:///{tmp_path}/empty.sqlite3"}

    assert "shakaserver migrate" in manage(env, "serve", "--port", 0, check=False).stderr
