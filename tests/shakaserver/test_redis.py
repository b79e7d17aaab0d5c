"""The cache and live events, on a real Redis that comes and goes."""

import asyncio
import socket
import time

import pytest
from asgiref.sync import async_to_sync

from shakaserver.lib import redis_link
from shakaserver.lib.cache import FallbackCache
from shakaserver.lib.channel_layers import MemoryLayer, RedisLayer
from tests.support.services import Redis
from tests.support.waiting import wait_until

EVENT = {"type": "moved", "seq": 1}


@pytest.fixture
def redis():
    with Redis() as server:
        yield server


def heard_after(layer, send):
    """What a socket in the group "room" hears when another thread calls `send`."""

    async def listen():
        channel = await layer.new_channel()
        await layer.group_add("room", channel)
        hearing = asyncio.ensure_future(layer.receive(channel))
        await asyncio.to_thread(send)
        try:
            return await asyncio.wait_for(hearing, 30)
        finally:
            await layer.flush()

    # In debug mode asyncio raises when another thread touches the loop unsafely.
    return asyncio.run(listen(), debug=True)


def test_every_cache_object_of_a_process_shares_one_connection(redis):
    FallbackCache(redis.url, {}).set("hits", 1)
    connections = redis.client.info()["total_connections_received"]

    assert [FallbackCache(redis.url, {}).incr("hits") for _ in range(3)] == [2, 3, 4]
    assert redis.client.info()["total_connections_received"] == connections


@pytest.mark.parametrize("value", [-3, True, "7", b"7", [1.5]])
def test_the_cache_keeps_a_values_type_and_lifetime(redis, value):
    cache = FallbackCache(redis.url, {})

    assert [cache.add("key", value, 60), cache.add("key", "other")] == [True, False]
    assert repr(cache.get("key")) == repr(value)
    assert 0 < redis.client.ttl(cache.make_key("key")) <= 60
    assert cache.touch("key", None)
    assert redis.client.ttl(cache.make_key("key")) == -1
    assert cache.delete("key")
    assert cache.get("key", "gone") == "gone"
    with pytest.raises(ValueError, match="not found"):
        cache.incr("key")


def test_the_cache_counts_in_memory_while_redis_is_down_and_then_goes_back(redis, monkeypatch):
    monkeypatch.setattr(redis_link, "PAUSE_SECONDS", 0.01)
    cache = FallbackCache(redis.url, {})
    redis.stop()

    assert cache.add("hits", 1)
    assert FallbackCache(redis.url, {}).incr("hits") == 2

    redis.start()
    wait_until(lambda: cache.get("hits") is None)
    cache.set("back", True)
    assert redis.client.dbsize() == 1


def test_a_redis_that_hangs_is_not_asked_again_at_once(monkeypatch):
    monkeypatch.setattr(redis_link, "PAUSE_SECONDS", 600)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        cache = FallbackCache(f"redis://127.0.0.1:{silent.getsockname()[1]}", {})

        for number in range(10):
            cache.set("key", number)

        assert cache.get("key") == 9
        silent.accept()[0].close()
        silent.setblocking(False)
        with pytest.raises(BlockingIOError):
            silent.accept()


def test_in_memory_events_can_be_sent_from_another_thread():
    layer = MemoryLayer()

    assert heard_after(layer, lambda: layer.publish("room", EVENT)) == EVENT
    assert heard_after(layer, lambda: async_to_sync(layer.group_send)("room", EVENT)) == EVENT


def test_a_socket_stays_in_its_in_memory_group_however_long_it_is_open(time_machine):
    layer = MemoryLayer()

    def send_a_year_later():
        time_machine.move_to(time.time() + 365 * 86400)
        layer.publish("room", EVENT)

    assert heard_after(layer, send_a_year_later) == EVENT


def test_an_event_published_by_one_process_reaches_the_sockets_of_another(redis):
    def send():
        wait_until(lambda: len(redis.client.pubsub_channels()) == 2)
        RedisLayer(redis.url, "shaka").publish("room", EVENT)

    assert heard_after(RedisLayer(redis.url, "shaka"), send) == EVENT


def test_the_first_event_after_a_restart_of_redis_is_published(redis):
    layer = RedisLayer(redis.url, "shaka")

    for _ in range(2):
        layer.publish("room", EVENT)
        wait_until(lambda: "cmdstat_publish" in redis.client.info("commandstats"))
        redis.stop()
        redis.start()


def test_an_event_is_dropped_with_one_warning_while_redis_is_down(redis, caplog):
    layer = RedisLayer(redis.url, "shaka")
    redis.stop()

    layer.publish("room", EVENT)
    layer.publish("room", EVENT)

    wait_until(lambda: "Redis is not answering" in caplog.text)
    assert caplog.text.count("Redis is not answering") == 1
