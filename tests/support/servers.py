"""Shaka itself, as real processes."""

import os
from urllib.parse import urlsplit

import httpx
from django.db import connection

from tests.support import SECRET_KEY
from tests.support.processes import environment, free_port, run
from tests.support.services import Service

METRICS_TOKEN = "metrics-token-for-tests"


class Web(Service):
    """A command that takes --host and --port, such as `shakaserver up` or `shakaserver serve`."""

    def __init__(self, *command, env, **options):
        self.env = env
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._http = httpx.Client(base_url=self.url, timeout=30)
        super().__init__(*command, "--host", "127.0.0.1", "--port", self.port, env=env, **options)

    def get(self, path, headers=None):
        return self._http.get(path, headers={"Connection": "close", **(headers or {})})

    def answers(self):
        try:
            return self.get("/healthz").status_code == 200
        except httpx.TransportError:
            return False

    def readiness(self):
        return self.get("/readyz").json()

    def metrics(self):
        return self.get("/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"}).text


def embedded(data_dir, program="shakaserver", cwd="/", **settings):
    """`shakaserver up` with nothing set but its data folder."""
    return Web(program, "up", env=environment(SHAKA_DATA_DIR=data_dir, **settings), cwd=cwd)


def production_environment(database_url, redis_url, **settings):
    """For `serve`, `celery` and `manage`, over plain HTTP."""
    base = {
        "DATABASE_URL": database_url,
        "REDIS_URL": redis_url,
        "SECRET_KEY": SECRET_KEY,
        "ALLOWED_HOSTS": "127.0.0.1",
        "SHAKA_METRICS_TOKEN": METRICS_TOKEN,
        "SHAKA_PLAIN_HTTP": "true",
    }
    return environment(**base | settings)


def manage(env, *arguments, **options):
    return run("shakaserver", *map(str, arguments), env=env, **options)


def database_url_of_tests():
    """The suite's own database, where a transactional test can make rows for a real server."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
