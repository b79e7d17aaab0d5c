"""Turns `REDIS_URL` into Celery's settings, because Celery cannot read the options after a `?`."""

import ssl
from typing import Any
from urllib.parse import quote, urlsplit

import redis

# The options that the cache, live events and Celery all understand, beside those named `ssl_...`.
TUNING = (
    "client_name",
    "health_check_interval",
    "retry_on_timeout",
    "socket_connect_timeout",
    "socket_keepalive",
    "socket_timeout",
)
OPTIONS = ("db", "username", "password", "protocol", *TUNING)


def options(url: str) -> dict[str, Any]:
    """Every part of the URL, as the Redis client reads it."""
    return {"db": 0} | redis.ConnectionPool.from_url(url).connection_kwargs


def broker_url(url: str) -> str:
    parts, given = urlsplit(url), options(url)
    user, password = (quote(given.get(name) or "", safe="") for name in ("username", "password"))
    login = f"{user}:{password}@" if user or password else ""
    return f"{parts.scheme}://{login}{parts.netloc.rpartition('@')[2]}/{given['db']}"


def broker_tuning(url: str) -> dict[str, Any]:
    return {name: value for name, value in options(url).items() if name in TUNING}


def broker_tls(url: str) -> dict[str, Any] | None:
    if urlsplit(url).scheme != "rediss":
        return None
    given = {name: value for name, value in options(url).items() if name.startswith("ssl_")}
    # By default Celery accepts any certificate.
    return {"ssl_cert_reqs": ssl.CERT_REQUIRED} | given
