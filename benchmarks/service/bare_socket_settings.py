"""The settings of the server that runs the baseline for `benchmarks.rooms`."""

from benchmarks.service.settings import *  # noqa: F403

SOCKET_ROUTES = "benchmarks.service.bare_socket.websocket_urlpatterns"
