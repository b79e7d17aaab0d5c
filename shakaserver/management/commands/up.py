import os
import shlex
import shutil
import socket
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection

from shakaserver.config import environment
from shakaserver.ops import preflight, server
from shakaserver.ops.server import machine_names, reachable_hosts
from shakaserver.ops.worker import worker_and_beat


class Command(BaseCommand):
    help = "Migrates, then runs web, worker and beat until Ctrl-C or SIGTERM."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        server.add_address_arguments(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        server.exit_on_signals()
        with preflight.listen(host, port) as listener:
            if trouble := preflight.redis_trouble():
                raise CommandError(trouble)
            preflight.warn_of_risky_settings()
            call_command("migrate", interactive=False, verbosity=0)
            urls = _open_addresses(listener, host)
            config = server.configuration()
            config.load()
            with _whole_file_at_exit(), worker_and_beat():
                connection.close()
                self._announce(urls)
                server.run(config, listener)

    def _announce(self, urls: list[str]) -> None:
        self.stdout.write(self.style.SUCCESS(f"Shaka is at {urls[0]}"))
        for url in urls[1:]:
            self.stdout.write(f"and at {url}")
        if connection.vendor == "sqlite":
            self.stdout.write(f"Its data is in {Path(connection.settings_dict['NAME']).parent}")
        self.stdout.write(f"To create an admin for {urls[0]}admin/, run this in another terminal:")
        self.stdout.write(f"  {_own_command()} createsuperuser")
        self.stdout.write("Ctrl-C stops it.")
        self.stdout.flush()


@contextmanager
def _whole_file_at_exit() -> Iterator[None]:
    """Threads keep their SQLite connections, so nothing else would empty the write-ahead log."""
    try:
        yield
    finally:
        if connection.vendor == "sqlite":
            with suppress(DatabaseError), connection.cursor() as cursor:
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _open_addresses(listener: socket.socket, asked_for: str) -> list[str]:
    """Allows this machine's own names, unless the operator has chosen some."""
    bound, port = listener.getsockname()[:2]
    hosts = reachable_hosts(bound)
    if not environment.text("ALLOWED_HOSTS"):
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *hosts, asked_for, *machine_names()]
        return [f"http://{host}:{port}/" for host in hosts]
    names = [name.lstrip(".").replace("*", hosts[0]) for name in settings.ALLOWED_HOSTS]
    return [
        f"http://{name}:{port}/" if settings.PLAIN_HTTP else f"https://{name}/" for name in names
    ]


def _own_command() -> str:
    """How to run this same installation on this same data, from any folder."""
    script = Path(sys.executable).with_name("shakaserver")
    words = [str(script)] if script.exists() else [sys.executable, "-m", "shakaserver"]
    if shutil.which("shakaserver") == str(script):
        words = ["shakaserver"]
    prefix = ""
    if "DATABASE_URL" in os.environ:
        prefix = "DATABASE_URL=... "  # It may hold a password.
    elif "SHAKA_DATA_DIR" in os.environ:
        prefix = f"SHAKA_DATA_DIR={shlex.quote(str(settings.DATA_DIR))} "
    return prefix + shlex.join(words)
