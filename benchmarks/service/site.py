"""Shaka as it runs in production, on a private Postgres and Redis on loopback."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.support.processes import Process
from tests.support.servers import Web, manage, production_environment
from tests.support.services import Postgres, Redis

ROOT = Path(__file__).parents[2]
MEGABYTE = 1024 * 1024


@dataclass(frozen=True)
class Site:
    web: Web
    postgres: Postgres

    def largest_process_megabytes(self) -> float:
        return max(process.memory_info().rss for process in self.web.family()) / MEGABYTE


@contextmanager
def running_site(web_processes: int) -> Iterator[Site]:
    """Commits are flushed to disk. The pools are full, and the worker gives way as in Compose."""
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres(durable=True))
        redis = stack.enter_context(Redis())
        env = production_environment(
            postgres.url(),
            redis.url,
            DJANGO_SETTINGS_MODULE="benchmarks.service.settings",
            PYTHONPATH=ROOT,
        )
        manage(env, "migrate")
        postgres.query("UPDATE catalog_pool SET target = 1, paused = difficulty = 'hard'")
        manage(env, "fill_pools")
        worker = ("nice", "celery", "-A", "shakaserver", "worker", "--concurrency", 1)
        stack.enter_context(Process(*worker, env=env))
        stack.enter_context(Process("celery", "-A", "shakaserver", "beat", env=env))
        web = stack.enter_context(Web("shakaserver", "serve", "--workers", web_processes, env=env))
        yield Site(web, postgres)
