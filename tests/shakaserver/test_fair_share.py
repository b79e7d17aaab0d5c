import asyncio
import threading
from itertools import count

import httpx
import pytest
from django.core.handlers.wsgi import WSGIHandler

from shakaserver.http import fair_share
from shakaserver.http.fair_share import OverShareError, SharedThreads, Shares
from shakaserver.http.socket_share import share_sockets
from shakaserver.http.wsgi_bridge import SHORT_BODY_BYTES, WSGIBridge
from shakaserver.lib import engine_pool


def run(scenario):
    asyncio.run(asyncio.wait_for(scenario(), 30))


async def refusal_seconds(threads, browser):
    try:
        return await threads.run(browser, int)
    except OverShareError as refusal:
        return refusal.seconds


def test_one_browser_cannot_take_every_thread_and_its_line_is_short():
    async def scenario():
        threads, go_on = SharedThreads(fair_share.THREADS_EACH + 1), threading.Event()
        flood = asyncio.gather(
            *(threads.run("heavy", go_on.wait) for _ in range(fair_share.MOST_WAITING_EACH))
        )
        await asyncio.sleep(0)
        try:
            assert await threads.run("light", int) == 0
            assert await refusal_seconds(threads, "heavy") == 1
        finally:
            go_on.set()
        await flood
        assert await refusal_seconds(threads, "heavy") == 0

    run(scenario)


def test_a_request_that_waits_for_the_engine_gives_its_place_to_another():
    async def scenario():
        threads, answered = SharedThreads(1), threading.Event()

        def hint():
            engine_pool.before_waiting.get()()
            return answered.wait(20)

        assert await asyncio.gather(threads.run("ann", hint), threads.run("bob", answered.set)) == [
            True,
            None,
        ]

    run(scenario)


@pytest.mark.parametrize(("others", "wait"), [(9, 20), (99, 80)])
def test_cpu_time_is_paid_off_more_slowly_in_a_crowd(others, wait, settings, monkeypatch):
    settings.LEAST_CPU_SHARE = 0.025
    monkeypatch.setattr(fair_share, "CROWD_SECONDS", 30)

    async def scenario():
        threads = SharedThreads(1)
        for number in range(others):
            await threads.run(f"other {number}", int)
        monkeypatch.setattr(fair_share.time, "thread_time", iter([0, 2.5]).__next__)
        await threads.run("heavy", int)
        assert await refusal_seconds(threads, "heavy") == pytest.approx(wait, abs=2)

    run(scenario)


def test_a_volley_is_refused_while_its_first_requests_wait_for_the_engine(settings, monkeypatch):
    settings.LEAST_CPU_SHARE = 0.025
    monkeypatch.setattr(fair_share.time, "thread_time", count(step=60).__next__)

    async def scenario():
        threads, engine = SharedThreads(8), threading.Event()

        def review():
            engine_pool.before_waiting.get()()
            return engine.wait(20)

        volley = [asyncio.create_task(threads.run("heavy", review)) for _ in range(20)]
        first, rest = volley[: fair_share.THREADS_EACH], volley[fair_share.THREADS_EACH :]
        answers = await asyncio.gather(*rest, return_exceptions=True)
        engine.set()
        assert {type(answer) for answer in answers} == {OverShareError}
        assert all(await asyncio.gather(*first))

    run(scenario)


def test_a_waiting_download_holds_up_no_refusal_and_endless_refusals_slow_down(monkeypatch):
    monkeypatch.setattr(fair_share, "SLOW_REFUSAL_SECONDS", 60)

    async def scenario():
        shares = Shares()
        threads = SharedThreads(8, shares)
        await shares.spend("heavy", 100)
        pieces = [asyncio.create_task(threads.run("heavy", int, patient=True)) for _ in range(6)]
        await asyncio.sleep(0)
        for _ in range(fair_share.QUICK_REFUSALS):
            assert await refusal_seconds(threads, "heavy") > 90
        done, _ = await asyncio.wait(
            [*pieces, asyncio.create_task(threads.run("heavy", int))], timeout=0.05
        )
        assert not done

    run(scenario)


def test_background_work_waits_for_a_gap_but_not_for_ever(monkeypatch):
    async def scenario():
        threads, go_on = SharedThreads(8), threading.Event()
        save = asyncio.create_task(threads.run("player", lambda: go_on.wait(20)))
        await asyncio.sleep(0)
        monkeypatch.setattr(fair_share, "LONGEST_WAIT_FOR_A_GAP_SECONDS", 0.01)
        assert await threads.run("setter", go_on.is_set, background=True) is False

        monkeypatch.setattr(fair_share, "LONGEST_WAIT_FOR_A_GAP_SECONDS", 60)
        analysis = asyncio.create_task(threads.run("setter", go_on.is_set, background=True))
        assert await threads.run("another player", int) == 0
        await asyncio.sleep(0.05)
        go_on.set()
        assert await asyncio.gather(save, analysis) == [True, True]

    run(scenario)


def test_the_long_body_of_a_refused_request_is_not_read(settings):
    async def scenario():
        shares, read, sent = Shares(), [], []
        await shares.spend("heavy", 100)

        async def receive():
            read.append(SHORT_BODY_BYTES)
            return {"type": "http.request", "body": bytes(SHORT_BODY_BYTES), "more_body": True}

        async def send(event):
            sent.append(event)

        headers = {
            "host": "testserver",
            "cookie": f"{settings.SESSION_COOKIE_NAME}=heavy",
            "content-length": str(settings.MAX_BODY_BYTES),
        }
        scope = {"method": "POST", "path": "/api/v1/attempts/", "query_string": b""}
        scope |= {"http_version": "1.1", "root_path": ""}
        scope["headers"] = [(name.encode(), text.encode()) for name, text in headers.items()]
        await WSGIBridge(WSGIHandler(), 1, shares)(scope, receive, send)
        assert (sent[0]["status"], len(read)) == (429, 2)

    run(scenario)


def test_a_flood_of_frames_is_read_only_as_fast_as_its_share_allows(settings):
    async def scenario():
        shares, frames = Shares(), []

        async def receive():
            return {"type": "websocket.receive", "text": "x" * 60_000}

        async def consumer(scope, receive, send):
            while len(frames) < 100:
                frames.append(await receive())

        scope = {"cookies": {settings.SESSION_COOKIE_NAME: "heavy"}}
        flood = asyncio.create_task(share_sockets(consumer, shares)(scope, receive, None))
        await asyncio.sleep(0)
        flood.cancel()
        assert 0 < len(frames) < 10
        assert shares.account("heavy").used > fair_share.FREE_CPU_SECONDS

    run(scenario)


def test_a_browser_over_its_share_is_told_when_to_come_back(server_url, monkeypatch):
    monkeypatch.setattr(fair_share, "MOST_WAITING_EACH", 0)

    response = httpx.get(f"{server_url}/api/v1/me/")

    assert (response.status_code, response.headers["Retry-After"]) == (429, "1")
    assert response.json()["code"] == "over_share"
