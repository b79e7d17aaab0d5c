"""Finds a session among cookies. It imports no models, so the bridge can use it."""

from collections.abc import Mapping

from django.conf import settings

# Shaka 0.1 issued this name, and so does any other Django site. It is only ever read.
SHARED_SESSION_COOKIE = "sessionid"


def session_key(cookies: Mapping[str, str]) -> str | None:
    return cookies.get(settings.SESSION_COOKIE_NAME) or cookies.get(SHARED_SESSION_COOKIE)
