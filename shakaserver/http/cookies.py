"""Keeps this site's cookies apart from those of other sites on its host name.

Browsers share cookies between ports. So each name ends in the site's `COOKIE_SUFFIX`, except
`csrftoken`, which API clients read by name.
"""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.messages.storage.fallback import FallbackStorage
from django.contrib.messages.storage.session import SessionStorage
from django.contrib.sessions import middleware
from django.http import HttpRequest, HttpResponse

from shakaserver.http.middleware import View
from shakaserver.http.session_key import session_key

FORM_COOKIE = f"forms_{settings.COOKIE_SUFFIX}"
TOKEN_FIELD = "csrfmiddlewaretoken"


class SessionMiddleware(middleware.SessionMiddleware):
    """Also takes a session from the shared cookie, and copies it to the site's own."""

    def process_request(self, request: HttpRequest) -> None:
        request.session = self.SessionStore(session_key(request.COOKIES))

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        response = super().process_response(request, response)
        name, session = settings.SESSION_COOKIE_NAME, request.session
        is_new = name not in request.COOKIES and name not in response.cookies
        if is_new and response.status_code < 400 and session.accessed and session.keys():
            response.set_cookie(
                name,
                session.session_key,
                max_age=session.get_expiry_age(),
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite=settings.SESSION_COOKIE_SAMESITE,
            )
        return response


def find_socket_session(application: Callable[..., Any]) -> Callable[..., Any]:
    """Goes between Channels' cookie and session middleware, which knows only one name."""

    async def with_session_cookie(scope: dict[str, Any], *streams: Any) -> None:
        cookies = scope["cookies"] | {settings.SESSION_COOKIE_NAME: session_key(scope["cookies"])}
        await application(scope | {"cookies": cookies}, *streams)

    return with_session_cookie


def keep_form_token(get_response: View) -> View:
    """Checks forms against the site's own copy of `csrftoken`.

    A sign-in on another site replaces `csrftoken`, which would spoil every form open on this one.
    API clients need no copy, because they read the cookie for each write.
    """

    def with_own_token(request: HttpRequest) -> HttpResponse:
        name = settings.CSRF_COOKIE_NAME
        shared, own = request.COOKIES.get(name), request.COOKIES.get(FORM_COOKIE)
        if shared and own and own != shared and _offered_token(request) != shared:
            request.COOKIES[name] = own
        response = get_response(request)
        if cookie := response.cookies.get(name):
            if own or _has_form(response):
                response.set_cookie(
                    FORM_COOKIE,
                    cookie.value,
                    max_age=settings.CSRF_COOKIE_AGE,
                    secure=settings.CSRF_COOKIE_SECURE,
                    httponly=True,
                    samesite=settings.CSRF_COOKIE_SAMESITE,
                )
            if shared and cookie.value == own:
                # The other site's token stays. Assigning a value keeps the cookie's attributes.
                response.cookies[name] = shared
        return response

    return with_own_token


def _offered_token(request: HttpRequest) -> str | None:
    return request.headers.get("X-CSRFToken") or request.POST.get(TOKEN_FIELD)


def _has_form(response: HttpResponse) -> bool:
    return not response.streaming and TOKEN_FIELD.encode() in response.content


class _MessageCookie(CookieStorage):
    cookie_name = f"messages_{settings.COOKIE_SUFFIX}"


class MessageStorage(FallbackStorage):
    storage_classes = (_MessageCookie, SessionStorage)
