"""Answers for proxies, load balancers and monitors."""

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.request import validate_host

from shakaserver.http.middleware import View
from shakaserver.lib.full_disk import takes_writes
from shakaserver.lib.heartbeat import worker_is_alive
from shakaserver.lib.redis_link import link_to
from shakaserver.ops.metrics import metrics


def healthz(request: HttpRequest) -> HttpResponse:
    """Only the database is needed to serve: play goes on without Redis and without a worker."""
    up = _database_is_up()
    return JsonResponse({"database": _word(up)}, status=200 if up else 503)


def readyz(request: HttpRequest) -> HttpResponse:
    parts = {
        "database": _word(takes_writes()),
        "redis": _word(_redis_is_up()) if settings.REDIS_URL else "unused",
        "worker": _word(worker_is_alive()),
    }
    if parts["redis"] == "down":
        # The worker's heartbeat is kept in Redis.
        parts["worker"] = "unknown"
    return JsonResponse(parts, status=503 if "down" in parts.values() else 200)


def tlsz(request: HttpRequest) -> HttpResponse:
    """Tells a proxy whether to get a certificate for a name. `*` would let anyone order them."""
    names = [name for name in settings.ALLOWED_HOSTS if name != "*"]
    wanted = not settings.PLAIN_HTTP and validate_host(request.GET.get("domain", ""), names)
    return HttpResponse(status=200 if wanted else 404)


PROBES: dict[str, View] = {
    "/healthz": healthz,
    "/readyz": readyz,
    "/tlsz": tlsz,
    "/metrics": metrics,
}


def answer_probes(get_response: View) -> View:
    """This middleware goes first, because monitors call by address and over plain HTTP."""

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
    return link.call(lambda: bool(link.client.ping()), otherwise=lambda: False)


def _word(up: bool) -> str:
    return "up" if up else "down"
