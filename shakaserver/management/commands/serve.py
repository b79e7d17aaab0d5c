import logging
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from shakaserver.config import environment
from shakaserver.ops import preflight, server

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Runs the web server alone. Migration, workers and beat are started separately."

    def add_arguments(self, parser: ArgumentParser) -> None:
        server.add_address_arguments(parser)
        parser.add_argument("--workers", default=1, type=int, help="web processes; default: 1")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        server.exit_on_signals()
        _require_shared_settings()
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        with preflight.listen(host, port) as listener:
            preflight.require_migrations()
            connection.close()
            # Solo play needs no Redis, so a restart during its outage must still come up.
            if trouble := preflight.redis_trouble():
                logger.warning(trouble)
            preflight.warn_of_risky_settings()
            logger.info("Serving on port %d of %s.", listener.getsockname()[1], host)
            server.run(server.configuration(workers), listener)


def _require_shared_settings() -> None:
    if settings.EMBEDDED:
        raise CommandError("Set REDIS_URL so that workers can get tasks, or run `shakaserver up`.")
    if not environment.text("SECRET_KEY"):
        raise CommandError(
            "Set SECRET_KEY to 50 or more random characters, the same on each server."
        )
