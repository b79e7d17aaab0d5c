"""Middleware for input limits, compression and missing slashes."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponsePermanentRedirect
from django.middleware.common import CommonMiddleware
from django.middleware.gzip import GZipMiddleware
from django.utils.translation import gettext as _
from rest_framework.exceptions import ParseError

from shakaserver.http.errors import BodyTooLarge, OverShare, refuse
from shakaserver.http.wsgi_bridge import OVER_SHARE, body_limit
from shakaserver.lib.engine_pool import EngineBusyError, EngineFailedError

View = Callable[[HttpRequest], HttpResponse]


def limit_requests(get_response: View) -> View:
    """Refuses input that no view should have to think about."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        if length.isdecimal() and int(length) > (limit := body_limit(request.path_info)):
            return refuse(request, BodyTooLarge(limit))
        if "\0" in request.path_info or "%00" in request.META.get("QUERY_STRING", ""):
            return refuse(request, ParseError(_("An address may not hold a NUL character.")))
        return get_response(request)

    return middleware


class BusyMiddleware:
    """Answers for a share of the web process or of the engine that is used up."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if seconds := request.META.get(OVER_SHARE):
            return refuse(request, OverShare(seconds))
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, EngineBusyError | EngineFailedError):
            return refuse(request, error)
        return None


class CompressionMiddleware(GZipMiddleware):
    """Compresses static files too, so that a wheel needs no collecting step."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # WhiteNoise streams even its empty and partial answers, which gzip would corrupt.
        if response.streaming and (response.status_code != 200 or request.method == "HEAD"):
            return response
        return super().process_response(request, response)


class _Redirect(HttpResponsePermanentRedirect):
    status_code = 308


class AppendSlashMiddleware(CommonMiddleware):
    """Redirects with 308. After a 301 a client would repeat a POST as a GET, and lose its move."""

    response_redirect_class = _Redirect
