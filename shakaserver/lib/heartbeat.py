"""Beat sends a task every few seconds, so a recent one shows that beat and a worker both run."""

from django.core.cache import cache

KEY = "worker-heartbeat"
ALIVE_SECONDS = 60


def beat() -> None:
    cache.set(KEY, True, ALIVE_SECONDS)


def worker_is_alive() -> bool:
    return bool(cache.get(KEY))
