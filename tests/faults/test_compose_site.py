"""One site, started by the commands in docker-compose.yml, and put through each fault in turn."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count

import httpx
import psycopg
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.cookies import SESSION_COOKIE
from tests.support.deployment import Deployment
from tests.support.players import PASSWORD, Player, new_move, solution_of
from tests.support.processes import Process, frozen, run
from tests.support.waiting import wait_until

KIND = {"genre": "tapa", "size": "6x6", "difficulty": "easy"}
ALL_UP = {"database": "up", "redis": "up", "worker": "up"}


@pytest.fixture(scope="module")
def site():
    with Deployment() as deployment:
        deployment.pool_id = deployment.open_pool(**KIND, target=3)
        yield deployment


@pytest.fixture
def player(site):
    return Player(site.web.url)


@pytest.fixture
def attempt(player):
    return player.start(mode="free", **KIND)


class Typist(threading.Thread):
    """Plays as a browser does: each move is sent again until the server acknowledges it."""

    def __init__(self, player, attempt):
        super().__init__(daemon=True)
        self.player, self.attempt = player, attempt
        self.acknowledged, self.statuses = [], set()
        self.stopping = threading.Event()

    def run(self):
        row = next(r for r, tokens in enumerate(self.attempt["grid"]) if "." in tokens)
        col = self.attempt["grid"][row].index(".")
        for number in count():
            move = new_move((row, col, "o."[number % 2]))
            wait_until(lambda move=move: self._is_saved(move))
            self.acknowledged.append(move["id"])
            if self.stopping.wait(0.01):
                return

    def _is_saved(self, move):
        try:
            status = self.player.send_moves(self.attempt, move).status_code
        except httpx.TransportError:
            return False
        self.statuses.add(status)
        return status == 200

    def wait_for_more_moves(self):
        enough = len(self.acknowledged) + 5
        wait_until(lambda: len(self.acknowledged) >= enough)


@contextmanager
def playing(player, attempt):
    """Sends moves all through the block, then checks that each was stored once and in order."""
    typist = Typist(player, attempt)
    typist.start()
    try:
        typist.wait_for_more_moves()
        yield typist
        typist.wait_for_more_moves()
    finally:
        typist.stopping.set()
        typist.join()
    assert stored_move_ids(player, attempt) == typist.acknowledged


def stored_move_ids(player, attempt):
    ids = []
    while page := player.get(f"attempts/{attempt['id']}/moves/?after={len(ids)}").json()["moves"]:
        ids += [move["id"] for move in page]
    return ids


@contextmanager
def stopped(service):
    service.stop()
    try:
        yield
    finally:
        service.start()


def solve_another(player):
    attempt = player.start(mode="free", **KIND)
    assert player.submit(attempt, solution_of(attempt)).json()["solved"]
    return attempt


def is_solved(player, attempt):
    return player.get(f"attempts/{attempt['id']}/").json()["solved"]


def raise_target(site, by):
    target = site.stock(site.pool_id) + by
    site.open_pool(**KIND, target=target)
    site.top_up_now()
    return target


def wait_for_beat_to_refill(site):
    target = site.stock(site.pool_id) + 2
    site.open_pool(**KIND, target=target)
    site.release_claims()
    site.worker.wait_until(lambda: site.stock(site.pool_id) >= target)
    site.beat.wait_until(lambda: site.web.readiness() == ALL_UP)


def test_beat_and_a_worker_fill_a_pool_through_redis(site):
    site.worker.wait_until(lambda: site.stock(site.pool_id) == 3)

    assert site.web.readiness() == ALL_UP


def test_the_health_checks_of_web_worker_and_beat_pass(site):
    def run_check(service):
        kind, *words = site.services[service]["healthcheck"]["test"]
        words = [word.replace("$$", "$").replace(":8000", f":{site.web.port}") for word in words]
        shell = ["sh", "-c"] if kind == "CMD-SHELL" else []
        return run(*shell, *words, env=site.env, check=False).returncode

    with ThreadPoolExecutor() as threads:
        assert list(threads.map(run_check, ["web", "worker", "beat"])) == [0, 0, 0]


def test_a_worker_keeps_its_connection_between_tasks(site):
    def ports():
        links = (link for process in site.worker.family() for link in process.net_connections())
        return {link.laddr.port for link in links if site.postgres.port in link.raddr}

    before = wait_until(ports)
    for _ in range(2):
        target = raise_target(site, by=1)
        site.worker.wait_until(lambda target=target: site.stock(site.pool_id) >= target)

    assert before <= ports()


def test_twenty_simultaneous_submits_make_one_solve(player, attempt):
    solution, together = solution_of(attempt), threading.Barrier(20)

    def submit(_):
        together.wait()
        return player.submit(attempt, solution).raise_for_status().json()

    with ThreadPoolExecutor(20) as threads:
        answers = list(threads.map(submit, range(20)))

    assert all(answer["solved"] for answer in answers)
    assert len({answer["attempt"]["solved_at"] for answer in answers}) == 1
    assert len(stored_move_ids(player, attempt)) == 1


def test_killing_the_web_server_mid_play_loses_nothing(site, player, attempt):
    solved = solve_another(player)

    with playing(player, attempt) as typist:
        site.web.kill()
        site.web.start()

    assert typist.statuses == {200}
    assert is_solved(player, solved)


def test_a_pool_ends_exactly_full_after_its_worker_is_killed_mid_task(site, player, attempt):
    waiting = "SELECT 1 FROM pg_locks WHERE relation = 'catalog_puzzle'::regclass AND NOT granted"

    # A full pool has no fill under way, which could block the test's own change of target.
    raise_target(site, by=0)

    with playing(player, attempt) as typist:
        # The lock holds the task at the moment when it stores a puzzle.
        with psycopg.connect(site.postgres.url()) as blocker:
            blocker.execute("LOCK catalog_puzzle IN SHARE MODE")
            target = raise_target(site, by=5)
            wait_until(lambda: site.postgres.query(waiting))
            site.worker.kill()
        assert site.stock(site.pool_id) == target - 5
        site.release_claims()
        site.worker.start()
        site.top_up_now()
        site.worker.wait_until(lambda: site.stock(site.pool_id) >= target)

    assert site.stock(site.pool_id) == target
    assert typist.statuses == {200}


def test_play_and_sign_in_go_on_while_redis_is_down_and_all_resumes_after(site, player, attempt):
    member = Player(site.web.url)
    assert member.send_form("/accounts/signup/", username="ada", password1=PASSWORD).is_redirect

    with playing(player, attempt) as typist, stopped(site.redis):
        typist.wait_for_more_moves()
        again = Player(site.web.url)
        assert again.send_form("/accounts/login/", login="ada", password=PASSWORD).is_redirect
        assert again.get("me/").json()["name"] == "ada"
        solved = solve_another(again)
        assert 429 in (again.get("me/export/").status_code for _ in range(25))
        assert site.web.readiness() == {"database": "up", "redis": "down", "worker": "unknown"}
        assert site.web.answers()

    assert typist.statuses == {200}
    assert is_solved(member, solved)
    wait_for_beat_to_refill(site)


def test_wiping_redis_mid_play_loses_nothing(site, player, attempt):
    with playing(player, attempt) as typist:
        site.redis.client.flushall()
        solved = solve_another(player)

    assert typist.statuses == {200}
    assert is_solved(player, solved)
    wait_for_beat_to_refill(site)


def test_the_api_answers_503_while_postgres_is_down_and_loses_nothing(site, player, attempt):
    solved = solve_another(player)

    with playing(player, attempt) as typist, stopped(site.postgres):
        wait_until(lambda: 503 in typist.statuses)
        refusal = player.get(f"attempts/{attempt['id']}/")
        assert (refusal.status_code, refusal.json()["code"]) == (503, "database_unavailable")
        assert refusal.headers["Retry-After"]
        assert player.http.get("/").status_code == 503
        assert site.web.readiness() == ALL_UP | {"database": "down"}
        assert not site.web.answers()

    assert typist.statuses == {200, 503}
    assert is_solved(player, solved)
    # Requests were refused at once, not after waiting for the pool of connections.
    assert "couldn't get a connection" not in site.web.output
    site.release_claims()
    target = raise_target(site, by=1)
    site.worker.wait_until(lambda: site.stock(site.pool_id) >= target)


def test_the_api_answers_503_while_postgres_is_frozen_and_loses_nothing(site, player, attempt):
    with playing(player, attempt) as typist, frozen(site.postgres.family()):
        wait_until(lambda: 503 in typist.statuses, timeout=20)
        assert not site.web.answers()

    assert typist.statuses == {200, 503}


def test_a_socket_is_told_to_try_again_while_postgres_is_down(site, player):
    code = player.post("rooms/", {"kind": "coop", **KIND}).json()["code"]
    address = f"ws://127.0.0.1:{site.web.port}/ws/rooms/{code}/"
    cookie = {"Cookie": f"{SESSION_COOKIE}={player.http.cookies[SESSION_COOKIE]}"}

    with (
        stopped(site.postgres),
        connect(address, origin=site.web.url, additional_headers=cookie) as socket,
        pytest.raises(ConnectionClosed, match="1013"),
    ):
        socket.recv(30)

    wait_until(site.web.answers)


def test_readiness_fails_while_postgres_takes_no_writes_and_nothing_is_lost(site, player, attempt):
    """Hosted Postgres turns read-only when its disk is full."""

    def set_read_only(value):
        site.postgres.query(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
        site.postgres.query("SELECT pg_reload_conf()")

    with playing(player, attempt) as typist:
        set_read_only("on")
        try:
            wait_until(lambda: typist.statuses != {200})
            assert site.web.readiness()["database"] == "down"
            assert site.web.answers()
        finally:
            set_read_only("off")

    assert typist.statuses == {200, 503}


def test_no_log_holds_a_secret_and_the_web_log_no_traceback(site):
    logs = site.web.output + site.worker.output + site.beat.output

    assert site.env["SECRET_KEY"] not in logs
    assert PASSWORD not in logs
    assert "Traceback" not in site.web.output


def test_web_worker_and_beat_end_cleanly_on_sigterm(site):
    with ThreadPoolExecutor() as threads:
        assert list(threads.map(Process.stop, [site.web, site.worker, site.beat])) == [0, 0, 0]
