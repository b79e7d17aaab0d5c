import pytest
from django.core.cache import caches
from django.core.wsgi import get_wsgi_application

from shakaserver.http.wsgi_bridge import WSGIBridge
from tests.support.threaded_server import ThreadedServer


class Site:
    """A server that really stops, since Playwright's offline mode misses a service worker."""

    def __init__(self, settings):
        self.heard = []
        self._settings, self._server, self._port = settings, None, 0

    def start(self, release="one", stand_in=None):
        """`stand_in` is an ASGI application that answers in the site's place."""
        self._settings.STATIC_URL = f"/static/{release}/"
        self._settings.WHITENOISE_IMMUTABLE_FILE_TEST = self._settings.STATIC_URL
        caches["template_fragments"].clear()
        bridge = WSGIBridge(get_wsgi_application(), 4)

        async def application(scope, receive, send):
            self.heard.append(scope["path"])
            await (stand_in or bridge)(scope, receive, send)

        self._server = ThreadedServer(self._port, application).__enter__()
        self._port, self.url = self._server.port, self._server.url

    def stop(self):
        if self._server:
            self._server.__exit__()
        self._server = None


@pytest.fixture
def site(settings, server_url):
    site = Site(settings)
    site.start()
    yield site
    site.stop()


@pytest.fixture
def browser_context_args(browser_context_args, site):
    return {**browser_context_args, "base_url": site.url, "service_workers": "allow"}
