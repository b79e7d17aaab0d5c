import asyncio
import json
from uuid import uuid4

import httpx
import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.utils import timezone

from puzzles.play.models import Attempt
from puzzles.play.moves import Gesture, store_moves
from shakaserver.http import wsgi_bridge
from shakaserver.lib import downloads
from tests.factories import client_for, make_attempt, make_puzzle, solution_changes
from tests.support.cookies import SESSION_COOKIE

EXPORT = "/api/v1/me/export/"


@pytest.fixture
def cookie(transactional_db, player):
    """That of a player whose export is several pieces long."""
    attempt = make_attempt(player, make_puzzle("tapa", "6x6", "easy"))
    change = solution_changes(attempt.puzzle)[0]
    store_moves(player, attempt.pk, [Gesture(uuid4(), [change]) for _ in range(2001)])
    return f"{SESSION_COOKIE}={client_for(player).cookies[SESSION_COOKIE].value}"


async def get(bridge, path, cookie, send, leaving=None):
    events = asyncio.Queue() if leaving is None else leaving
    events.put_nowait({"type": "http.request"})
    headers = [(b"host", b"testserver"), (b"cookie", cookie.encode())]
    scope = {"method": "GET", "path": path, "query_string": b"", "http_version": "1.1"}
    await bridge(scope | {"headers": headers}, events.get, send)


def test_pages_hold_each_row_once_though_their_order_has_ties(player, monkeypatch):
    monkeypatch.setattr(downloads, "ROWS_PER_PAGE", 2)
    puzzle = make_puzzle("tapa", "6x6", "easy")
    ids = sorted(make_attempt(player, puzzle).pk for _ in range(5))
    Attempt.objects.update(started_at=timezone.now())

    assert [each.pk for each in downloads.paged(Attempt.objects.all(), "started_at")] == ids


def test_iterators_are_written_as_json_arrays():
    value = {"none": iter(()), "some": iter([{"é": iter([1, None])}, {}]), "plain": ['"']}

    text = "".join(downloads.json_text(value))

    assert json.loads(text) == {"none": [], "some": [{"é": [1, None]}, {}], "plain": ['"']}


def test_a_long_export_arrives_whole_in_pieces(server_url, cookie):
    response = httpx.get(server_url + EXPORT, headers={"Cookie": cookie}, timeout=30)

    assert response.headers["Transfer-Encoding"] == "chunked"
    assert [move["seq"] for move in response.json()["attempts"][0]["moves"]] == [*range(1, 2002)]


def test_a_stalled_reader_holds_no_thread_and_gets_no_more_once_it_has_left(cookie):
    async def scenario():
        bridge = wsgi_bridge.WSGIBridge(WSGIHandler(), threads=1)
        pieces, answers, leaving, reading = (asyncio.Queue() for _ in range(4))

        async def stall(event):
            if "body" in event:
                pieces.put_nowait(event)
                await reading.get()

        export = asyncio.create_task(get(bridge, EXPORT, cookie, stall, leaving))
        assert (await pieces.get())["more_body"]
        await get(bridge, "/healthz", "", answers.put)
        assert (await answers.get())["status"] == 200
        leaving.put_nowait({"type": "http.disconnect"})
        reading.put_nowait(None)
        await export
        assert pieces.empty()

    asyncio.run(asyncio.wait_for(scenario(), 30))
