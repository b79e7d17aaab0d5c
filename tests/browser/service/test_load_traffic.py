"""The load benchmark's traffic beside Chromium's, as the server sees them."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import uvloop

from benchmarks.service.recording import record_daily
from benchmarks.service.visitor import Timings, Visitor
from puzzles.play.models import Attempt
from shakaserver.http.static_cache import StaticCache
from tests.factories import make_daily


def test_a_replayed_session_sends_what_the_browser_sent(page, server_url, monkeypatch):
    make_daily()
    heard, serve = [], StaticCache.__call__

    async def noted(self, scope, receive, send):
        headers = dict(scope["headers"])
        length = headers.get(b"content-length")
        heard.append((scope["method"], scope["path"], frozenset(headers), length))
        await serve(self, scope, receive, send)

    def take_traffic():
        attempt = Attempt.objects.latest("started_at")
        traffic = [(how, path.replace(str(attempt.pk), "ID"), *rest) for how, path, *rest in heard]
        heard.clear()
        return Counter(traffic), list(attempt.board.moves.order_by("seq").values_list("cells"))

    monkeypatch.setattr(StaticCache, "__call__", noted)
    session = record_daily(page, server_url, moves=0, idle_seconds=0)
    requests, moves = take_traffic()

    async def replay():
        with Visitor(server_url, Timings()) as visitor:
            await visitor.replay(session, speed=1000)

    # Playwright's event loop occupies this thread.
    with ThreadPoolExecutor() as thread:
        thread.submit(uvloop.run, replay()).result()

    replayed, replayed_moves = take_traffic()
    assert (requests - replayed, replayed - requests) == ({}, {})
    assert replayed_moves == moves
    assert Attempt.objects.filter(solved_at__isnull=False).count() == 2
    assert any(request.is_file for request in session.requests)
