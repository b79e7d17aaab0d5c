import gc
import os
from pathlib import Path

import pytest
from django.core.cache import caches
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from puzzles.genres import genre_names
from shakaserver import celery_app
from tests.factories import client_for, make_player
from tests.support.management.commands.flush import remember_migrated_rows
from tests.support.threaded_server import ThreadedServer

BROWSER_TESTS = Path(__file__).parent / "browser"

# Playwright keeps an event loop running in the thread of the tests, which Django would refuse.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

# The default of 700 would have the collector walk every loaded module again and again.
gc.set_threshold(20_000)

hypothesis_settings.register_profile(
    "shaka",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
hypothesis_settings.load_profile("shaka")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Browser tests go last: once Playwright has started, `asyncio.run` no longer works.

    Their smallest files end the run, so that no worker is left alone with a long one.
    """

    def place(item):
        in_browser = item.path.is_relative_to(BROWSER_TESTS)
        return (1, -item.path.stat().st_size) if in_browser else (0, 0)

    items.sort(key=place)


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        remember_migrated_rows()


@pytest.fixture(autouse=True)
def _empty_cache():
    for cache in caches.all():
        cache.clear()


@pytest.fixture(params=genre_names())
def genre_name(request):
    return request.param


@pytest.fixture
def player(db):
    return make_player()


@pytest.fixture
def api(player):
    return client_for(player)


@pytest.fixture
def queued_tasks():
    """A function that takes the published tasks off the broker, as (name, args) pairs."""
    with celery_app.connection_for_read() as connection:
        queue = connection.SimpleQueue(celery_app.conf.task_default_queue, no_ack=True)

        def take():
            messages = [queue.get_nowait() for _ in range(queue.qsize())]
            return [(message.headers["task"], message.payload[0]) for message in messages]

        take()
        yield take


@pytest.fixture
def eager_tasks(settings):
    """Tasks run at once, in the thread that queues them."""
    settings.CELERY_TASK_ALWAYS_EAGER = True
    settings.CELERY_TASK_EAGER_PROPAGATES = True


@pytest.fixture(scope="session")
def threaded_server():
    with ThreadedServer() as server:
        yield server


@pytest.fixture
def server_url(threaded_server, transactional_db):
    """The address of the real application, sockets included, on the test database."""
    yield threaded_server.url
    threaded_server.wait_until_idle()
