"""What must hold before the service starts. Each failure says how to mend it."""

import errno
import logging
import socket

import redis
from django.conf import settings
from django.core.checks.security.base import check_secret_key
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from shakaserver.lib.redis_link import link_to

logger = logging.getLogger(__name__)

BIND_ADVICE = {
    errno.EADDRINUSE: "Stop the program that has the port, or choose another with --port.",
    errno.EACCES: "Choose a port above 1023 with --port.",
}


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError("--port must be from 0 to 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        advice = BIND_ADVICE.get(error.errno or 0, "Give --host an address of this machine.")
        cause = str(error.strerror).partition(" (")[0]
        raise CommandError(f"Cannot listen on {host}:{port}: {cause}. {advice}") from None


def require_migrations() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError("The database is not up to date. Run `shakaserver migrate` first.")


def redis_trouble() -> str | None:
    try:
        if settings.REDIS_URL:
            link_to(settings.REDIS_URL).client.ping()
    except redis.RedisError as error:
        return f"Cannot reach Redis: {error} Check that it is running and that REDIS_URL is right."
    return None


def warn_of_risky_settings() -> None:
    for finding in check_secret_key(None):
        logger.warning(finding.msg)
    if not (settings.PLAIN_HTTP or settings.TRUSTED_PROXIES):
        logger.warning(
            "Every page will redirect to HTTPS. Name the proxy that provides it in "
            "SHAKA_TRUSTED_PROXIES, or set SHAKA_PLAIN_HTTP=true to do without."
        )
