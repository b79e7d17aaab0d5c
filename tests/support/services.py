"""A private Postgres, PgBouncer or Redis on a free loopback port, for a `with` block."""

import os
import pwd
import shutil
import signal
import tempfile
from pathlib import Path

import psycopg
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from tests.support.processes import Process, free_port, run
from tests.support.programs import find_program


class Service(Process):
    """`stop()` and `start()` restart it on the same port. `start()` waits until it answers."""

    def start(self):
        super().start()
        self.wait_until(self.answers)
        return self


class Postgres(Service):
    def __init__(self, durable=False):
        """Without `durable` commits are not flushed, which matters only if the machine fails."""
        programs = Path(find_program("initdb")).resolve().parent
        self.port = free_port()
        self._folder = tempfile.mkdtemp(prefix="shaka-postgres-")
        owner = _unprivileged_owner(self._folder)
        setup = [
            "--username=postgres",
            "--auth=trust",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
        ]
        run(programs / "initdb", *setup, self._folder, env=None, cwd="/", **owner)
        command = [programs / "postgres", "-D", self._folder, "-h", "127.0.0.1", "-p", self.port]
        options = ["-k", "", "-c", f"fsync={'on' if durable else 'off'}"]
        # SIGINT is the fast shutdown of `pg_ctl restart`, which cuts clients off.
        super().__init__(*command, *options, stop_signal=signal.SIGINT, cwd="/", **owner)

    def __exit__(self, *error):
        self.stop()
        super().__exit__(*error)
        shutil.rmtree(self._folder)

    def url(self, database="postgres"):
        return f"postgres://postgres@127.0.0.1:{self.port}/{database}"

    def answers(self):
        return _accepts(self.url())

    def query(self, sql, *params):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            cursor = connection.execute(sql, params or None)
            return cursor.fetchall() if cursor.description else None


class PgBouncer(Service):
    """In transaction mode. It resets a connection after each transaction, as if it had moved on."""

    def __init__(self, postgres):
        program, port = find_program("pgbouncer"), free_port()
        self.postgres = postgres
        self.url = f"postgres://postgres@127.0.0.1:{port}/postgres"
        self._folder = tempfile.mkdtemp(prefix="shaka-pgbouncer-")
        config = Path(self._folder, "pgbouncer.ini")
        config.write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=postgres\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\nserver_reset_query_always = 1\n"
        )
        super().__init__(program, config, cwd="/", **_unprivileged_owner(self._folder))

    def __exit__(self, *error):
        super().__exit__(*error)
        shutil.rmtree(self._folder)

    def answers(self):
        return _accepts(self.url)


class Redis(Service):
    """It saves nothing, so a restart is also a wipe."""

    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url, retry=Retry(NoBackoff(), retries=1))
        address = ["--bind", "127.0.0.1", "--port", self.port]
        super().__init__(find_program("redis-server"), *address, "--save", "", cwd="/")

    def answers(self):
        try:
            return self.client.ping()
        except redis.ConnectionError:
            return False


def _accepts(url):
    try:
        psycopg.connect(url).close()
    except psycopg.OperationalError:
        return False
    return True


def _unprivileged_owner(folder):
    """Postgres and PgBouncer refuse to run as root. Returns the options that avoid that."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    os.chown(folder, nobody.pw_uid, nobody.pw_gid)
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
