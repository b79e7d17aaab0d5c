"""Which language a reader gets: their setting, their browser's cookie, or its Accept-Language."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers

from accounts.guests import current_player
from accounts.models import User

DESK = "/admin/"
# These hold no words, or name their language in their address.
SAME_FOR_ALL = ("image/", "text/javascript")


def chosen_language(player: User | None) -> str | None:
    """None if the player leaves it to their browser, or chose one that is no longer offered."""
    code = player.chosen_preferences.get("language") if player else None
    return code if code in dict(settings.LANGUAGES) else None


def remember_language(response: HttpResponse, code: str) -> None:
    """An empty code forgets it."""
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        code,
        max_age=settings.LANGUAGE_COOKIE_AGE if code else 0,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


class LanguageMiddleware:
    """Keeps the cookie equal to the player's setting, for answers that cannot read the database."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith(DESK):
            with translation.override(settings.LANGUAGE_CODE):
                return self.get_response(request)
        name = settings.LANGUAGE_COOKIE_NAME
        sent = request.COOKIES.get(name, "")
        with translation.override(translation.get_language_from_request(request)):
            response = self.get_response(request)
            if not response.get("Content-Type", "").startswith(SAME_FOR_ALL):
                response.headers.setdefault("Content-Language", translation.get_language())
                patch_vary_headers(response, ["Accept-Language", "Cookie"])
        if (code := request.COOKIES.get(name, "")) != sent and name not in response.cookies:
            remember_language(response, code)
        return response

    def process_view(self, request: HttpRequest, *view: object) -> None:
        # An address without a final slash is a file's, and costs no query.
        if not request.path_info.endswith("/") or request.path_info.startswith(DESK):
            return
        player = current_player(request) if request.session.session_key else None
        if player and "language" in player.chosen_preferences:
            request.COOKIES[settings.LANGUAGE_COOKIE_NAME] = chosen_language(player) or ""
            translation.activate(translation.get_language_from_request(request))


def in_browsers_language(application: Callable[..., Any]) -> Callable[..., Any]:
    """For sockets, inside Channels' cookie middleware. A consumer adds its player's setting."""

    async def translated(scope: dict[str, Any], *streams: Any) -> None:
        request = HttpRequest()
        request.COOKIES = scope["cookies"]
        accepted = dict(scope["headers"]).get(b"accept-language", b"")
        request.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
        with translation.override(translation.get_language_from_request(request)):
            await application(scope, *streams)

    return translated
