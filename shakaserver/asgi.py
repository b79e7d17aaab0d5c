"""Serves HTTP through Django's WSGI handler in threads, and sockets through Channels.

Every view is synchronous, and those run faster this way than through Django's ASGI handler.
"""

import gc
import sys
from importlib import import_module
from typing import Any, cast

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import AllowedHostsOriginValidator, WebsocketDenier
from channels.sessions import CookieMiddleware, SessionMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import re_path
from django.utils.module_loading import import_string
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from puzzles.play.jobs import warm_up
from shakaserver.http.fair_share import Shares
from shakaserver.http.socket_share import share_sockets
from shakaserver.http.static_cache import StaticCache
from shakaserver.http.wsgi_bridge import Event, Receive, Send, WSGIBridge
from shakaserver.lib import engine_pool


async def _lifespan(scope: Event, receive: Receive, send: Send) -> None:
    await receive()
    engine_pool.start(settings.ENGINE_PROCESSES, warm_up)
    try:
        await send({"type": "lifespan.startup.complete"})
        await receive()
    finally:
        engine_pool.stop()
    await send({"type": "lifespan.shutdown.complete"})


def _sockets(shares: Shares) -> Any:
    # These and the consumers import models, so they wait until Django is set up.
    from accounts.languages import in_browsers_language
    from shakaserver.http.cookies import find_socket_session
    from shakaserver.ops.metrics import count_sockets

    routes = import_string(settings.SOCKET_ROUTES)
    refuse_the_rest = re_path("", cast("Any", WebsocketDenier.as_asgi()))
    router = URLRouter(cast("Any", [*routes, refuse_the_rest]))
    with_session = find_socket_session(SessionMiddleware(in_browsers_language(router)))
    within_share = CookieMiddleware(share_sockets(with_session, shares))
    return AllowedHostsOriginValidator(count_sockets(within_share))


_shares = Shares()
_http = StaticCache(WSGIBridge(get_wsgi_application(), settings.WEB_THREADS, _shares))
_router: Any = ProtocolTypeRouter(
    {"http": _http, "websocket": _sockets(_shares), "lifespan": _lifespan}
)

# The one place that reads forwarded headers. Beyond it, REMOTE_ADDR and the scheme are right.
application = ProxyHeadersMiddleware(_router, trusted_hosts=settings.TRUSTED_PROXIES)

# All that is loaded by now stays, and a full collection that walked it would stall every request.
import_module(settings.ROOT_URLCONF)
gc.freeze()
# The collector's default threshold of 700 would walk each request's objects several times.
gc.set_threshold(20_000)
# A request gives up the interpreter at each query, and waits this long to get it back from a
# heavy one. The default is 5 ms.
sys.setswitchinterval(0.001)
