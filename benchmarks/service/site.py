"""Shaka as it runs in production, on a private Postgres and Redis on loopback, or embedded."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tests.support.processes import Process, environment
from tests.support.servers import Web, manage, production_environment
from tests.support.services import Postgres, Redis

ROOT = Path(__file__).parents[2]
MEGABYTE = 1024 * 1024
SETTINGS = "benchmarks.service.settings"
SERVERS = {
    "uvicorn": ("shakaserver", "serve"),
    "granian": ("granian", "--interface", "asgi", "shakaserver.asgi:application"),
}
# One process does it all, since starting Django takes longer than any one step.
PREPARE = """
from django.core.management import call_command
from puzzles.catalog.models import Pool

call_command("migrate")
Pool.objects.update(target=1)
Pool.objects.filter(difficulty="hard").update(paused=True)
Pool.objects.filter(rows__gt={largest_side}).update(paused=True)
call_command("fill_pools")
"""


@dataclass
class Site:
    web: Web
    postgres: Postgres | None
    web_processes: int
    peak_megabytes: float = 0

    def largest_process_megabytes(self) -> float:
        return max(process.memory_info().rss for process in self.web.family()) / MEGABYTE

    def note_memory(self) -> None:
        self.peak_megabytes = max(self.peak_megabytes, self.largest_process_megabytes())

    def web_cpu_seconds(self) -> float:
        return float(sum(sum(process.cpu_times()[:2]) for process in self.web.family()))


@contextmanager
def running_site(
    web_processes: int,
    code: Path = ROOT,
    largest_side: int = 50,
    server: str = "uvicorn",
    **settings: Any,
) -> Iterator[Site]:
    """Commits are flushed to disk. The pools are full, and the worker gives way as in Compose."""
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres(durable=True))
        redis = stack.enter_context(Redis())
        env = production_environment(
            postgres.url(), redis.url, DJANGO_SETTINGS_MODULE=SETTINGS, PYTHONPATH=code, **settings
        )
        place = {"env": env, "cwd": code}
        manage(env, "shell", "-c", PREPARE.format(largest_side=largest_side), cwd=code)
        celery = ("celery", "-A", "shakaserver")
        stack.enter_context(Process("nice", *celery, "worker", "--concurrency", 1, **place))
        stack.enter_context(Process(*celery, "beat", **place))
        web = stack.enter_context(Web(*SERVERS[server], "--workers", web_processes, **place))
        yield Site(web, postgres, web_processes)


@contextmanager
def embedded_site(code: Path = ROOT, largest_side: int = 50, **settings: Any) -> Iterator[Site]:
    """`shakaserver up` on SQLite, with full pools."""
    with TemporaryDirectory() as folder:
        settings.setdefault("DJANGO_SETTINGS_MODULE", SETTINGS)
        env = environment(SHAKA_DATA_DIR=folder, PYTHONPATH=code, **settings)
        manage(env, "shell", "-c", PREPARE.format(largest_side=largest_side), cwd=code)
        with Web("shakaserver", "up", env=env, cwd=code) as web:
            yield Site(web, None, web_processes=1)
