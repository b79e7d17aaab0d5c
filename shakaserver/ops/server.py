"""The web server of `up` and `serve`, and the addresses at which players can reach it."""

import ipaddress
import logging
import os
import signal
import socket
import sys
import tempfile
from argparse import ArgumentParser

import ifaddr
import uvicorn
from django.conf import settings
from uvicorn.supervisors import Multiprocess

logger = logging.getLogger(__name__)

APPLICATION = "shakaserver.asgi:application"


class Supervisor(Multiprocess):
    """Notices at once that a web process has ended, and logs it."""

    def keep_subprocess_alive(self) -> None:
        before = list(self.processes)
        for process in before:
            # While the parent holds the child's end too, a ping to a dead child waits its timeout.
            process.child_conn.close()
        super().keep_subprocess_alive()
        for old, new in zip(before, self.processes, strict=True):
            if new is not old:
                message = "Web process %s ended with status %s. Process %s replaces it."
                logger.warning(message, old.pid, old.exitcode, new.pid)


def add_address_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    parser.add_argument("--port", default=8000, type=int, help="default: %(default)s")


def exit_on_signals() -> None:
    """Makes Ctrl-C and SIGTERM a clean exit, which runs every `finally` on its way."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(0))


def configuration(workers: int = 1) -> uvicorn.Config:
    return uvicorn.Config(
        APPLICATION,
        workers=workers,
        lifespan="on",
        log_config=None,
        access_log=False,  # Paths can hold the keys of emailed links.
        proxy_headers=False,  # The application reads them, by its own setting.
        server_header=False,
        timeout_keep_alive=75,  # Longer than a proxy keeps an idle connection.
        timeout_graceful_shutdown=5,
        timeout_worker_healthcheck=30,
        ws="websockets-sansio",
        ws_max_size=settings.MAX_BODY_BYTES,
        ws_per_message_deflate=False,  # Events are small, and each compressor costs memory.
    )


def run(config: uvicorn.Config, listener: socket.socket) -> None:
    if config.workers == 1:
        uvicorn.Server(config).run([listener])
        return
    with tempfile.TemporaryDirectory(prefix="shaka-metrics-") as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        Supervisor(config, sockets=[listener]).run()


def reachable_hosts(bound: str) -> list[str]:
    """The addresses that lead to a socket bound to `bound`, as they are written in a URL."""
    address = ipaddress.ip_address(bound)
    if address.version == 6:
        return ["[::1]" if address.is_unspecified else f"[{address}]"]
    if not address.is_unspecified:
        return [bound]
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return list(dict.fromkeys(["127.0.0.1", *(ip for ip in found if isinstance(ip, str))]))


def machine_names() -> list[str]:
    name = socket.gethostname().lower()
    return [name, f"{name.partition('.')[0]}.local"]
