"""The real ASGI application, served from a thread of this process."""

import socket
import threading

import uvicorn

from shakaserver.ops.server import configuration
from tests.support.waiting import wait_until


class ThreadedServer:
    def __init__(self, port=0, http_application=None):
        listener = socket.create_server(("127.0.0.1", port))
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        config = configuration()
        if http_application:
            config.app, config.lifespan = http_application, "off"
        config.load()
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)

    def __enter__(self):
        self._thread.start()
        wait_until(lambda: self._server.started)
        return self

    def __exit__(self, *_):
        self._server.should_exit = True
        self._thread.join()

    def wait_until_idle(self):
        """A request still running when the tables are emptied could deadlock or leave rows."""
        wait_until(lambda: not self._server.server_state.tasks, timeout=30)
