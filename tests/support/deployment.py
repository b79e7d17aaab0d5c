"""The commands that docker-compose.yml lists, run here against a private Postgres and Redis."""

import json
from contextlib import ExitStack
from pathlib import Path

from celery import Celery

from tests.support import SECRET_KEY
from tests.support.processes import Process, environment, run
from tests.support.programs import find_program
from tests.support.servers import METRICS_TOKEN, Web
from tests.support.services import Postgres, Redis

COMPOSE_FILE = Path(__file__).parents[2] / "docker-compose.yml"
REQUIRED = {"SECRET_KEY": SECRET_KEY, "POSTGRES_PASSWORD": "unused", "ALLOWED_HOSTS": "127.0.0.1"}


def compose_config(check=True, **variables):
    command = [find_program("docker-compose"), "--env-file", "/dev/null", "--file", COMPOSE_FILE]
    return run(*command, "config", "--format=json", env=environment(**variables), check=check)


def compose_services(**variables):
    return json.loads(compose_config(**REQUIRED | variables).stdout)["services"]


class Deployment(ExitStack):
    """Only addresses differ from the file. Every pool starts paused, to spare the CPU."""

    def __enter__(self):
        try:
            self._start()
        except BaseException:
            self.close()
            raise
        return self

    def _start(self):
        self.services = compose_services(SHAKA_PLAIN_HTTP="true", SHAKA_METRICS_TOKEN=METRICS_TOKEN)
        self.postgres = self.enter_context(Postgres())
        self.redis = self.enter_context(Redis())
        addresses = {"DATABASE_URL": self.postgres.url(), "REDIS_URL": self.redis.url}
        self.env = environment(**self.services["web"]["environment"] | addresses)
        run(*self.services["migrate"]["command"], env=self.env, cwd="/")
        self.postgres.query("UPDATE catalog_pool SET paused = true")
        self.worker = self.enter_context(self.process("worker"))
        self.beat = self.enter_context(self.process("beat"))
        self.web = self.enter_context(self.another_web())

    def process(self, service):
        return Process(*self.services[service]["command"], env=self.env, cwd="/")

    def another_web(self, *arguments):
        return Web(*self.services["web"]["command"], *arguments, env=self.env, cwd="/")

    def open_pool(self, genre, size, difficulty, target):
        """Lets one pool fill, and returns its id."""
        rows, cols = map(int, size.split("x"))
        [(pool_id,)] = self.postgres.query(
            "UPDATE catalog_pool SET paused = false, target = %s "
            "WHERE (genre, rows, cols, difficulty) = (%s, %s, %s, %s) RETURNING id",
            *(target, genre, rows, cols, difficulty),
        )
        return pool_id

    def top_up_now(self):
        """Saves waiting for beat's next tick."""
        with Celery(broker=self.redis.url, set_as_current=False) as sender:
            sender.send_task("puzzles.catalog.tasks.top_up_pools")

    def release_claims(self):
        """Saves waiting half a minute for the claims of lost tasks to lapse."""
        self.postgres.query(
            "UPDATE catalog_pool SET claimed_until = claimed_until - interval '30s'"
        )

    def stock(self, pool_id):
        sql = "SELECT count(*) FROM catalog_puzzle WHERE pool_id = %s AND drawn_at IS NULL"
        return self.postgres.query(sql, pool_id)[0][0]
