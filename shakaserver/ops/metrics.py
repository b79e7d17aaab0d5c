"""What is measured, and the /metrics page that gives it in Prometheus's format.

Under `serve --workers`, the web processes keep their measurements in one shared folder.
"""

import os
import time
from collections.abc import Callable, Iterator
from http import HTTPMethod
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Gauge, Histogram
from prometheus_client import generate_latest as render
from prometheus_client.core import GaugeMetricFamily, Metric, SummaryMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector, mark_process_dead
from prometheus_client.registry import Collector

from puzzles.catalog.models import Pool
from shakaserver.http.middleware import View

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
    async def tracked(*connection: Any) -> None:
        with OPEN_SOCKETS.track_inprogress():
            await application(*connection)

    return tracked


def metrics(request: HttpRequest) -> HttpResponse:
    offered = request.headers.get("Authorization", "")
    token = settings.METRICS_TOKEN
    if not (token and constant_time_compare(offered, f"Bearer {token}")):
        message = "Metrics need SHAKA_METRICS_TOKEN as a bearer token.\n"
        return HttpResponse(message, "text/plain", status=403)
    registry = CollectorRegistry()
    for collector in (*_web_collectors(), _PoolCollector()):
        registry.register(collector)
    return HttpResponse(render(registry), CONTENT_TYPE_LATEST)


def _web_collectors() -> list[Any]:
    folder = os.environ.get("PROMETHEUS_MULTIPROC_DIR")
    if not folder:
        return [REQUEST_SECONDS, OPEN_SOCKETS]
    for path in Path(folder).glob("gauge_livesum_*.db"):
        _forget_if_dead(int(path.stem.rpartition("_")[2]))
    return [MultiProcessCollector(None)]  # type: ignore[no-untyped-call]


def _forget_if_dead(pid: int) -> None:
    """A killed process cannot say that its sockets closed."""
    try:
        os.getpgid(pid)
    except ProcessLookupError:
        mark_process_dead(pid)  # type: ignore[no-untyped-call]


class _PoolCollector(Collector):
    """Reads the database, so the figures cover every worker."""

    def collect(self) -> Iterator[Metric]:
        try:
            pools = list(Pool.objects.with_stock())
        except Error:
            return
        labels = ["genre", "size", "difficulty"]
        stock = GaugeMetricFamily("shaka_pool_stock", "Unplayed puzzles.", labels=labels)
        target = GaugeMetricFamily("shaka_pool_target", "Stock to keep.", labels=labels)
        seconds = SummaryMetricFamily("shaka_generation_seconds", "Time to make.", labels=labels)
        for pool in pools:
            kind = [pool.genre, str(pool.size), pool.difficulty]
            stock.add_metric(kind, pool.stock)
            target.add_metric(kind, pool.target)
            seconds.add_metric(kind, pool.generated, pool.generation_seconds)
        yield from (stock, target, seconds)
