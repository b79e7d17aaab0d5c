"""Answers for load balancers and monitors."""

from collections.abc import Callable

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse

from puzzles.catalog.heartbeat import worker_is_alive
from shakaserver.redis_link import link_to
from shakaserver.scrape import metrics

View = Callable[[HttpRequest], HttpResponse]


def healthz(request: HttpRequest) -> HttpResponse:
    """Only the database is needed to serve: play goes on without Redis and without a worker."""
    up = _database_is_up()
    return JsonResponse({"database": _word(up)}, status=200 if up else 503)


def readyz(request: HttpRequest) -> HttpResponse:
    parts = {
        "database": _word(_database_is_up()),
        "redis": _word(_redis_is_up()) if settings.REDIS_URL else "unused",
        "worker": _word(worker_is_alive()),
    }
    if parts["redis"] == "down":
        # The worker's heartbeat is kept in Redis.
        parts["worker"] = "unknown"
    return JsonResponse(parts, status=503 if "down" in parts.values() else 200)


PROBES: dict[str, View] = {"/healthz": healthz, "/readyz": readyz, "/metrics": metrics}


def answer_probes(get_response: View) -> View:
    """Goes first, because monitors call by address over plain HTTP, whatever the site's name."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if probe := PROBES.get(request.path_info.removesuffix("/")):
            response = probe(request)
            response["Cache-Control"] = "no-store"
            return response
        return get_response(request)

    return middleware


def _database_is_up() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return False
    return True


def _redis_is_up() -> bool:
    link = link_to(settings.REDIS_URL)
    return link.attempt(lambda: bool(link.client.ping()), otherwise=lambda: False)


def _word(up: bool) -> str:
    return "up" if up else "down"
