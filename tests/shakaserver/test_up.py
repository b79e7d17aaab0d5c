"""`shakaserver up` as a real process."""

import re
import socket
import sys
import sysconfig
import venv
from pathlib import Path

import psutil
import pytest
from django.db import connection

from shakaserver.ops.server import reachable_hosts
from tests.support import SECRET_KEY
from tests.support.players import Player, solution_of
from tests.support.processes import environment, free_port, run
from tests.support.servers import database_url_of_tests, embedded, manage
from tests.support.services import Postgres, Redis


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The `shakaserver` of a wheel in a new environment, which borrows only the dependencies."""
    folder, env = tmp_path_factory.mktemp("wheel"), environment()
    run("hatchling", "build", "-t", "wheel", "-d", folder, env=env, cwd=Path(__file__).parents[2])
    venv.create(folder / "venv", symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", folder / "venv/bin/python"]
    run(*pip, "install", "--no-deps", "--no-index", *folder.glob("*.whl"), env=env)
    [packages] = folder.glob("venv/lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "venv/bin/shakaserver"


@pytest.fixture(scope="module")
def current_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("current")


@pytest.fixture(scope="module")
def up(installed, current_folder, tmp_path_factory):
    data = tmp_path_factory.mktemp("first start") / "data"
    with embedded(data, installed, cwd=current_folder) as server:
        yield server


def refusal(*arguments, **settings):
    result = manage(environment(**settings), *arguments, check=False)
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    return line


def test_a_first_start_from_a_wheel_serves_a_daily_that_can_be_solved(up):
    player = Player(up.url)
    attempt = player.start()

    assert player.submit(attempt, solution_of(attempt)).json()["solved"]
    assert up.readiness() == {"database": "up", "redis": "unused", "worker": "up"}


@pytest.mark.parametrize("address", ["/", "/daily/tapa/", "/accounts/login/", "/admin/login/"])
def test_the_wheel_has_its_templates_and_files_which_may_be_cached_for_ever(up, address):
    paths = re.findall(r'"(/static/[0-9a-f]{12}/[^"]+)"', up.get(address).raise_for_status().text)

    assert paths
    for path in paths:
        assert "immutable" in up.get(path).raise_for_status().headers["Cache-Control"]


def test_up_prints_its_address_and_a_command_that_creates_an_admin(up):
    assert f"{up.url}/" in up.output
    [command] = [line for line in up.output.splitlines() if line.endswith("createsuperuser")]
    password = "a long admin password"

    env = environment(DJANGO_SUPERUSER_PASSWORD=password)
    run("sh", "-c", f"{command} --no-input --username boss --email boss@example.org", env=env)

    admin = Player(up.url)
    admin.send_form("/accounts/login/", login="boss", password=password)
    assert admin.http.get("/admin/").status_code == 200


def test_up_writes_nothing_in_the_current_folder(up, current_folder):
    up.wait_until(lambda: up.readiness()["worker"] == "up")

    assert list(current_folder.iterdir()) == []


def test_puzzles_are_made_in_children_of_low_priority_that_end_with_ctrl_c(up):
    server, *children = up.family()
    children = [process for process in children if "spawn_main" in str(process.cmdline())]
    assert children
    up.wait_until(lambda: min(each.nice() for each in children) >= min(server.nice() + 1, 19))

    assert up.press_ctrl_c() == 0

    assert not any(psutil.pid_exists(each.pid) for each in children)
    assert "Traceback" not in up.output
    logs = Path(up.env["SHAKA_DATA_DIR"]).glob("*-wal")
    assert sum(log.stat().st_size for log in logs) == 0


def test_with_redis_up_runs_its_worker_there_and_ends_on_sigterm(transactional_db, tmp_path):
    with (
        Redis() as redis,
        embedded(tmp_path, REDIS_URL=redis.url, DATABASE_URL=database_url_of_tests()) as server,
    ):
        server.wait_until(lambda: set(server.readiness().values()) == {"up"})

        assert redis.client.keys("_kombu.binding.celery")
        assert server.stop() == 0
        assert "Traceback" not in server.output


def test_the_worker_and_the_cache_both_follow_the_options_of_redis_url(transactional_db, tmp_path):
    with Redis() as redis:
        url = f"{redis.url}?db=2&health_check_interval=30&socket_keepalive=yes&client_name=shaka"
        with embedded(tmp_path, REDIS_URL=url, DATABASE_URL=database_url_of_tests()) as server:
            server.wait_until(lambda: set(server.readiness().values()) == {"up"})

            assert list(redis.client.info("keyspace")) == ["db2"]
            assert "Traceback" not in server.output


def test_a_busy_port_stops_it_with_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        line = refusal("up", "--port", taken.getsockname()[1], SHAKA_DATA_DIR=tmp_path)

    assert "choose another with --port" in line


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("DATABASE_URL", "postgres://shaka:hunter2@127.0.0.1:{}/shaka"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{}"),
    ],
)
def test_an_unreachable_service_stops_it_with_one_line(tmp_path, name, url):
    line = refusal("up", "--port", 0, SHAKA_DATA_DIR=tmp_path, **{name: url.format(free_port())})

    assert name in line
    assert "hunter2" not in line


def test_a_command_on_a_database_with_no_tables_says_to_migrate(tmp_path):
    line = refusal("clearsessions", SHAKA_DATA_DIR=tmp_path)

    assert "shakaserver migrate" in line


def test_a_damaged_database_file_must_make_way_for_a_backup(tmp_path):
    (tmp_path / "shaka.sqlite3").write_text("damaged " * 100)

    assert f"Move {tmp_path}/shaka.sqlite3 away" in refusal("migrate", SHAKA_DATA_DIR=tmp_path)


def test_a_user_who_may_not_make_tables_is_told_to_own_the_database():
    with Postgres() as postgres:
        postgres.query("CREATE ROLE shaka LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC")
        url = postgres.url().replace("postgres@", "shaka@")

        line = refusal("up", "--port", 0, DATABASE_URL=url, SECRET_KEY=SECRET_KEY)

    assert "owner of the database" in line


def test_listening_everywhere_offers_each_address_of_the_machine():
    own = [address for addresses in psutil.net_if_addrs().values() for address in addresses]

    hosts = reachable_hosts("0.0.0.0")

    assert hosts[0] == "127.0.0.1"
    assert set(hosts) == {address.address for address in own if address.family == socket.AF_INET}


KEEPS_ITS_SOCKET = """
import os
from django.db import connection
from shakaserver.ops.worker import worker_and_beat

connection.ensure_connection()
socket = connection.connection.fileno()
before = os.fstat(socket).st_ino
with worker_and_beat():
    print(os.fstat(socket).st_ino == before)
"""


def test_starting_the_worker_leaves_a_pooled_connection_its_socket(transactional_db, tmp_path):
    """With its socket closed under it, it would go on to share another connection's."""
    if connection.vendor != "postgresql":
        pytest.skip("only Postgres connections are pooled")
    env = environment(SHAKA_DATA_DIR=tmp_path, DATABASE_URL=database_url_of_tests())

    assert manage(env, "shell", "--command", KEEPS_ITS_SOCKET).stdout.endswith("True\n")
