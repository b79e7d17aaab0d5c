"""Reads settings from the environment. A bad one ends the program with a line on how to mend it."""

import ipaddress
import os
import re
import warnings
import zoneinfo
from collections.abc import Callable
from email.utils import parseaddr
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import parse_qs, urlsplit

import redis
from django.core.exceptions import ImproperlyConfigured
from dotenv.parser import Binding, parse_stream
from environ import Env

from shakaserver.config.redis_url import OPTIONS as REDIS_OPTIONS

T = TypeVar("T")

SWITCHES = dict.fromkeys(["true", "yes", "on", "1"], True) | dict.fromkeys(
    ["false", "no", "off", "0"], False
)


def text(name: str, default: str = "") -> str:
    """An empty value counts as unset, which is how Compose passes on a missing one."""
    return os.environ.get(name, "").strip() or default


def switch(name: str, default: bool) -> bool:
    return _read(name, lambda value: SWITCHES[value.lower()], default, "true or false")


def count(name: str, default: int) -> int:
    return _read(name, _positive, default, "a whole number from 1 up")


def choice(name: str, options: list[str], default: str) -> str:
    known = {option.lower(): option for option in options}
    return _read(name, lambda value: known[value.lower()], default, f"one of {', '.join(options)}")


def hosts(name: str) -> list[str]:
    wanted = "host names between commas, with no scheme, port or path, like shaka.example.org"
    return _read(name, lambda value: _each(value, _host), [], wanted)


def networks(name: str) -> list[str]:
    wanted = "addresses or networks between commas, like 127.0.0.1,10.0.0.0/8"
    return _read(name, lambda value: _each(value, _network), [], wanted)


def time_zone(name: str) -> str:
    return _read(name, lambda key: zoneinfo.ZoneInfo(key).key, "UTC", "a zone like Europe/Paris")


def database(name: str) -> dict[str, Any]:
    wanted = "like postgres://USER:PASSWORD@HOST:5432/NAME, with the password percent-encoded"
    config: dict[str, Any] = _read(name, _database, {}, wanted)
    if config.get("ENGINE") == "django.db.backends.postgresql":
        try:
            import_module("psycopg")
        except ImportError:
            raise SystemExit(
                f"{name} needs Postgres's client library, libpq. Install it: Debian's is libpq5."
            ) from None
    return config


def redis_url(name: str) -> str:
    wanted = f"like redis://HOST:6379/0, with no options but {', '.join(REDIS_OPTIONS)} and ssl_*"
    return _read(name, _redis_url, "", wanted)


def email(name: str) -> dict[str, Any]:
    return _read(name, _email, {}, "like smtp+tls://USER:PASSWORD@HOST:587")


def sender(name: str, default: str) -> str:
    return _read(name, _sender, default, "like shaka@example.org or Shaka <shaka@example.org>")


def _read(name: str, parse: Callable[[str], T], default: T, wanted: str) -> T:
    try:
        return parse(value) if (value := text(name)) else default
    except (ValueError, KeyError, TypeError, OSError, ImproperlyConfigured, redis.RedisError):
        # The value stays out of the message, because it may hold a password.
        raise SystemExit(f"{name} must be {wanted}.") from None


def _each(value: str, parse: Callable[[str], str]) -> list[str]:
    return [parse(item) for item in value.replace(",", " ").split()]


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _positive(value: str) -> int:
    _require(int(value) > 0)
    return int(value)


def _host(value: str) -> str:
    _require(re.fullmatch(r"\*|[a-z0-9.-]+|\[[a-f0-9:.]+]", value.lower()))
    return value.lower()


def _network(value: str) -> str:
    return value if value == "*" else str(ipaddress.ip_network(value))


def _database(url: str) -> dict[str, Any]:
    with warnings.catch_warnings(action="ignore"):
        config = dict(Env.db_url_config(url))
    _require(config["ENGINE"] in ("django.db.backends.postgresql", "django.db.backends.sqlite3"))
    _require(config["NAME"] not in ("", ":memory:"))
    # Django refuses CONN_MAX_AGE beside a pool, which keeps connections open already.
    config.pop("CONN_MAX_AGE", None)
    return config


def _redis_url(url: str) -> str:
    parts = urlsplit(url)
    _require(parts.scheme in ("redis", "rediss") and parts.hostname and parts.port != 0)
    _require(re.fullmatch(r"/?[0-9]*", parts.path))
    _require(all(key in REDIS_OPTIONS or key.startswith("ssl_") for key in parse_qs(parts.query)))
    # This checks the options' values, and does not connect.
    pool = redis.ConnectionPool.from_url(url)
    pool.make_connection()
    _require(pool.connection_kwargs.get("db", 0) >= 0)
    return url


def _email(url: str) -> dict[str, Any]:
    config = dict(Env.email_url_config(url))
    _require(config["EMAIL_HOST"] or not url.startswith("smtp"))
    return config


def _sender(value: str) -> str:
    _require(value.isprintable() and re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(value)[1]))
    return value


def load_env_file() -> None:
    """Adds `.env` to the environment. A file that cannot be read in full ends the program."""
    named = text("SHAKA_ENV_FILE")
    path = Path(named or ".env")
    # `Path.is_file` raises in a folder that may not be entered, as after `sudo -u`.
    if named or os.path.isfile(path):  # noqa: PTH113
        os.environ.update(
            {name: value for name, value in _read_env_file(path).items() if not text(name)}
        )


def _read_env_file(path: Path) -> dict[str, str]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            entries = list(parse_stream(file))
    except OSError as error:
        raise SystemExit(
            f"Cannot read {path}: {error.strerror}. Mend that, or name another in SHAKA_ENV_FILE."
        ) from None
    except UnicodeError:
        raise SystemExit(f"{path} must be saved as UTF-8.") from None
    for entry in entries:
        if entry.error or (entry.key and entry.value is None):
            # The line stays out of the message, because it may hold a password.
            raise SystemExit(f"Line {_line_number(entry)} of {path} must be like NAME=VALUE.")
    return {entry.key: entry.value for entry in entries if entry.key and entry.value}


def _line_number(entry: Binding) -> int:
    """The parser counts from the blank lines above an entry."""
    source = entry.original.string
    return entry.original.line + source.removesuffix(source.lstrip()).count("\n")
