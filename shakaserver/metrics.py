"""What a web process measures. Under `serve --workers`, the processes share a folder for it."""

import time
from collections.abc import Callable
from http import HTTPMethod
from typing import Any

from django.http import HttpRequest, HttpResponse
from prometheus_client import Gauge, Histogram

View = Callable[[HttpRequest], HttpResponse]

REQUEST_SECONDS = Histogram(
    "shaka_request_seconds",
    "Time to answer a request.",
    ["view", "method", "status"],
    buckets=[0.005, 0.01, 0.025, 0.05, 0.1, 0.3, 1, 3, 10],
    registry=None,
)
OPEN_SOCKETS = Gauge(
    "shaka_open_sockets", "Open WebSockets.", multiprocess_mode="livesum", registry=None
)


def time_requests(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        start = time.perf_counter()
        response = get_response(request)
        # Callers must not be able to invent labels, since each one costs memory for ever.
        view = request.resolver_match.view_name if request.resolver_match else "other"
        method = request.method if request.method in HTTPMethod.__members__ else "other"
        timer = REQUEST_SECONDS.labels(view, method, f"{response.status_code // 100}xx")
        timer.observe(time.perf_counter() - start)
        return response

    return middleware


def count_sockets(application: Callable[..., Any]) -> Callable[..., Any]:
    async def counted(*connection: Any) -> None:
        with OPEN_SOCKETS.track_inprogress():
            await application(*connection)

    return counted
